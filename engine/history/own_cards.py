"""One player's hidden cards, kept apart from an imported hand's public events."""

from collections.abc import Sequence
from typing import Literal

from engine.cards import UNKNOWN
from engine.catalog import find_game
from engine.events import Event, OwnCardsEvent
from engine.history.played import seat_of, start_of

# The cards of each of a player's `hole` and `discarded` events, in order.
OwnCards = Sequence[Sequence[str]]


def own_cards_in(events: Sequence[Event], viewer: str) -> tuple[int, OwnCards] | None:
    """Returns the viewer's seat and hidden cards, if the events hold any."""
    own = [e for e in events if (e["type"] == "hole" or e["type"] == "discarded") and e["audience"] == viewer]
    return (own[0]["seat"], [event["cards"] for event in own]) if own else None


def with_own_cards(events: Sequence[Event], seat: int, cards: OwnCards, viewer: str) -> list[Event]:
    """Puts each private event where the reducer would have, for cards that `fit`."""
    waiting, joined = iter(cards), []
    for event in events:
        joined.append(event)
        if _hidden_count(event, seat):
            kind: Literal["hole", "discarded"] = "hole" if event["type"] == "deal" else "discarded"
            joined.append(OwnCardsEvent(type=kind, audience=viewer, seat=seat, cards=next(waiting)))
    return joined


def fit(events: Sequence[Event], seat: int, cards: OwnCards) -> bool:
    """Whether the player can have held these cards, given what everybody saw."""
    hidden = [event for event in events if _hidden_count(event, seat)]
    if not cards or [_hidden_count(event, seat) for event in hidden] != [len(each) for each in cards]:
        return False
    game = find_game(start_of(events)["game"])
    dealt = [card for event, each in zip(hidden, cards, strict=True) if event["type"] == "deal" for card in each]
    own, others = {card for each in cards for card in each}, set[str]()
    for event in events:
        if event["type"] == "board" or event["type"] == "show":
            (own if seat_of(event) == seat else others).update(event["cards"])
    # After a reshuffle, a card that was discarded may be dealt again.
    is_distinct = game.has_draws or (len(set(dealt)) == len(dealt) and not others & own)
    upcards = {card for event in events if event["type"] == "deal" and event["seat"] == seat for card in event["cards"]}
    return is_distinct and own - upcards <= set(dealt) <= set(game.pack)


def _hidden_count(event: Event, seat: int) -> int:
    """How many cards the private event that follows this one names."""
    if event["type"] == "deal" and event["seat"] == seat and UNKNOWN in event["cards"]:
        return len(event["cards"])
    return event["count"] if (event["type"] == "draw" or event["type"] == "discard") and event["seat"] == seat else 0
