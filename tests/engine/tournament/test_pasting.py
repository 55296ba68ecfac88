"""Structures, as people keep them in spreadsheets and type them."""

import pytest

from engine.errors import Malformed
from engine.tournament import Level
from engine.tournament.pasting import read_structure, write_structure
from engine.tournament.presets import PRESETS

CLUB = (Level(100, 200, 0, 1200, 600), Level(500, 1000, 100, 1200), Level(1500, 3000, 300, 900))


@pytest.mark.parametrize(
    "text",
    [
        "Small\tBig\tAnte\tMinutes\n100\t200\t0\t20\nBreak\t\t\t10\n500\t1,000\t100\t20\n1,500\t3,000\t300\t15",
        "\ufeffLevel,SB,BB,Ante,Duration\r\n1,100,200,,20\r\n,BREAK,,,10\r\n"
        '2,500,"1,000",100,20\r\n3,1500,3000,300,15\r\n',
        "Minutes; Ante; Big blind; Small blind\n20;-;200;100\n10;Break;;\n20;100;1 000;500\n15;300;3k;1,5k",
        "Friday night\n\nLevel\tBlinds\tAnte\tTime\n1\t100/200\t\t20 min\n10 minute break\n"
        "2\t500 / 1K\t100\t20:00\n3\t1.5k/3k\t300\t0:15:00\n\t\t\t",
        "1\t100\t200\t0\t20\nBreak\t10\n2\t500\t1000\t100\t20\n3\t1500\t3000\t300\t15",
        "100,200,0,20\nBreak,10\n500,1000,100,20\n1500,3000,300,15",
        "100/200/0 20 min\nBreak 10 min\n500/1,000/100 20m\n1,500/3,000/300 15 minutes",
        "20 min\t100\t200\t0\n10 min\tBreak\n20 min\t500\t1000\t100\n15 min\t1500\t3000\t300",
        "Level 1  100 200 0 20\nBreak 10\nLevel 2  500 1000 100 20\nLevel 3  1500 3000 300 15",
        "sb,bb,ante,Length (seconds),Break after\n100,200,0,1200,10\n500,1000,100,1200,\n1500,3000,300,900,0",
        "| SB | BB | Ante | Min |\n|--|--|--|--|\n| 100 | 200 | 0 | 20 |\n| Break | | | 10 |\n"
        "| 500 | 1000 | 100 | 20 |\n| 1500 | 3000 | 300 | 15 |",
    ],
)
def test_one_structure_however_it_is_written(text):
    assert read_structure(text).levels == CLUB


@pytest.mark.parametrize("levels", [*(preset.levels for preset in PRESETS.values()), (Level(1, 2, 0, 5, 90),)])
def test_what_is_written_reads_back(levels):
    assert read_structure(write_structure(levels)) == (levels, (), False)


def test_small_blinds_that_count_up_are_not_level_numbers():
    assert read_structure("1\t2\t0\t10\n2\t4\t0\t10").levels == (Level(1, 2, 0, 600), Level(2, 4, 0, 600))


def test_what_was_left_out_or_filled_in_is_said():
    levels, notes, _ = read_structure("Blinds,Tables\n25/50,20", usual_seconds=360)
    assert levels == (Level(25, 50, 0, 360),)
    assert notes == ("The column “tables” was left out.", "No lengths were given, so each level lasts 6 min.")


def test_beside_a_length_the_time_is_the_time_of_day():
    assert read_structure("Time,SB,BB,Minutes\n19:30,25,50,20").levels == (Level(25, 50, 0, 1200),)


def test_a_note_about_a_break_does_not_swallow_its_level():
    assert read_structure("SB,BB,Min,Notes\n25,50,20,last before the break").levels == (Level(25, 50, 0, 1200),)


def test_a_heading_can_say_that_the_big_blind_pays_the_ante():
    assert read_structure("SB\tBB\tBB Ante\n100\t200\t200").big_blind_ante


@pytest.mark.parametrize(
    ("text", "row", "reason"),
    [
        ("25\t50\t10\n50\t100\t10", 1, "which column is which"),
        ("20\t100\t200\t25", 1, "which column is which"),
        ("100,200,0,20\n500,1,000,0,20", 2, "Commas part both"),
        ("SB,BB,Min\n100,200,20\n750,1,500,20", 3, "more cells"),
        ("SB;BB\n500;1.000", 2, "two ways"),
        ("SB;BB;Time\n25;50;0:20", 2, "hours or minutes"),
        ("SB;BB;Time\n25;50;20:00:00", 2, "not a length"),
        ("SB;BB;Min\n\n25;50;", 3, "length is missing"),
        ("SB;BB\n25;fifty\n50;100", 2, "“fifty” is not a whole number"),
        ("SB;BB\n0.25;0.50", 2, "not a whole number"),
        ("SB;BB\n-25;50\n50;100", 2, "not a whole number"),
        ("SB;BB\n100;50", 2, "no more than the big blind"),
        ("SB;BB\n100;200\n20;40", 3, "falls from 200 to 40"),
        ("SB;BB;Min\n25;50;2 s", 2, "from 5 seconds"),
        ("SB;BB;Min\nBreak;;5\n25;50;20", 2, "after a level"),
        ("SB;BB;Min\n25;50;20\nBreak;;", 3, "how long the break is"),
        ("SB;BB;Min\n25;50;20\nBreak;;9999", 3, "up to a day"),
        ("SB;BB;Big blind\n25;50;50", 1, "same thing"),
        ("BB;Ante\n50;5", 1, "one column Small"),
        ("hello", 1, "needs a small and a big blind"),
        ("25/50\n" * 101, 101, "at most 100 levels"),
        ("25/50 " + "9" * 500, 1, "at most 200 characters"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(text, row, reason):
    with pytest.raises(Malformed, match=f"^Row {row}: .*{reason}") as refusal:
        read_structure(text)
    assert refusal.value.context["row"] == row


@pytest.mark.parametrize(("text", "reason"), [(" \n,,\n", "no levels"), ("1" * 30_001, "30,000 characters")])
def test_nothing_and_too_much_are_refused(text, reason):
    with pytest.raises(Malformed, match=reason):
        read_structure(text)
