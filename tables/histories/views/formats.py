"""The download formats, as a player chooses between them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.catalog import find_game_and_limit, full_name
from engine.history.export import FORMATS, Inexpressible, can_express
from engine.history.played import PlayedHand


class DownloadFormat(NamedTuple):
    format: str
    name: str
    use: str


OFFERS = (
    DownloadFormat(
        "pokerstars",
        "PokerStars text",
        "For trackers that import PokerStars hands, such as PokerTracker and Hold’em Manager.",
    ),
    DownloadFormat("ohh", "Open Hand History", "For trackers that read this open JSON format."),
    DownloadFormat("phh", "PHH", "For PokerKit and research. This site’s replay command checks every pot in it."),
    DownloadFormat("ndjson", "NDJSON", "One JSON hand a line, for your own scripts."),
)


def for_hand(hand: PlayedHand) -> Iterator[dict[str, Any]]:
    for offer in OFFERS:
        try:
            FORMATS[offer.format].write(hand)
        except Inexpressible as refusal:
            yield offer._asdict() | {"refusal": refusal.reason}
        else:
            yield offer._asdict()


def for_games(counts: dict[tuple[str, str], int]) -> Iterator[dict[str, Any]]:
    """Returns the formats, each with the games that it cannot express and their numbers of hands."""
    for offer in OFFERS:
        left_out = {
            full_name(*find_game_and_limit(f"{game}:{limit}")): count
            for (game, limit), count in counts.items()
            if not can_express(offer.format, game, limit)
        }
        missing = sum(left_out.values())
        yield offer._asdict() | {"left_out": left_out, "missing": missing, "has_any": missing < sum(counts.values())}
