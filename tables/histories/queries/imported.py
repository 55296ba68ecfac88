"""Reading imported hands. Their stored events name nobody and hide every card, so both are filled in here."""

from collections.abc import Collection, Sequence

import orjson

from engine.events import Event
from engine.history.own_cards import with_own_cards
from engine.history.played import start_of
from tables.models import ImportedCards, ImportedHand, Member, Participant
from tables.play import log


def imported_events(hand_ids: Sequence[int]) -> dict[int, list[Event]]:
    """Returns the events by hand, unfiltered. A member who has no login has an id such as `m12`."""
    if not hand_ids:
        return {}
    rows = list(ImportedHand.objects.filter(hand__in=hand_ids).values_list("hand", "members", "format", "events"))
    members = _current_members({member for _hand, recorded, *_events in rows for member in recorded})
    seated = Participant.objects.filter(hand__in=hand_ids).values_list("hand", "seat", "player")
    logins = {(hand, seat): str(player) for hand, seat, player in seated}
    by_hand = {}
    for hand, recorded, format, stored in rows:
        by_hand[hand] = stored_events(format, stored)
        taken: set[str] = set()
        for dealt, member in zip(start_of(by_hand[hand])["players"], recorded, strict=True):
            pk, dealt["name"] = members.get(member, (member, "Bot"))  # English: events are exported.
            # Two seats are one member's if a host has merged them.
            id = logins.get((hand, dealt["seat"]), f"m{pk}")
            dealt["player"] = f"{id}.{dealt['seat']}" if id in taken else id
            taken.add(id)
    own = ImportedCards.objects.filter(hand__in=hand_ids).values_list("hand", "seat", "cards", "player")
    for hand, seat, cards, player in own:
        by_hand[hand] = with_own_cards(by_hand[hand], seat, orjson.loads(cards), str(player))
    return by_hand


def stored_events(format: int, text: str) -> list[Event]:
    return log.read([(format, orjson.loads(text))])


def _current_members(recorded: Collection[int]) -> dict[int, tuple[int, str]]:
    """Gives each member's id and name, or those of the member whom they have been merged into."""
    rows = list(Member.objects.filter(pk__in=recorded).values_list("pk", "name", "merged_into"))
    merged = {into for _pk, _name, into in rows if into}
    kept = _current_members(merged) if merged else {}
    return {pk: kept[into] if into else (pk, name) for pk, name, into in rows}
