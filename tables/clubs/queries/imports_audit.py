"""Checking the imported hands, for `manage.py audit`."""

from collections.abc import Iterator

import orjson

from engine.history.imported import events_of, record_of
from engine.wording import without_words
from tables.clubs.queries.members import logins_in
from tables.histories.queries.imported import stored_events
from tables.models import Club, Hand, ImportedHand, Participant
from tables.models.hands import CLUB
from tables.models.imports import NO_MEMBER


def import_differences() -> Iterator[str]:
    for pk in Hand.objects.filter(table__is_imported=True, imported=None).values_list("pk", flat=True):
        yield f"Hand {pk} is at an imported table, and no import brought it."
    for club in Club.objects.filter(pk__in=ImportedHand.objects.values("club")):
        logins, members = logins_in(club), set(club.members.values_list("pk", flat=True))
        rows = club.imported_hands.exclude(hand=None).select_related("hand").prefetch_related("hand__participants")
        for row in rows.iterator(500):
            if difference := _replay_difference(row) or _filing_difference(row, members, logins):
                yield f"Imported hand {row.hand_id} {difference}."


def _replay_difference(row: ImportedHand) -> str:
    try:
        record = record_of(stored_events(row.format, row.events))
        again = events_of(record)
    except (ValueError, LookupError):
        return "does not replay"
    stacks = [stack + net for stack, net in zip(row.starting_stacks, row.nets, strict=True)]
    is_same = orjson.loads(orjson.dumps(without_words(again))) == orjson.loads(row.events)
    return (
        "" if is_same and list(record.finishing_stacks) == stacks else "replays to another result than its record gives"
    )


def _filing_difference(row: ImportedHand, members: set[int], logins: dict[int, int]) -> str:
    assert row.hand is not None
    audience, serial = f"{CLUB}{row.club_id}", row.hand.serial
    wanted = {(logins[member], audience, serial) for member in row.members if member in logins}
    seats: list[Participant] = list(row.hand.participants.all())
    if not members >= set(row.members) - {NO_MEMBER}:
        return "names someone who is not in its club"
    is_filed = (
        serial and row.hand.audience == audience and {(s.player_id, s.audience, s.serial) for s in seats} == wanted
    )
    return "" if is_filed else "is filed differently from its members' logins"
