"""Sheets as they come from spreadsheets, web pages and messages. Each is read as its author meant, or questioned."""

import pytest

from engine.errors import Malformed
from engine.tournament.pasting import read_structure


def read(text):
    """Such as `25/50/5 20, break 10`, with lengths in minutes. A level with no length given shows 7."""
    parts = []
    for level in read_structure(text, usual_seconds=420).levels:
        ante = f"/{level.ante}" if level.ante else ""
        parts.append(f"{level.small_blind}/{level.big_blind}{ante} {level.seconds / 60:g}")
        parts += [f"break {level.break_seconds / 60:g}"] if level.break_seconds else []
    return ", ".join(parts)


FULL = "Level,Small,Big,Ante,Minutes\n1,25,50,0,20\n{}\n2,50,100,10,20"
CHAT = "Level 1: 25/50 (20 min)\n{}\nLevel 2: 50/100, ante 10 (20 min)"
BARE = "1\t25\t50\t0\t20\n{}\n2\t50\t100\t10\t20"
SPACED = "Level Small Big Ante Minutes\n1 25 50 0 20\n{}\n2 50 100 10 20"
TWO_LEVELS = "25/50 20, 50/100/10 20"


@pytest.mark.parametrize("sheet", [FULL, CHAT, BARE, SPACED], ids=["csv", "chat", "bare", "spaced"])
class TestBetweenTwoLevels:
    @pytest.mark.parametrize(
        "row",
        [
            *("10 minute break (color up 25s)", "Break (color up 25s) - 10 min", "10-Minute Break", "BREAK: 10 mins."),
            *("Break 10", "Break (10)", "Break 10 (remove 25s and 100s)", "Break #1 - 10 min", "1st break 10m"),
            *("*** Dinner 10' ***", "☕ Take a 10 min break, race off the 25's", "Chip race 10 min", "Break 10:00"),
            *("End of rebuys - 10 min break", "10 min break after level 1", "Break - remove T25 chips - 10 minutes"),
        ],
    )
    def test_a_break(self, sheet, row):
        assert read(sheet.format(row)) == "25/50 20, break 10, 50/100/10 20"

    @pytest.mark.parametrize(
        "row",
        ["Rebuys end at the break", "Color up 25s", "End of Day 1", "Late registration closes", "Add-on: 5000 chips"],
    )
    def test_a_remark(self, sheet, row):
        assert read(sheet.format(row)) == TWO_LEVELS

    @pytest.mark.parametrize(
        ("row", "question"),
        [
            *((row, "how long") for row in ("Break (color up 25s)", "Break - color up 25", "Break 1", "Dinner")),
            *((row, "how long") for row in ("Break, remove 100's", "10-15 min break", "1/2 hour break")),
            ("Break 10 min or 15 min", "two lengths"),
            ("Pizza 10 min", "Is it a break"),
            ("then maybe 40/80", "Is this a level"),
        ],
    )
    def test_a_question(self, sheet, row, question):
        with pytest.raises(Malformed, match=question) as refusal:
            read(sheet.format(row))
        assert refusal.value.context["row"] == sheet.splitlines().index("{}") + 1


@pytest.mark.parametrize("sheet", [FULL, BARE], ids=["headed", "bare"])
@pytest.mark.parametrize(
    "row", ["Break,25,50,0,10", "Break,0,0,0,10", "Break,-,-,-,10", "Break 1,,,,10", "2,Break,,,10", "Break,10"]
)
def test_a_break_in_columns(sheet, row):
    row = row.replace(",", "\t") if sheet is BARE else row
    assert read(sheet.format(row)) == "25/50 20, break 10, 50/100/10 20"


@pytest.mark.parametrize(
    "text",
    [
        "Level,Small Blind/Big Blind,Ante,Level length\n1,25/50,,20\n2,50/100,10,20",
        "Rd\tSB / BB / Ante\tMins per level\n1\t25 / 50\t20\n2\t50 / 100 / 10\t20",
        "Level\tBlinds\tDuration\n1\t25-50\t20 minutes\n2\t50-100 (10)\t20 minutes",
        "Level\tBlinds\tDuration\n1\t25 – 50\t20\n2\t50/100 ante 10\t20",
        'Level\t"Small\nBlind"\t"Big\nBlind"\tAnte\t"Time\n(min)"\n1\t25\t50\t\t20\n2\t50\t100\t10\t20',
        "Level\tBlinds\t\tAnte\tMinutes\n\tSmall\tBig\t\t\n1\t25\t50\t\t20\n2\t50\t100\t10\t20",
        "\tSmall\tBig\t\t\nLevel\tBlind\tBlind\tAnte\tMinutes\n1\t25\t50\t\t20\n2\t50\t100\t10\t20",
        "Level\tBlinds\t\tAnte\tMinutes\n1\t25\t50\t\t20\n2\t50\t100\t10\t20",
        "sep=;\nSB ($);BB ($);Ante;Duration (hours)\n$25.00;$50.00;$ -;0,33\n$50.00;$100.00;$10.00;0,33",
        "SB,BB,Ante,Duration (h:mm)\n25,50,0,0:20\n50,100,10,0:20",
        "SB,BB,Ante,Time (secs)\n25,50,0,1200\n50,100,10,1200",
        "Club 3/14,,\nBuy-in,40,Stack,10000\nBlinds\n\nSB,BB,Ante,Min\n25,50,,20\n50,100,10,20\nPrinted 2026-03-01",
        "Level,SB,BB,Ante,Min\n1,25,50,,20\n2,50,100,10,20\n3,,,,\nTotal,75,150,10,40\nStarting stack,10000",
        "Level,SB,BB,Ante,Min\n1,25,50,,20\nLevel,SB,BB,Ante,Min\n2,50,100,10,20\n,,,TOTAL:,40",
        'SB,BB,Ante,Min,Notes\n25,50,,20,"\n50,100,10,20,"',
        "| **Lvl** | **Blinds** | Ante | Time |\n|:-|:-|:-|:-|\n| 1 | 25/50 | — | 20m |\n| 2 | 50/100 | 10 | 20m |",
        "Level Small Blind Big Blind Ante Duration (min)\n1 25 50 20\n2 50 100 10 20",
        "Level Small Big Ante Minutes\n1 25 50 - 20\n2 50 100 10 20",
        "Level Blinds Big Blind Ante Minutes\n1 25/50 0 20\n2 50/100 10 20",
        "LEVEL ANTE BLINDS TIME\n1 25 - 50 20 min\n2 10 50 - 100 20 min",
        "Level Blinds Ante Minutes\n1\t25/50\t\t20\n2\t50/100\t10\t20",
        "Time,SB,BB,Ante\n8:30,25,50,\n8:50,50,100,10",
        "Start,SB,BB,Ante\n11:50 PM,25,50,\n12:10 AM,50,100,10",
        "Time,SB,BB,Ante\n19.30,25,50,\n19.50,50,100,10",
        "Time,SB,BB,Ante\n0:00,25,50,\n0:20,50,100,10",
        "Start,End,SB,BB,Ante\n12:40,1:00,25,50,\n1:00,1:20,50,100,10",
        "Time,SB,BB,Ante\n20:00,25,50,\n20:00,50,100,10",
        "7:00-7:20 25/50\n7:20-7:40 50/100/10",
        "7pm - 25/50\n7:20pm - 50/100 + 10",
        "20 minute levels, 10k stack\n25-50\n50-100-10",
        "Hi all! Blinds go up every 20 mins.\n• 25/50\n• 50/100 with 10 ante\nPayouts 50/30/20\nSee you at 7",
        "Level length,20\nSB,BB,Ante\n25,50,\n50,100,10",
        "[29/12/2026, 19:01] Ann: 1) 25/50 for 20 min\n[29/12/2026, 19:02] Ann: 2) 50/100 (ante 10) for 20 min",
        "1️⃣ 25/50 – 20 min\n2️⃣ 50/100/10 – 20 min",
        "L1 - SB 25, BB 50, no ante, 20 min\nL2 - SB 50, BB 100, Ante: 10, 20 min",
        "Round 1 Hold'em 25/50 20 min\nRound 2 Omaha 50/100/10 20 min (remove 25 chips)",
        "Levels: 20 min\nBlinds: 25/50, 50/100/10",
        "12/29/2026\n25 50 20 0\n50 100 20 10",
        "4 - 25 - 50 for 20m\n5: 50 - 100 + 10 for 20m",
        "Starting stack: 5,000\n#,Blinds,Ante,Min\n1,25/50,,20\n2,50/100,10,20",
        "4 25 50 - 20\n5 50 100 10 20",
    ],
)
def test_the_same_two_levels(text):
    assert read(text) == TWO_LEVELS


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Blinds,Minutes,Notes\n100-200,20,\n150-300,20,Rebuys end at the break", "100/200 20, 150/300 20"),
        ("150-300\tRebuys end at the break", "150/300 7"),
        ("SB,BB,Duration (hours)\n25,50,0.5\nBreak,,0.25\n50,100,1", "25/50 30, break 15, 50/100 60"),
        ("4 100 200\n5 200 400", "100/200 7, 200/400 7"),
        ("Level,SB,BB,Min\n1,100,200,20\n2,200,400,20\nTotal,300,600,40", "100/200 20, 200/400 20"),
        ("1,100,200,0,20\n2,200,400,0,20\nTotal,300,600,0,40", "100/200 20, 200/400 20"),
        ("Level 1: 25/50", "25/50 7"),
        ("25-50", "25/50 7"),
        ("25 - 50\n50 100", "25/50 7, 50/100 7"),
        ("Small Blind/Big Blind\n25/50\n50/100", "25/50 7, 50/100 7"),
        ("Level 9: 1,000/2,000, 20 min\nLevel 10: 1,500/3,000, 1h30", "1000/2000 20, 1500/3000 90"),
        ("1 000/2 000\n500k/1m", "1000/2000 7, 500000/1000000 7"),
        ("100 100 100 20\n100 200 200 20", "100/100/100 20, 100/200/200 20"),
        ("10 100 10 15\n100 1000 10 15", "10/100/10 15, 100/1000/10 15"),
        ("25/50 50/100 100/200", "25/50 7, 50/100 7, 100/200 7"),
        ("100 200 200\n200 400 400", "100/200/200 7, 200/400/400 7"),
        ("25 50 15\n50 100 15\n100 200 15\n200 400 15", "25/50 15, 50/100 15, 100/200 15, 200/400 15"),
        ("25/50 20 min then 10 min break\n50/100 20 min", "25/50 20, break 10, 50/100 20"),
        ("25/50 20 min, 10 min break\n50/100 20 min", "25/50 20, break 10, 50/100 20"),
        ("SB,BB,Min,Notes\n25,50,20,10 min break after\n50,100,20,", "25/50 20, break 10, 50/100 20"),
        ("SB,BB,Min,Notes\n25,50,20,Break next\nBreak,,5,\n50,100,20,", "25/50 20, break 5, 50/100 20"),
        ("Type,SB,BB,Min\nLevel,25,50,20\nBreak,25,50,5\nLevel,50,100,20", "25/50 20, break 5, 50/100 20"),
        ("Time,Blinds\n8:00,25/50\n8:20,Break\n8:30,50/100\n9:00,75/150", "25/50 20, break 10, 50/100 30, 75/150 30"),
        ("25/50\n50/100\n75/150\n15 min break after level 2", "25/50 7, 50/100 7, break 15, 75/150 7"),
        ("All breaks are 5 minutes\n25/50\nBreak\n50/100\nDinner is provided", "25/50 7, break 5, 50/100 7"),
        ("Level,Blinds,Ante\n1,100/200,BB\n2,200/400,400 (BB)", "100/200/200 7, 200/400/400 7"),
    ],
)
def test_a_sheet_is_read_as_it_was_meant(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "row", "question"),
    [
        ("SB,BB,Duration\n25,50,0.5", 2, "hours, minutes or seconds"),
        ("SB,BB,Duration\n25,50,1200", 2, "hours, minutes or seconds"),
        ("Time,SB,BB\n8:30,25,50", 2, "when the level starts, or how long"),
        ("Time,SB,BB\n19:00,25,50\n20:00,50,100", 2, "when the level starts, or how long"),
        ("Time,SB,BB\n8:30,25,50\n8:50,50,100\n8:10,75,150", 2, "when the level starts, or how long"),
        ("Time,SB,BB\n20,25,50\n40,50,100\n60,75,150", 2, "when the level starts, or how long"),
        ("Start,SB,BB\n8:30,25,50\n8:10,50,100", 3, "mistyped"),
        ("7:00-7:20 25/50\n7:30-7:50 50/100", 1, "Break row missing"),
        ("Level,SB,BB,Min\n1,25,50,20\n2,Break,,\n3,50,100,20", 3, "how long"),
        ("Level,SB,BB,Min\n1,25,50,20\n2,,,\n3,50,100,20", 3, "small and a big blind"),
        ("Level,SB,BB,Min\n1,25,50,20\n2,0,0,10\n3,50,100,20", 3, "Is it a break"),
        ("Level,SB,BB,Min\n1,100,200,20\n2,200,400,20\n,300,600,40", 4, "sum of the rows above"),
        ("Level,SB,BB\n1,25,50\nRebuy,500,5000", 3, "Is “rebuy” a level"),
        ("Level,Blinds\n1,Oct-20\n2,25/50", 2, "not a whole number"),
        ("SB,BB,Min,Notes\n25,50,20,Break after this\n50,100,20,", 2, "speaks of a break"),
        ("SB\tBB\tMinutes\n25\t50\t20\n\t\t20", 3, "small and a big blind"),
        ("SB (000s),BB (000s)\n1,2", 1, "amounts in full"),
        ("SB,BB,Table ante\n25,50,5", 1, "Is “table ante” the ante"),
        ("Small,25,50,100\nBig,50,100,200", 2, "run across"),
        ("25,50,20\nSB,BB,Min\n50,100,20", 1, "headings go above"),
        ("Level Small Big Ante Minutes\n1 25 50 0 20\n2 50 100 25", 3, "length is missing"),
        ("20 25 50\n20 50 100", 1, "which column is which"),
        ("100 200 20 25\n200 400 20 50", 1, "which column is which"),
        ("25 50 20\n50 100 10 20", 1, "which column is which"),
        ("20 25/50\n20 50/100", 1, "which column is which"),
        ("a\n" * 1001, 1001, "at most 1,000 rows"),
        ("25/50" + "\tx" * 256, 1, "256 columns"),
        ("1 100\n2 200", 1, "which column is which"),
        ("25/50 20\n50/100 20", 1, "which column is which"),
        ("500/1k\n1/2k", 2, "write both in full"),
        ("25/100/200", 1, "Which part"),
        ("100/200 25 ante 20", 1, "each side"),
        ("25/50 50/100\n50/100 100/200", 1, "both “25/50” and “50/100”"),
        ("25/50\n5o/100\n100/200", 2, "which column"),
        ("25/50\n50/1oo\n100/200", 2, "blind"),
        ("3/14 poker night\n25/50\n50/100", 1, "a date"),
        ("Start at 25/50\n50/100", 1, "Is this a level"),
        ("25/50\nBreak 10 min then 50/100", 2, "both a break and a level"),
        ("25/50\n50/100\n10 min break every hour", 3, "After which levels"),
        ("Levels 1-4: 20 min\n25/50\n50/100", 1, "Which levels"),
        ("25/50 20 min\n50/100", 2, "length is missing"),
    ],
)
def test_what_could_be_read_in_two_ways_is_questioned(text, row, question):
    with pytest.raises(Malformed, match=f"^Row {row}: .*{question}"):
        read(text)


def test_rows_that_were_left_out_and_lengths_that_were_filled_in_are_noted():
    assert read_structure("Friday\nTime,SB,BB\n8:30,25,50\n8:50,50,100\nTotal,75,150").notes == (
        "Row 5 was left out: “total 75 150”.",
        "The last level has no end time, so it lasts 20 min too.",
    )


def test_without_headings_a_long_length_is_minutes_and_is_noted():
    levels, notes, _ = read_structure("100 200 0 600\n200 400 50 600")
    assert [level.seconds for level in levels] == [36_000, 36_000]
    assert notes == ("A level lasts 600 min. If seconds were meant, write them like 600 s.",)


@pytest.mark.parametrize("text", ["100/200, BB ante 200", "100/200 (200 BBA)", "Blinds,Ante (BB)\n100/200,200"])
def test_a_big_blind_ante_is_recognised(text):
    assert (read(text), read_structure(text).big_blind_ante) == ("100/200/200 7", True)
