"""The English in events. It is taken out before an event is stored and put back when the event is read, so rewording
a title or a hand's description changes nothing that is stored.

The names of streets and shares, such as "third street" and "high", are stored keys and must not change.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from engine.cards import Cards
from engine.catalog import find_game, find_game_and_limit, full_name
from engine.errors import Malformed
from engine.events import Event
from engine.language import gettext_noop
from engine.variants import Game

PLAYER_WHO_LEFT = gettext_noop("A player who has left")

# The key that holds words, in each type of event that has one. A new type with words needs a case in `with_words` too.
_WORDED_KEYS = {"hand_start": "title", "next_game": "title", "award": "description"}


@lru_cache(maxsize=256)
def game_title(spec: str) -> str:
    """Turns `omaha:no-limit` into "No-Limit Omaha"."""
    return full_name(*find_game_and_limit(spec))


@lru_cache(maxsize=256)  # A hand is read a few times soon after it ends, and the same cards seldom win again.
def hand_description(game: Game, share: str | None, cards: Cards) -> str | None:
    """Names the cards that won a share of a pot. An uncontested pot has no share, and so no description."""
    if share is None:
        return None
    (ranking,) = [each.ranking for each in game.shares if each.name == share]
    return ranking.describe(ranking.score(cards))


def without_words(events: Iterable[Event]) -> list[Mapping[str, object]]:
    """The events as they are stored."""
    stored: list[Mapping[str, object]] = []
    for event in events:
        if worded := _WORDED_KEYS.get(event["type"]):
            stored.append({key: value for key, value in event.items() if key != worded})
        elif event["type"] == "host" and event.get("name") == PLAYER_WHO_LEFT:
            stored.append({**event, "name": None})
        else:
            stored.append(event)
    return stored


def with_words(stored: list[Any]) -> list[Event]:
    """Words events that were just read from JSON, in place. An award must come after its hand's `hand_start`."""
    game = ""
    try:
        for event in stored:
            kind = event["type"]
            if kind == "award":
                event["description"] = hand_description(find_game(game), event["share"], tuple(event["cards"]))
            elif kind == "hand_start":
                game = event["game"]
                event["title"] = game_title(f"{game}:{event['limit']}")
            elif kind == "next_game":
                event["title"] = game_title(event["game"])
            elif kind == "host" and event.get("name", "") is None:
                event["name"] = PLAYER_WHO_LEFT
    except (AttributeError, LookupError, StopIteration, TypeError, ValueError):
        # The exception's own text might quote a card.
        raise Malformed("bad_event", "A stored event is damaged.") from None
    return stored
