"""The download formats, as a player chooses between them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from engine.history.export import FORMATS, Inexpressible, can_express
from engine.history.played import PlayedHand
from engine.wording import game_title
from tables.shared.engine_names import local_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class DownloadFormat(NamedTuple):
    format: str
    name: "StrOrPromise"
    use: "StrOrPromise"


OFFERS = (
    DownloadFormat(
        "pokerstars",
        gettext_lazy("PokerStars text"),
        gettext_lazy("For trackers that import PokerStars hands, such as PokerTracker and Hold’em Manager."),
    ),
    DownloadFormat("ohh", "Open Hand History", gettext_lazy("For trackers that read this open JSON format.")),
    DownloadFormat(
        "phh", "PHH", gettext_lazy("For PokerKit and research. This site’s replay command checks every pot in it.")
    ),
    DownloadFormat("ndjson", "NDJSON", gettext_lazy("One JSON hand a line, for your own scripts.")),
)


def for_hand(hand: PlayedHand) -> Iterator[dict[str, Any]]:
    for offer in OFFERS:
        try:
            FORMATS[offer.format].write(hand)
        except Inexpressible as refusal:
            yield offer._asdict() | {"refusal": gettext(refusal.template) % {"game": local_name(refusal.game)}}
        else:
            yield offer._asdict()


def for_games(counts: dict[tuple[str, str], int]) -> Iterator[dict[str, Any]]:
    """Returns the formats, each with the games that it cannot express and their numbers of hands."""
    for offer in OFFERS:
        left_out = {
            local_name(game_title(f"{game}:{limit}")): count
            for (game, limit), count in counts.items()
            if not can_express(offer.format, game, limit)
        }
        missing = sum(left_out.values())
        yield offer._asdict() | {"left_out": left_out, "missing": missing, "has_any": missing < sum(counts.values())}
