"""Blind levels. The level is a function of time played, so nothing that interrupts play can skip or repeat one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine import codec
from engine.amounts import MAX_CHIPS, format_chips
from engine.errors import Malformed
from engine.language import gettext as _

MAX_LEVELS = 100
LONGEST_SECONDS = 24 * 60 * 60
SHORTEST_SECONDS = 5

_ROUND_FIGURES = (10, 15, 20, 30, 40, 60, 80)


@codec.stored()
@dataclass(frozen=True)
class Level:
    small_blind: int
    big_blind: int
    ante: int
    seconds: int
    break_seconds: int = 0  # The length of the break after this level.

    def __post_init__(self) -> None:
        if not 1 <= self.big_blind <= MAX_CHIPS or not 0 <= self.ante <= MAX_CHIPS:
            raise Malformed(
                "bad_level",
                _("A big blind is from 1 to %(most)s chips, and an ante no more.") % {"most": format_chips(MAX_CHIPS)},
            )
        if not 0 <= self.small_blind <= self.big_blind:
            raise Malformed("bad_level", _("A small blind is no more than the big blind."))
        if not SHORTEST_SECONDS <= self.seconds <= LONGEST_SECONDS or not 0 <= self.break_seconds <= LONGEST_SECONDS:
            raise Malformed(
                "bad_level",
                _("A level lasts from %(least)s seconds to a day, a break up to a day.") % {"least": SHORTEST_SECONDS},
            )


class Stage(NamedTuple):
    """A level, or the break after it. Times are milliseconds of play."""

    number: int  # Levels count from 1.
    level: Level
    is_break: bool
    starts: int
    ends: int


def round_up(chips: int) -> int:
    """Rounds up to a figure that looks like a blind, such as 150 or 4,000."""
    if chips <= _ROUND_FIGURES[0]:
        return chips + chips % 2
    unit = int(10 ** (len(str(chips)) - 2))
    return next((figure * unit for figure in _ROUND_FIGURES if figure * unit >= chips), 100 * unit)


def endless_levels(levels: tuple[Level, ...]) -> Iterator[Level]:
    """Past the last level the blinds keep rising, by about half each time."""
    yield from levels
    last = levels[-1]
    big_blind = last.big_blind
    while True:
        big_blind = min(round_up(big_blind * 4 // 3 + big_blind % 3), MAX_CHIPS)
        ante = min(last.ante * big_blind // last.big_blind, MAX_CHIPS)
        yield Level(big_blind // 2, big_blind, ante, last.seconds)


def stages(levels: tuple[Level, ...]) -> Iterator[Stage]:
    played = 0
    for number, level in enumerate(endless_levels(levels), 1):
        for is_break, seconds in ((False, level.seconds), (True, level.break_seconds)):
            if seconds:
                yield Stage(number, level, is_break, played, played + seconds * 1000)
                played += seconds * 1000


def stage_at(levels: tuple[Level, ...], played: int) -> Stage:
    return next(stage for stage in stages(levels) if played < stage.ends)


def start_of(levels: tuple[Level, ...], number: int) -> int:
    return next(stage.starts for stage in stages(levels) if stage.number == number)


def estimated_seconds(levels: tuple[Level, ...], chips_in_play: int) -> int:
    """Uses the directors' rule of thumb that a tournament ends by the time it has only twenty big blinds in play."""
    goal = min(chips_in_play // 20, MAX_CHIPS)
    return next(stage.ends for stage in stages(levels) if stage.level.big_blind >= goal) // 1000
