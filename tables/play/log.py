"""The one reader of the action log. It upgrades each entry by its format and puts the English back into the events.

Events come out as the reducers made them, so they hold every card. Show them only through `seen_by`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

import orjson
from django.db import connection

from engine.errors import Malformed
from engine.events import Event, HostEvent, seen_by
from engine.table import commands
from engine.wording import with_words
from tables.models import ActionLog, PackedHand
from tables.play import log_format
from tables.play.current_names import put_current_names
from tables.play.log_format import Entry
from tables.play.snapshots import StoredTable

# An entry's format and its events, as they are stored.
Row = Sequence[Any]

# Format 1 stored a command's Python class name. All but these turn into today's name by a change of case.
_RENAMED_IN_FORMAT_2 = {"Choose": "choose_game", "Excuse": "stop_waiting", "Dismiss": "close_table"}
_HOST_COMMANDS_OF_FORMAT_1 = (
    *("Approve", "Decline", "Pause", "Resume", "Remove", "ForceSitOut", "CorrectStack", "Configure", "AddBot"),
    *("SetHost", "CallBombPot", "ReplaceLink", "EndGame"),
)

# Each statement reads rows and packed hands together, so it finds every entry once, even while a hand is being packed.
# The rows come as one text of `Entry`s. Having the driver parse each would be most of an export's work.
_AS_TEXT = """
    json_agg(json_build_array(
        version, player_id, command, command_id, (extract(epoch FROM at) * 1000000)::bigint, format, events
    ))::text
"""
_OF_HANDS = f"""
    SELECT (SELECT {_AS_TEXT} FROM tables_actionlog WHERE table_id = hand.table_id AND hand_number = hand.number),
        packed.format, packed.entries
    FROM unnest(%s::bigint[], %s::integer[]) WITH ORDINALITY hand (table_id, number, place) LEFT JOIN LATERAL (
        SELECT * FROM tables_packedhand WHERE table_id = hand.table_id AND hand_number = hand.number LIMIT 1
    ) packed ON true
    ORDER BY place
"""
_SINCE = f"""
    WITH first AS MATERIALIZED (SELECT coalesce(
        %(hand)s,
        (SELECT hand_number FROM tables_actionlog WHERE table_id = %(table)s AND version = %(since)s + 1),
        (
            SELECT hand_number FROM tables_packedhand WHERE table_id = %(table)s AND first_version <= %(since)s + 1
            ORDER BY hand_number DESC LIMIT 1
        )
    ) AS hand)
    SELECT {_AS_TEXT}, NULL, NULL FROM tables_actionlog
    WHERE table_id = %(table)s AND hand_number >= (SELECT hand FROM first)
        AND version + 0 <= %(until)s  -- The sum keeps it off the index by version, which starts at the first day.
        AND (version > %(since)s OR events @> '[{{"type": "hand_start"}}]' OR events @> '[{{"type": "redealt"}}]')
    UNION ALL
    SELECT NULL, format, entries FROM tables_packedhand
    WHERE table_id = %(table)s AND hand_number >= (SELECT hand FROM first) AND first_version <= %(until)s
"""
_DEALING = ("hand_start", "redealt")
_HANDS_AT_ONCE = 200
_VERSION = attrgetter("version")


class Stored(NamedTuple):
    """Entries as they come from the database: some rows, a packed hand, or both."""

    rows: str | None
    format: int | None
    packed: bytes | None

    def entries(self) -> list[Entry]:
        """In order, and neither upgraded nor worded. A damaged packed hand raises `Malformed`."""
        entries = list(map(Entry._make, orjson.loads(self.rows))) if self.rows else []
        if self.packed is not None:
            entries += log_format.unpack(self.format or 0, self.packed)
        return sorted(entries, key=_VERSION)

    def events(self) -> list[Event]:
        return read((entry.format, entry.events) for entry in self.entries())


def read(rows: Iterable[Row]) -> list[Event]:
    """Upgrades consecutive entries in place, restores their English text, and returns their events. A damaged entry
    raises `Malformed`.
    """
    try:
        upgraded = [event for format, events in rows for event in _upgraded(format, events)]
    except (LookupError, TypeError):
        raise Malformed("bad_event", "A stored event is damaged.") from None  # English: for the audit.
    return with_words(upgraded)


def _upgraded(format: int, events: list[Any]) -> list[Any]:
    """Brings one entry's events to the current format. Each new format adds a step at the end."""
    if format < 2:
        # Format 1 also stored titles and descriptions, but `with_words` replaces those.
        for event in events:
            if event["type"] == "host" and event.get("name") == "A player who has left":  # English: stored
                event["name"] = None
    return events


def command_name(stored: str) -> str:
    """Today's name for the command of a log entry or an incident, whichever release stored it."""
    return _RENAMED_IN_FORMAT_2.get(stored) or re.sub("(?<=.)(?=[A-Z])", "_", stored).lower()


def stored_hands(hands: Sequence[tuple[int, int]]) -> list[Stored]:
    """A hand is given by its table's id and its number. Hand 0 is what happened before the first deal."""
    with connection.cursor() as cursor:
        cursor.execute(_OF_HANDS, [[table_id for table_id, _ in hands], [number for _, number in hands]])
        return list(map(Stored._make, cursor.fetchall()))


def of_hands(hands: Sequence[tuple[int, int]]) -> Iterator[list[Event]]:
    """The events of each hand, from its deal until the next one."""
    each_hand = [stored.events() for stored in stored_hands(hands)]
    put_current_names((None, events) for events in each_hand)
    return iter(each_hand)


def of_table(table_id: int, last_hand: int) -> Iterator[Stored]:
    """Each hand from hand 0 on, still unread, so that the caller can go on past a damaged one."""
    numbers = range(last_hand + 1)
    for first in numbers[::_HANDS_AT_ONCE]:
        yield from stored_hands([(table_id, number) for number in numbers[first : first + _HANDS_AT_ONCE]])


def since(table_id: int, version: int, until: int, first_hand: int | None = None) -> tuple[list[Event], list[Event]]:
    """Returns the earlier events that say how the hand was dealt, and then all the events after `version`."""
    with connection.cursor() as cursor:
        cursor.execute(_SINCE, {"table": table_id, "hand": first_hand, "since": version, "until": until})
        found = sorted((entry for row in cursor.fetchall() for entry in Stored(*row).entries()), key=_VERSION)
    entries = _between(found, version, until)
    put_current_names((entry.player, entry.events) for entry in entries)
    return _split(entries, version)


def of_last_hands(tables: Sequence[StoredTable], most: int) -> list[tuple[list[Event], list[Event]]]:
    """What `since` gives for each table's latest hand and the one before it, but at most so many entries."""
    hands = iter(stored_hands([(each.id, each.state.hand_number - back) for each in tables for back in (1, 0)]))
    found = [
        _between(next(hands).entries() + next(hands).entries(), each.version - most, each.version) for each in tables
    ]
    put_current_names((entry.player, entry.events) for entries in found for entry in entries)
    return [_split(entries, each.version - most) for entries, each in zip(found, tables, strict=True)]


def _between(found: list[Entry], version: int, until: int) -> list[Entry]:
    """The entries after a version and the earlier ones that say how the hand was dealt, with their events read."""
    entries = [
        entry
        for entry in found
        if entry.version <= until
        and (entry.version > version or any(event["type"] in _DEALING for event in entry.events))
    ]
    read((entry.format, entry.events) for entry in entries)
    return entries


def _split(entries: list[Entry], version: int) -> tuple[list[Event], list[Event]]:
    earlier = [event for entry in entries if entry.version <= version for event in entry.events]
    return earlier, [event for entry in entries if entry.version > version for event in entry.events]


def of_entry(entry: ActionLog) -> list[Event]:
    return since(entry.table_id, entry.version - 1, entry.version)[1]


def public_types(entry: ActionLog | Entry) -> list[str]:
    """The types of the entry's events that everyone may see. Unlike `of_entry`, this makes no query."""
    return [event["type"] for event in seen_by(None, _upgraded(entry.format, entry.events))]


def host_acts(table_id: int, most: int) -> list[tuple[datetime, HostEvent]]:
    """Returns the hosts' acts with their times, latest first."""
    names = [
        *commands.by_name(commands.HostCommand),
        commands.PassHosting.name,
        commands.HandOver.name,
        *_HOST_COMMANDS_OF_FORMAT_1,
    ]
    entries = ActionLog.objects.filter(table=table_id, command__in=names, events__contains=[{"type": "host"}])
    rows = entries.order_by("-version").values_list("at", "player", "format", "events")[:most]
    acts = [
        (at, sender, [each for each in _upgraded(format, events) if each["type"] == "host"])
        for at, sender, format, events in rows
    ]
    put_current_names((sender, events) for _, sender, events in acts)
    return [(at, act) for at, _, events in acts for act in reversed(events)]


def count_acts(table_id: int, hand_number: int, player_id: int) -> int:
    """How many moves the player sent in a hand. Those that the dealer made for them are not among them."""
    entries = stored_hands([(table_id, hand_number)])[0].entries()
    return sum(entry.player == player_id and command_name(entry.command) == commands.Act.name for entry in entries)


def has_id(table_id: int, command: commands.Command, command_id: str) -> bool:
    """Whether the command's sender has used this id at the table. A packed move is found by the hand that it names."""
    if not command_id or not (by := getattr(command, "by", None)):
        return False
    if ActionLog.objects.filter(table=table_id, player=by.id, command_id=command_id).exists():
        return True
    if not isinstance(command, commands.Act):
        return False
    # The rows are read first, so a hand that is packed meanwhile is found here.
    packed = PackedHand.objects.filter(table=table_id, hand_number=command.hand).values_list("format", "entries")
    entries = (entry for format, stored in packed for entry in log_format.unpack(format, bytes(stored)))
    return any((entry.player, entry.command_id) == (int(by.id), command_id) for entry in entries)
