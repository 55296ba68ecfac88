"""Poker as a library: cards, rankings, equity and a table, for 27 games. The manual is docs/engine.md.

The names in `__all__` are public, and every module beneath is internal. No name is also that of a submodule, since
importing the submodule would replace it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "GAMES",
    "Card",
    "Equity",
    "GameInfo",
    "Illegal",
    "Legal",
    "Malformed",
    "MatchResult",
    "PokerError",
    "RankedHand",
    "Showdown",
    "Table",
    "best_hand",
    "bot",
    "env",
    "equity_of",
    "from_frame",
    "match",
    "parse_cards",
    "rank",
    "score",
    "score_many",
    "showdown",
]

if TYPE_CHECKING:
    from engine.bots.frames import from_frame
    from engine.bots.levels import bot
    from engine.cards import Card, parse_cards
    from engine.equity import Equity, score_many
    from engine.equity import equity as equity_of
    from engine.errors import Illegal, Malformed, PokerError
    from engine.evaluate import Showdown, best_hand, rank, score, showdown
    from engine.hand import Legal
    from engine.library.games import GAMES, GameInfo
    from engine.library.table import Table
    from engine.matches.match import match
    from engine.matches.results import MatchResult
    from engine.ranking import RankedHand
    from engine.rl import env
else:
    _MODULES = {
        "bots.frames": ("from_frame",),
        "bots.levels": ("bot",),
        "cards": ("Card", "parse_cards"),
        "equity": ("Equity", "equity_of", "score_many"),
        "errors": ("Illegal", "Malformed", "PokerError"),
        "evaluate": ("Showdown", "best_hand", "rank", "score", "showdown"),
        "hand": ("Legal",),
        "library.games": ("GAMES", "GameInfo"),
        "library.table": ("Table",),
        "matches.match": ("match",),
        "matches.results": ("MatchResult",),
        "ranking": ("RankedHand",),
        "rl": ("env",),
    }
    _RENAMED = {"equity_of": "equity"}

    def __getattr__(name):
        """Each part loads when it is first used, so that ranking a hand does not wait for the table."""
        for module, names in _MODULES.items():
            if name in names:
                found = globals()[name] = getattr(import_module(f"{__name__}.{module}"), _RENAMED.get(name, name))
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
