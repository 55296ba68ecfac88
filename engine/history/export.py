"""The formats that hands are exported in."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from engine.catalog import GAMES
from engine.history import ohh, phh_writer, pokerstars
from engine.history.document import HandDocument, compact, document, json_line
from engine.history.house_rules import Inexpressible
from engine.history.played import PlayedHand

__all__ = ["FORMATS", "Format", "HandDocument", "Inexpressible", "can_express", "document"]


@dataclass(frozen=True)
class Format:
    """`write` and `entry` raise `Inexpressible`. Entries and notices, joined as they are, make a file of many hands."""

    content_type: str
    suffix: str  # With its dot.
    many_suffix: str
    games: Collection[str]
    write: Callable[[PlayedHand], str]
    entry: Callable[[PlayedHand], str]
    notice: Callable[[int, str], str]  # Takes a hand's id and the reason why it is left out.


def _comment(hand_id: int, reason: str) -> str:
    """Text parsers split hands at blank lines, and skip a block that has no header."""
    return f"# Hand {hand_id} is left out. {reason}\n\n\n\n"


def _json_notice(hand_id: int, reason: str) -> str:
    return compact({"id": hand_id, "left_out": reason}) + "\n"


def _ohh_notice(hand_id: int, reason: str) -> str:
    return _json_notice(hand_id, reason) + "\n"


_TEXT = "text/plain; charset=utf-8"

FORMATS = {
    "phh": Format(
        "application/toml; charset=utf-8", ".phh", ".phhs", GAMES, phh_writer.write, phh_writer.entry, _comment
    ),
    "pokerstars": Format(_TEXT, ".txt", ".txt", pokerstars.GAME_NAMES, pokerstars.write, pokerstars.entry, _comment),
    "ohh": Format(_TEXT, ".ohh", ".ohh", ohh.GAME_TYPES, ohh.write, ohh.entry, _ohh_notice),
    "ndjson": Format("application/x-ndjson", ".ndjson", ".ndjson", GAMES, json_line, json_line, _json_notice),
}


def can_express(format: str, game: str, limit: str | None = None) -> bool:
    """Every format can write every limit. A single hand may still be left out for a bounty or a broken tie."""
    return game in FORMATS[format].games
