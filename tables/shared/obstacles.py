"""Taking a player out of several games, when a refusal from one must not stop the others."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Player

Game = TypeVar("Game")

_ALREADY_OUT = ("not_seated", "not_registered", "eliminated", "closed")


def leave_each(player: Player, games: Iterable[Game], leave: Callable[[Game], None]) -> list[str]:
    """Returns a sentence for each game that the player is still in."""
    obstacles = []
    for game in games:
        try:
            leave(game)
        except Illegal as refusal:
            if refusal.code not in _ALREADY_OUT:
                still_in = _("%(player)s is still in %(game)s.") % {"player": player, "game": game}
                obstacles.append(f"{still_in} {refusal.message}")
    return obstacles
