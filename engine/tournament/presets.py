"""Ready-made structures."""

from dataclasses import dataclass

from engine.language import gettext_noop
from engine.tournament.levels import Level, round_up

_LEVELS = 20
_FIRST_WITH_ANTE = 4
_BREAK_MINUTES = 5


@dataclass(frozen=True)
class Preset:
    name: str
    starting_stack: int
    levels: tuple[Level, ...]  # Their antes are big-blind antes.


def _preset(name: str, stack: int, big_blind: int, minutes: int, break_every: int = 0) -> Preset:
    levels = []
    for number in range(1, _LEVELS + 1):
        ante = big_blind if number >= _FIRST_WITH_ANTE else 0
        break_seconds = _BREAK_MINUTES * 60 if break_every and number % break_every == 0 else 0
        levels.append(Level(big_blind // 2, big_blind, ante, minutes * 60, break_seconds))
        big_blind = round_up(big_blind + 1)
    return Preset(name, stack, tuple(levels))


PRESETS = {
    "hyper": _preset(gettext_noop("Hyper"), stack=5_000, big_blind=100, minutes=3),
    "turbo": _preset(gettext_noop("Turbo"), stack=10_000, big_blind=100, minutes=6),
    # Translators: The speed of a tournament, between Turbo and Deep.
    "regular": _preset(gettext_noop("Regular"), stack=10_000, big_blind=100, minutes=12, break_every=5),
    # Translators: A slow tournament with deep stacks.
    "deep": _preset(gettext_noop("Deep"), stack=20_000, big_blind=100, minutes=20, break_every=3),
}
