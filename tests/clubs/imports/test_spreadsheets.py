"""Reading ledgers and a group's own spreadsheets, as people save them."""

import io
import tracemalloc
import zipfile
from datetime import date

import openpyxl
import pytest

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.files import unzipped
from tests.clubs.imports.harness import nights_in, read
from tests.clubs.imports.logs import ledger_of

NIGHTS = [("2023-12-22", {"Ann": 125_050, "Bob": -125_050}), ("2024-01-05", {"Ann": -1_000, "Bob": 0, "Cy": 1_000})]


def long_sheet(first, second, big="1250.50", loss="-1250.50", separator=","):
    rows = [("Date", "Player", "Net"), (first, "Ann", big), (first, "Bob", loss)]
    rows += [(second, "Ann", "-10"), (second, "Bob", "0"), (second, "Cy", "10")]
    return "\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@pytest.mark.parametrize(
    "dates",
    [
        ("2023-12-22", "2024-01-05"),
        ("12/22/2023", "1/5/2024"),
        ("22/12/23", "05/01/24"),
        ("22.12.2023", "5.1.2024"),
        ("Fri, Dec 22, 2023", "5 January 2024"),
        ("22-Dec-23", "05-Jan-24 20:30"),
        ("45282", "45296"),
        ("2023-12-22T21:00:00-05:00", "2024-01-05T00:30:00+02:00"),
        ("2023/12/22 00:00:00", "Jan 5"),
    ],
)
def test_dates_may_be_spelled_in_many_ways(dates):
    assert nights_in(long_sheet(*dates)) == NIGHTS


@pytest.mark.parametrize("dates", [("24-01-05", "24-01-12"), ("23.12.22", "24.01.05")])
def test_dates_that_seem_to_start_with_a_short_year_are_refused(dates):
    with pytest.raises(Malformed, match="may start with the year"):
        nights_in(long_sheet(*dates))


@pytest.mark.parametrize(
    ("big", "loss", "separator"),
    [
        ("1.250,50", "-1.250,50", ";"),
        ("1 250,5 €", "−1 250,5 €", "\t"),
        ("$1,250.50", "($1,250.50)", ","),
        ("+1'250.50", "1250.500000000001-", "|"),
    ],
)
def test_amounts_may_be_spelled_in_many_ways(big, loss, separator):
    assert nights_in(long_sheet("2023-12-22", "2024-01-05", big, loss, separator)) == NIGHTS


@pytest.mark.parametrize(
    "data",
    [
        "Our poker\n\nNAME,Buy-in ($),Cash out,Date\nAnn,50,1300.50,2023-12-22\nBob,1250.50,,\nTotal,1300.50,1300.50,\n"
        "\n ann ,20,10,2024-01-05\nBob,20,20,\nCy,20,30,",
        "Date,Player,Buy-in,Rebuys,Winnings\n2023-12-22,Ann,625.25,0,1875.75\n2023-12-22,Bob,625.25,1,0\n"
        "2024-01-05,Cy,10,,20\n2024-01-05,Ann,5,1,0\n2024-01-05,Bob,10,,10",
        "Season 2023\nRank,Player,12/22,1/5,2/2,Total,Average\n,Stakes,1/2,1/2,,,\n1,Ann,1250.50,-10,0,1240.5,620.25\n"
        "2,Cy,-,10,0,10,10\n3,Bob,-1250.50,0,0,-1250.5,-625.25\n,Total,0,0,0,0,\n,Max,1250.50,10,0,,",
        "Date,Ann,Bob,Cy,Total\n2023-12-22,1250.50,-1250.50,,0\n2024-01-05,-10,0,10,0\nTotal,1240.5,-1250.5,10,0",
        workbook(
            Notes=[["Bring snacks"]],
            Wide=[
                [None, date(2023, 12, 22), date(2024, 1, 5)],
                ["Ann", 1250.5, -10],
                ["Bob", -1250.5, 0],
                ["Cy", None, 10],
            ],
            Long=[["Date", "Player", "Net"], [date(2023, 12, 22), "Bob", -1250.5], [None, "Ann", 1250.5]],
        ),
        workbook(
            Poker_2023=[["Player", "Dec 22"], ["Ann", 1250.5], ["Bob", -1250.5]],
            Jan_5_2024=[["Player", "Profit"], ["Ann", -10], ["Bob", 0], ["Cy", 10]],
        ),
    ],
    ids=["buy-ins", "rebuys", "wide", "turned", "the same night twice", "titles"],
)
def test_sheets_may_have_many_shapes(data):
    assert nights_in(data) == NIGHTS


def test_a_player_may_be_called_like_a_total_or_a_formula():
    assert nights_in("Player,2024-01-05\nMax,5\n'=1+1,-8\nTotal,3") == [
        ("2024-01-05", {"=1+1": -800, "Max": 500, "Total": 300})
    ]


def test_two_games_on_one_date_are_two_nights():
    text = "Date,Game,Player,Net\n2024-01-05,A,Ann,5\n2024-01-05,B,Ann,-2\n2024-01-05,A,Bob,-5\n2024-01-05,B,Bob,2"
    assert [nets["Ann"] for _date, nets in nights_in(text)] == [500, -200]


def test_what_the_dates_cannot_say_is_asked():
    text = "Player,12/1,1/2\nAnn,5,1\nBob,-5,-1"
    assert read(text).questions == {"year", "day_first"}
    assert [day for day, _nets in nights_in(text, year=2023, day_first=False)] == ["2023-12-01", "2024-01-02"]
    assert [day for day, _nets in nights_in(text, year=2023, day_first=True)] == ["2023-01-12", "2023-02-01"]


@pytest.mark.parametrize(
    "days",
    [
        ["2023-01-05", "2023-02-02", "2023-10-06", "2023-12-01", "2024-01-04"],
        ["2023-12-05", "2023-11-02", "2023-03-06", "2023-01-04"],
        ["2023-01-05", "2023-06-05", "2023-11-05", "2024-01-05"],
        ["2023-12-01", "2024-01-05", "2023-12-29", "2024-02-02"],
    ],
    ids=["a long break", "newest first", "a date comes round again", "one out of order"],
)
def test_the_order_of_dates_gives_their_years(days):
    written = [f"{date.fromisoformat(day):%b %d}" for day in days]
    long = "Date,Player,Net\n" + "".join(f"{day},Ann,1\n{day},Bob,-1\n" for day in written)
    wide = "\n".join(map(",".join, [["Player", *written], ["Ann", *"1" * len(days)]]))
    for data in (long, wide):
        assert [day for day, _nets in nights_in(data, year=2023)] == sorted(days)


@pytest.mark.parametrize(
    "data",
    [
        "Date,Player,Net\nJan 5,Ann,-10\nDec 22,Ann,1250.5\nJan 5,Bob,0\nDec 22,Bob,-1250.5\nJan 5,Cy,10",
        ",1/2,1/3,2/5\n,Dec 22,Jan 5\nAnn,1250.5,-10\nBob,-1250.5,0\nCy,,10\nAverage,0,3.3333\nPot,2000,30",
        "Player,Dec 22\nPaid on,Dec 29\nAnn,1250.5\nBob,-1250.5\n\nPlayer,Jan 5,Jan 12\nAnn,-10\nBob,0\nCy,10",
        "Player,Dec 22,Jan 5\nAnn,1250.5,-10\nBob,-1250.5,0\nCy,,10\nPlayer,Dec 22,Jan 5\nAnn,1250.5,1240.5\nCy,,10",
        "Date,Player,Buy-in,Amount\nDec 22,Ann,2000,1250.5\n,Bob,2000,-1250.5\nJan 5,Ann,20,-10\n,Bob,20,0\n,Cy,20,10"
        "\n,Average,13.333,0",
        workbook(
            Dec_22=[["Player", "Net"], ["Ann", 1250.5], ["Bob", -1250.5]],
            Jan_5=[["Player", "Net"], ["Ann", -10], ["Bob", 0], ["Cy", 10]],
            As_of_Feb_1=[["Player", "Net"], ["Ann", 1240.5], ["Bob", -1250.5], ["Cy", 10]],
        ),
    ],
    ids=["sorted by name", "stakes above", "two tables", "running totals", "signed amounts", "tabs and standings"],
)
def test_each_night_of_a_messy_sheet_counts_once_on_its_own_date(data):
    assert nights_in(data, year=2023) == NIGHTS


@pytest.mark.parametrize(
    "data",
    [
        "Player,2024-01-05\nStakes,0.25\nMax,10\nMin,-7\nBob,-5\nTotal,-2",
        "Date,Player,Net\n2024-01-05,Max,10\n2024-01-05,Min,-7\n2024-01-05,Bob,-5\n2024-01-05,Total,-2",
    ],
    ids=["wide", "long"],
)
def test_players_are_told_from_totals_when_a_night_does_not_add_up(data):
    assert nights_in(data) == [("2024-01-05", {"Max": 1_000, "Min": -700, "Bob": -500})]


def test_a_column_that_is_no_date_is_not_dropped_in_silence():
    found = read("Player,2024-01-05,Week 2\nAnn,5,1\nBob,-5,-1")
    assert found.problems == ["The amounts under “Week 2” were left out, because that is not a date."]


def test_a_ledger_adds_up_each_players_stays():
    ledger = ledger_of(("Ann", 60, 70, 500, 0), ("Bob", None, None, 2000, 4500), ("ann", 0, 50, 2000, 0))
    assert nights_in(ledger) == [("2023-03-10", {"Ann": -250_000, "Bob": 250_000})]
    assert nights_in(ledger.replace(b",net", b",nit_escrow"), cents=True) == [
        ("2023-03-10", {"Ann": -2_500, "Bob": 2_500})
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (long_sheet("2023-12-22", "2024-01-05", "ten"), "In row 2, “ten” is not an amount"),
        (long_sheet("2023-12-22", "2024-01-05", "1,50", "-1.50"), "mark their decimals differently"),
        (long_sheet("2023-12-22", "2024-01-05", "0.333", "-0.333"), "finer than a cent"),
        (long_sheet("2023-12-22", "2024-01-05", "1" * 20), "too large"),
        ("Date;Player;Net\n2024-01-05;Ann;1.500\n2024-01-05;Bob;-1.500", "thousands or decimals"),
        (long_sheet("2023-12-22", "soon"), "In row 4, “soon” is not a date"),
        (long_sheet("22/12/2023", "1/15/2024"), "Some dates have the day first"),
        (long_sheet("2023-02-30", "2024-01-05"), "day 30 of month 2"),
        ("Date,Player,Net\n", "needs from 1 to"),
        ("a,b\n1,2", "none of the headings"),
        ("Pal,Evening,Loot\nAnn,2024-01-05,5\nBob,2024-01-05,-5", "none of the headings"),
        ("Date,Buy-in,Cash-out\n2024-01-05,5,0\n2024-01-05,5,10", "none of the headings"),
        ("Date,Pal,Loot\n2024-01-05,Ann,5\n2024-01-05,Bob,-5", "amounts for two players"),
        ("Player,2024-01-05,\n,In,Out\nAnn,10,20\nBob,10,0", "one column, with the net"),
        (ledger_of(("Ann", 0, 9, 500, 0), ("Bob", 0, None, 2000, 2500))[:-8], "cut short"),
        (b"", "is empty"),
        (b"\xd0\xcf\x11\xe0\0\0", "not a CSV or XLSX file"),
        (workbook(Sheet=[["Date"]])[:-200], "damaged"),
        (zipped({"[Content_Types].xml": "<"}), "damaged"),
        (zipped({"inner.csv": "a"}), "zip inside a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read(data)


def test_limits_are_checked_before_anything_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_ZIP", 2**20)
    monkeypatch.setattr(limits, "MAX_IMPORT_FILES", 2)
    monkeypatch.setattr(limits, "MAX_IMPORT_CELLS", 10)
    assert list(unzipped(zipped({"a/../b.csv": "x", "__MACOSX/._b.csv": "", ".DS_Store": ""}))) == [("b.csv", b"x")]
    for files, cause in (({"big": "0" * 2**21}, "1 MB"), (dict.fromkeys("abc", ""), "from 1 to 2 files")):
        with pytest.raises(Malformed, match=cause):
            next(unzipped(zipped(files)))
    with pytest.raises(Malformed, match="10 cells"):
        read(long_sheet("2023-12-22", "2024-01-05"))


def test_a_zip_is_never_unpacked_past_the_size_that_it_states():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", bytes(20 * 2**20))
        archive.infolist()[0].file_size = 10
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match="damaged"):
            read(data.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"compress_type": zipfile.ZIP_BZIP2}, "unusual way"),
        ({"compress_type": zipfile.ZIP_LZMA}, "unusual way"),
        ({"header_offset": 2**63}, "damaged"),
        ({"filename": ""}, "from 1 to"),
    ],
)
def test_a_zip_with_an_odd_entry_is_refused(change, cause):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.csv", "x")
        for name, value in change.items():
            setattr(archive.infolist()[0], name, value)
    with pytest.raises(Malformed, match=cause):
        next(unzipped(data.getvalue()))
