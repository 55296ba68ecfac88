from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.amounts import MAX_CHIPS
from engine.errors import Malformed
from engine.tournament import Format, Level
from engine.tournament.levels import endless_levels, estimated_seconds, stage_at, start_of
from engine.tournament.presets import PRESETS

LEVELS = (Level(25, 50, 0, 600), Level(50, 100, 100, 600, break_seconds=300), Level(100, 200, 200, 60))


@pytest.mark.parametrize(
    ("seconds", "number", "is_break"),
    [(0, 1, False), (599.999, 1, False), (600, 2, False), (1200, 2, True), (1500, 3, False), (1560, 4, False)],
)
def test_the_level_follows_from_time_played(seconds, number, is_break):
    stage = stage_at(LEVELS, round(seconds * 1000))
    assert (stage.number, stage.is_break) == (number, is_break)


def test_a_level_starts_after_the_break_before_it():
    assert start_of(LEVELS, 3) == 1_500_000


def test_past_the_last_level_blinds_and_ante_rise_by_round_figures():
    later = list(islice(endless_levels(LEVELS), 3, 8))
    assert [level.big_blind for level in later] == [300, 400, 600, 800, 1500]
    assert all(
        (level.ante, level.small_blind, level.seconds) == (level.big_blind, level.big_blind // 2, 60) for level in later
    )


@given(st.integers(1, 10**6))
def test_blinds_never_stop_rising_while_anyone_could_pay_them(big_blind):
    blinds = [level.big_blind for level in islice(endless_levels((Level(0, big_blind, 0, 5),)), 120)]
    assert all(after > before or after == MAX_CHIPS for before, after in pairwise(blinds))


def test_slower_presets_and_larger_fields_take_longer():
    def minutes(entrants):
        return [estimated_seconds(p.levels, entrants * p.starting_stack) // 60 for p in PRESETS.values()]

    assert minutes(9) == sorted(minutes(9))
    assert all(few < many for few, many in zip(minutes(9), minutes(90), strict=True))


@pytest.mark.parametrize("level", [(60, 50, 0, 60), (0, 0, 0, 60), (1, 2, -1, 60), (1, 2, 0, 0), (1, 2, 0, 60, -1)])
def test_a_level_that_makes_no_sense_is_refused(level):
    with pytest.raises(Malformed):
        Level(*level)


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"levels": ()}, "levels"),
        ({"split": (6000, 3000)}, "split"),
        ({"split": (3000, 7000)}, "split"),
        ({"re_entries": 1}, "late_levels"),
        ({"rebuys": 1}, "rebuy_levels"),
        ({"min_entrants": 5, "max_entrants": 4}, "max_entrants"),
        ({"games": ("stud",), "seats": 9}, "seats"),
    ],
)
def test_a_bad_format_names_its_field(choices, field):
    with pytest.raises(Malformed) as refused:
        Format(**{"levels": LEVELS} | choices)
    assert refused.value.context["field"] == field
