"""The public list of games. It leaves out the catalog's internal details, such as streets and rankings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from engine import catalog


@dataclass(frozen=True)
class GameInfo:
    key: str
    name: str
    limit: str
    """The limit that the game is usually played at."""
    max_players: int
    how_to_play: str = field(repr=False)


GAMES: Mapping[str, GameInfo] = MappingProxyType(
    {
        key: GameInfo(key, game.name, game.limit, game.max_players, game.how_to_play)
        for key, game in catalog.GAMES.items()
    }
)
