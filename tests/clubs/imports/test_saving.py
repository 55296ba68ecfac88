"""What an import adds to a club, through the command, and how it is undone."""

import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from tables.clubs.actions import nights
from tables.clubs.actions.imports import undoing
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.balance import balance_of
from tables.models import Club, Hand, ImportedHand, ResultLine, Table, UncountedSeat
from tests.clubs.harness import club_of
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import FIRST_HAND, START, TWO_HANDS, ledger_of, log_of
from tests.clubs.imports.test_spreadsheets import zipped
from tests.ledger.nights import person, words

LOG = log_of(TWO_HANDS)
LEDGER = ledger_of(("Ann", -2, None, 2000, 2100), ("Bob", -1, None, 2000, 2050), ("Cy", -1, None, 2000, 1850))
SHEET = "Date,Player,Net\n2023-03-11,ann,1\n2023-03-11,Bob,.50\n2023-03-11,Cy,-1.50\n"
STANDINGS = [("Ann", 1, 100), ("Bob", 1, 50), ("Cy", 1, -150)]


@pytest.fixture
def club(db):
    club = club_of("Ann", "Bob")
    yield club
    assert list(club_differences()) == []


def added(entries):
    return [(entry["nights"], entry["hands"]) for entry in entries]


def undo_last(club, back=1):
    undoing.undo(club.owner, club.row.imports.order_by("-pk")[back - 1].pk)


def test_the_command_founds_the_club_and_goes_on_past_a_bad_file(db, tmp_path):
    person("Ann")
    files = {
        "bad.csv": b"a,b",
        "log.csv": LOG,
        "all.zip": zipped({"2024.csv": SHEET.replace("2023", "2024"), "x": "?"}),
    }
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    paths, printed = [tmp_path / name for name in (*files, "missing.csv")], io.StringIO()
    with pytest.raises(CommandError, match="not imported: 3"):
        call_command("import_games", "--club", "Old friends", "--owner", "ann", "--json", *paths, stdout=printed)
    answer = json.loads(printed.getvalue())
    bad, log, archive, missing = answer["files"]
    assert answer["club"] == Club.objects.get(name="Old friends").key
    assert log == {
        "file": "log.csv",
        "kind": "pokernow-log",
        "nights": 1,
        "hands": 2,
        "replayed": 2,
        "nets": {"id-ann": "1.00", "id-bob": "0.50", "id-cy": "-1.50"},
        "problems": [],
    }
    assert (bad["kind"], bad["nets"], len(bad["problems"])) == ("unknown", {}, 1)
    assert (archive["nights"], archive["nets"]["ann"], archive["problems"][0][:3]) == (1, "1.00", "x: ")
    assert "cannot be read" in missing["problems"][0]


def test_the_command_names_the_flag_that_answers_a_question(club):
    sheet = "Player,3/4\nAnn,5\nBob,-5"
    assert "--day-first" in bring(club, sheet)[0]["problems"][1]
    assert "--year" in bring(club, sheet, flags=["--day-first"])[0]["problems"][1]
    assert club.standings() == []
    bring(club, sheet, flags=["--month-first", "--year", "2021", "--unsettled"])
    assert (str(club.row.nights.get().date), len(balance_of(club.row).due)) == ("2021-03-04", 1)


@pytest.mark.parametrize("files", [(LOG, LEDGER, SHEET), (LEDGER, LOG, SHEET), (SHEET, LOG, LEDGER)], ids="abc")
def test_every_record_of_one_game_makes_one_settled_night_and_adds_nothing_again(club, files):
    first = bring(club, *files)
    assert (sum(entry["nights"] for entry in first), [entry["problems"] for entry in first]) == (1, [[]] * 3)
    assert added(bring(club, *files)) == [(0, 0)] * 3
    assert (club.standings(), balance_of(club.row).due, Hand.objects.count()) == (STANDINGS, [], 2)


def test_another_game_of_the_same_people_is_another_night(club):
    later = START + timedelta(hours=3)
    assert added(
        bring(club, LEDGER, LOG, log_of(TWO_HANDS, later), log_of(FIRST_HAND, START + timedelta(seconds=61)))
    ) == [
        (1, 0),
        (0, 2),
        (1, 2),
        (1, 1),
    ]


def test_a_rematch_for_the_same_amounts_is_another_night(club):
    first = ledger_of(("Ann", 0, 9, 20, 40), ("Bob", 0, 9, 20, 0))
    second = ledger_of(("Ann", 60, 69, 20, 0), ("Bob", 60, 69, 20, 40))
    assert added(bring(club, first, second)) == [(1, 0), (1, 0)]


def test_a_longer_log_adds_only_the_rest_and_each_import_can_be_undone(club):
    assert added(bring(club, log_of(FIRST_HAND)) + bring(club, LOG)) == [(1, 1), (0, 1)]
    assert (club.standings(), Table.objects.count()) == (STANDINGS, 1)
    undo_last(club)
    assert club.standings() == [("Ann", 1, 150), ("Bob", 1, -25), ("Cy", 1, -125)]
    undo_last(club)
    assert (club.standings(), Hand.objects.count(), Table.objects.count()) == ([], 0, 0)
    assert sorted(club.row.members.values_list("name", flat=True)) == ["Ann", "Bob"]


def test_a_later_download_of_a_ledger_replaces_its_results_unless_a_host_has_corrected_them(club):
    stays = [("Ann", 0, None, 20, 25), ("Bob", 0, None, 20, 15)]
    bring(club, ledger_of(*stays), ledger_of(("Ann", 0, None, 20, 60), ("Bob", 0, 9, 20, 0), ("Bob", 10, 20, 20, 0)))
    assert club.standings() == [("Ann", 1, 4_000), ("Bob", 1, -4_000)]
    nights.replace_results(club.row.nights.get(), [ResultLine(club["Ann"].pk, 0), ResultLine(club["Bob"].pk, 0)], None)
    (entry,) = bring(club, ledger_of(*stays, ("Cy", 30, 40, 5, 0), ("Di", 30, 40, 5, 10)))
    assert "corrected by a host" in entry["problems"][0]
    assert club.standings() == [("Ann", 1, 0), ("Bob", 1, 0)]


def test_a_spreadsheet_adds_its_new_nights_and_reports_what_it_cannot_place(club):
    bring(club, SHEET)
    (entry,) = bring(
        club, SHEET.replace(",1\n", ",2\n").replace("-1.50", "-2.50") + "2023-04-01,Ann,7\n2023-04-01,Bob,-5"
    )
    assert entry["nights"] == 1
    assert "11 Mar 2023 was left out" in entry["problems"][0]
    assert "add up to +2.00" in entry["problems"][1]


def test_one_name_is_one_member_unless_two_have_it_at_one_table(club):
    bring(club, log_of(TWO_HANDS, Bob="Cy @ other"), log_of(TWO_HANDS, START + timedelta(7), Ann="ann @ phone"))
    assert {name: count for name, count, _net in club.standings()}.keys() == {"Ann", "Bob", "Cy", "Cy 2"}
    bring(club, log_of(TWO_HANDS, START + timedelta(14), Ann="Queen A @ phone"))
    assert club.standings()[0] == ("Ann", 3, 300)


def test_a_hand_that_does_not_replay_keeps_its_money_and_is_listed_without_hidden_cards(club):
    (entry,) = bring(club, log_of(TWO_HANDS.replace("<Bob> collected", "<Cy> collected")))
    assert (entry["hands"], entry["replayed"], entry["nets"]["id-cy"]) == (2, 1, "-0.25")
    assert entry["problems"] == ["Hand 2 is kept, but does not replay. This site's rules pay its pot differently."]
    page = words(club.get(f"nights/{club.row.nights.get().pk}/hands/", "Bob"))
    assert "pay its pot differently" in page
    assert "Seat 7 collected 1.25 from pot" in page
    assert "Q♥" not in page


def test_a_file_that_fails_halfway_leaves_nothing(club, monkeypatch):
    monkeypatch.setattr("tables.histories.actions.imported.publish", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring(club, LOG)
    assert (club.row.nights.count(), Hand.objects.count(), club.row.members.count()) == (0, 0, 2)
    monkeypatch.undo()
    assert added(bring(club, LOG)) == [(1, 2)]


def test_the_audit_notices_a_changed_hand(db):
    bring(club_of("Ann"), LOG)
    row = ImportedHand.objects.get(number=2)
    ImportedHand.objects.filter(pk=row.pk).update(events=row.events.replace('"to":200', '"to":60'))
    UncountedSeat.objects.filter(hand__number=1).delete()
    assert [difference.split(maxsplit=3)[3] for difference in sorted(club_differences())] == [
        "is filed differently from its members' logins.",
        "does not replay.",
    ]


def test_imported_hands_go_with_their_night_or_their_club(club):
    bring(club, LOG, log_of(TWO_HANDS, START + timedelta(7)))
    club.post(f"nights/{club.row.nights.first().pk}/delete/")
    assert Hand.objects.count() == 2
    club.post("delete/", {"name": club.row.name})
    assert (Hand.objects.count(), Table.objects.count(), Club.objects.count()) == (0, 0, 0)
