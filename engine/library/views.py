"""What the library gives one viewer. It passes the table's own filters, and is a copy that callers may change."""

import json
from collections.abc import Iterable
from typing import Any

from engine.errors import Illegal
from engine.events import Event, seen_by
from engine.history.narration import narrate_hand
from engine.history.played import start_of
from engine.library.position import HANDS_KEPT, Position
from engine.table import view_for

# The library's views and events have other keys than the site's. docs/engine.md lists them.
View = dict[str, Any]
SeenEvent = dict[str, Any]


def view(position: Position, viewer: str | None) -> View:
    """The site's view without its clocks and hosting, and with names in place of seat numbers."""
    whole: View = dict(view_for(position.table, viewer))
    hand, me, settings = whole["hand"] or {}, whole["me"] or {}, whole["settings"]
    names = {player.seat: player.id for player in position.table.hand.players} if position.table.hand else {}
    seen = {
        "game": whole["game"]["key"],
        "limit": whole["game"]["limit"],
        "blinds": (settings["small_blind"], settings["big_blind"]),
        "ante": whole["game"]["ante"],
        "hand": position.table.hand_number,
        "street": hand["street"] if position.table.live_hand else None,
        "button": whole["button"],
        "boards": hand.get("boards", [[]]),
        "pot": hand.get("total", 0),
        "pots": [
            {"amount": pot["amount"], "players": [names[seat] for seat in pot["seats"]]} for pot in hand.get("pots", ())
        ],
        "players": {seat["player"]: _player(number, seat, me) for number, seat in enumerate(whole["seats"]) if seat},
        "turn": position.turn,
        "legal": me.get("legal"),
        "awards": [award | {"player": names[award["seat"]]} for award in hand.get("awards", ())],
    }
    return dict(_plain(seen))


def events(happened: Iterable[Event], viewer: str | None) -> list[SeenEvent]:
    seen: list[SeenEvent] = _plain(seen_by(viewer, happened))
    for event in seen:
        del event["audience"]
    return seen


def hand_events(position: Position, viewer: str | None, number: int | None) -> list[Event]:
    """What the viewer saw of the hand of that number, or of the latest. These events are not copies."""
    latest, kept = position.table.hand_number, len(position.hands)
    if number is None and not kept:
        return []
    age = 0 if number is None else latest - number
    if not 0 <= age < kept:
        held = f"hands {latest - kept + 1} to {latest}" if kept else "none yet"
        raise Illegal("no_such_hand", f"A table keeps its last {HANDS_KEPT} hands, and this one has {held}.")
    happened = position.hands[-1 - age]
    if viewer is not None and viewer not in (player["player"] for player in start_of(happened)["players"]):
        position.seat_of(viewer)
    return seen_by(viewer, happened)


def history(seen: list[Event]) -> str:
    return "\n".join(narrate_hand(start_of(seen), seen)) if seen else ""


def _player(number: int, seat: View, me: View) -> View:
    hand = seat["hand"] or {}
    is_me = me.get("seat") == number
    return {
        "seat": number,
        "stack": seat["stack"],
        "bet": hand.get("bet", 0),
        "cards": me["cards"] if is_me else hand.get("cards", ()),
        "up": hand.get("up", ()),
        "hand_names": me["hand_names"] if is_me else hand.get("hand_names", ()),
        "drew": hand.get("drew", ()),
        "in_hand": bool(hand) and not hand["folded"] and not hand["mucked"],
        "all_in": hand.get("all_in", False),
    }


def _plain(value: object) -> Any:
    """A copy that is the same before and after a trip through JSON."""
    return json.loads(json.dumps(value))
