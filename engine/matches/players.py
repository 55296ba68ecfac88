"""Reading the players of a match, and naming them."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from engine.bots.decision import Player
from engine.bots.levels import Bot, bot
from engine.errors import Malformed
from engine.library.arguments import MAX_NAME, read_name

T = TypeVar("T")


def read_players(players: object) -> dict[str, Player]:
    if isinstance(players, Mapping):
        named = {read_name(name): _read_player(player) for name, player in players.items()}
    elif isinstance(players, Iterable) and not isinstance(players, str):
        named = numbered((_name_of(player), player) for player in map(_read_player, players))
    else:
        raise Malformed("bad_player", 'Players come as a list, or by name: {"mine": my_player, "rival": "normal"}.')
    if len(named) < 2:
        raise Malformed("bad_player", "A match needs two players or more.")
    return named


def numbered(players: Iterable[tuple[str, T]]) -> dict[str, T]:
    """The second player called "normal" becomes "normal 2"."""
    named: dict[str, T] = {}
    for whole_name, player in players:
        name = whole_name[4 - MAX_NAME :]
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        named[next(free for free in names if free not in named)] = player
    return named


def _read_player(player: object) -> Player:
    if isinstance(player, str):
        return bot(player)
    if not callable(player) or isinstance(player, type):
        message = f"A player is a bot's level, or is called with a view and events. {player!r:.60} is neither."
        raise Malformed("bad_player", message)
    return player


def _name_of(player: Player) -> str:
    return player.level if isinstance(player, Bot) else getattr(player, "__name__", type(player).__name__).strip("<>")
