"""Playing a live table's hand again from its stored events, to see that they follow from its opening."""

import json
from collections.abc import Sequence
from typing import Any, cast

from engine import codec
from engine import hand as hands
from engine.errors import BrokenInvariant, PokerError
from engine.events import Event, OpeningEvent
from engine.fairness.proofs import sealed_order
from engine.hand import Action, Hand, Opening
from engine.history.played import HAND_EVENTS


def play_again(events: Sequence[Event]) -> Hand:
    """Raises `BrokenInvariant` at the first difference."""
    openings = [event for event in events if event["type"] == "opening"]
    if len(openings) != 1:
        raise BrokenInvariant(f"It has {len(openings)} openings.")
    _check_seal(events, openings[0])
    stored = [event for event in events if event["type"] in HAND_EVENTS]
    done = 0
    try:
        hand, happened = hands.start(codec.decode(Opening, openings[0]["opening"]))
        while True:
            hands.audit(hand)
            for event in happened:
                if stored[done : done + 1] != [json.loads(json.dumps(event))]:
                    raise BrokenInvariant(f"Event {done} should be another {event['type']}.")
                done += 1
            if done == len(stored):
                return hand
            hand, happened = hands.apply(hand, _cause(hand, stored[done : done + 2]))
            if not happened and hand.phase == "over":
                raise BrokenInvariant(f"Event {done} has no cause.")
    except PokerError as refusal:
        raise BrokenInvariant(f"Event {done} is refused: {refusal.code}.") from None


def _check_seal(events: Sequence[Event], opening: OpeningEvent) -> None:
    first: dict[str, Any] = {event["type"]: event for event in reversed(events)}
    if "sealed" not in first:
        return
    try:
        order = sealed_order(first["hand_start"], first["sealed"])
    except (LookupError, TypeError, ValueError):
        raise BrokenInvariant("Its seal is damaged.") from None
    if list(order) != opening["opening"]["deck"]["cards"]:
        raise BrokenInvariant("Its deck is not the one that was sealed.")


def _cause(hand: Hand, coming: Sequence[Event]) -> Action:
    """The action that leads to the first of these events."""
    if hand.phase == "deal":
        return Action("deal")
    event, last = cast(list[dict[str, Any]], [coming[0], coming[-1]])
    player = next((index for index, player in enumerate(hand.players) if player.seat == event.get("seat")), None)
    if event["type"] in ("draw", "discard"):
        return Action("discard", player, cards=tuple(last.get("cards", ())) if event["count"] else ())
    return Action(event["type"], player, event.get("to"), tuple(event["cards"]) if "cards" in event else None)
