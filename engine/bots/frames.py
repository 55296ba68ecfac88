"""A site's frames in the library's form, so that one player serves both."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from engine.library.views import SeenEvent, View

Json = Mapping[str, Any]

# These prove the shuffle, or say who was sent the event.
_SITE_ONLY_EVENTS = ("shuffle", "abandoned")
_SITE_ONLY_KEYS = ("audience", "openings")


def from_frame(view: Json, events: Iterable[Json]) -> tuple[View, list[SeenEvent]]:
    """What `Table.view` and `Table.events` would give, as in `player(*from_frame(frame["view"], events))`.

    `events` are those that the site has sent, in order. Any before the latest `hand_start` are left out.
    """
    hand: list[Json] = []
    for event in events:
        if event["type"] == "hand_start":
            hand = [event]
        elif hand and event["type"] not in _SITE_ONLY_EVENTS:
            hand.append(event)
    dealt_in = hand[0]["players"] if hand else []
    names = _names([*dealt_in, *filter(None, view["seats"])])
    by_seat = {player["seat"]: player["player"] for player in dealt_in}
    return deepcopy((library_view(view, names), [_event(event, by_seat, names) for event in hand]))


def library_view(view: Json, names: Mapping[str, str]) -> View:
    """A player goes by their id unless `names` has it. The result shares lists with `view`."""
    hand, me, settings = view["hand"] or {}, view["me"] or {}, view["settings"]
    seats = {number: seat for number, seat in enumerate(view["seats"]) if seat}
    name_at = {number: names.get(seat["player"], seat["player"]) for number, seat in seats.items()}
    is_live = bool(hand) and hand["phase"] != "over"
    return {
        "game": view["game"]["key"],
        "limit": view["game"]["limit"],
        "blinds": [settings["small_blind"], settings["big_blind"]],
        "ante": view["game"]["ante"],
        "hand": hand.get("number", 0),
        "street": hand["street"] if is_live else None,
        "button": view["button"],
        "boards": hand.get("boards", [[]]),
        "pot": hand.get("total", 0),
        "pots": [
            {"amount": pot["amount"], "players": [name_at[seat] for seat in pot["seats"]]}
            for pot in hand.get("pots", ())
        ],
        "players": {name_at[number]: _player(number, seat, me) for number, seat in seats.items()},
        "turn": name_at[view["turn"]["seat"]] if is_live and view["turn"] else None,
        "legal": me.get("legal"),
        "awards": [{**award, "player": name_at.get(award["seat"])} for award in hand.get("awards", ())],
    }


def _player(number: int, seat: Json, me: Json) -> View:
    hand = seat["hand"] or {}
    known = me if me.get("seat") == number else hand
    return {
        "seat": number,
        "stack": seat["stack"],
        "bet": hand.get("bet", 0),
        "cards": known.get("cards", []),
        "up": hand.get("up", []),
        "hand_names": known.get("hand_names", []),
        "drew": hand.get("drew", []),
        "in_hand": bool(hand) and not hand["folded"] and not hand["mucked"],
        "all_in": hand.get("all_in", False),
    }


def _names(people: list[Json]) -> dict[str, str]:
    """By id. A seat keeps the name that its player sat down with, so two can have the same one."""
    names = {person["player"]: person["name"] for person in people}
    uses = Counter(names.values())
    return {player: name if uses[name] == 1 else f"{name} ({player})" for player, name in names.items()}


def _event(event: Json, by_seat: Mapping[int, str], names: Mapping[str, str]) -> SeenEvent:
    seen = {key: value for key, value in event.items() if key not in _SITE_ONLY_KEYS}
    if player := event.get("player") or by_seat.get(event.get("seat", -1)):
        seen["player"] = names.get(player, event.get("name"))
    if event["type"] == "hand_start":
        seen["players"] = [{**each, "player": names[each["player"]]} for each in event["players"]]
    return seen
