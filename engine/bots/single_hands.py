"""Tables for hands that stand alone, with fresh stacks. Matches and the environment play these."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import Malformed
from engine.library.arguments import read_settings
from engine.library.position import Position
from engine.library.table import Table

# These say how a table goes on from hand to hand.
_NOT_FOR_ONE_HAND = ("seats", "hands_per_game", "bomb_pot_every", "bomb_pot_big_blinds", "levels")


def seated(game: str, stacks: Mapping[str, int | None], blinds: Sequence[int], options: Mapping[str, Any]) -> Position:
    """The players sit clockwise from seat 0. A stack of None is 100 big blinds."""
    for name in options.keys() & _NOT_FOR_ONE_HAND:
        raise Malformed("bad_setting", f"Every hand starts afresh here, so there is no option {name}.", field=name)
    most = read_settings(game, blinds, options).seats
    if not 2 <= len(stacks) <= most:
        raise Malformed("bad_setting", f"{game} is for 2 to {most} players.", field="players", minimum=2, maximum=most)
    table = Table(game, blinds=blinds, seats=len(stacks), **options)
    for name, stack in stacks.items():
        table.sit(name, stack)
    return table._position
