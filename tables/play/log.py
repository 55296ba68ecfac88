"""The one reader of the action log. It upgrades each entry by its format and puts the English back into the events.

Events come out as the reducers made them, so they hold every card. Show them only through `seen_by`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

import orjson
from django.db import connection

from engine.events import Event, HostEvent, seen_by
from engine.table import commands
from engine.wording import with_words
from tables.models import ActionLog
from tables.play.current_names import put_current_names

# An entry's format and its events, as they are stored.
Row = Sequence[Any]

# Format 1 stored a command's Python class name. All but these turn into today's name by a change of case.
_RENAMED_IN_FORMAT_2 = {"Choose": "choose_game", "Excuse": "stop_waiting", "Dismiss": "close_table"}
_HOST_COMMANDS_OF_FORMAT_1 = (
    *("Approve", "Decline", "Pause", "Resume", "Remove", "ForceSitOut", "CorrectStack", "Configure", "AddBot"),
    *("SetHost", "CallBombPot", "ReplaceLink", "EndGame"),
)

# This returns one row of text for each hand. Having the driver parse a row for each entry would be most of an export's
# work.
_OF_HANDS = """
    SELECT (
        SELECT '[' || coalesce(string_agg('[' || format || ',' || events::text || ']', ',' ORDER BY version), '') || ']'
        FROM tables_actionlog WHERE table_id = hand.table_id AND hand_number = hand.number
    )
    FROM unnest(%s::bigint[], %s::integer[]) WITH ORDINALITY hand (table_id, number, place)
    ORDER BY place
"""
_SINCE = """
    SELECT version, player_id, format, events::text FROM tables_actionlog
    WHERE table_id = %(table)s AND version + 0 <= %(until)s AND hand_number >= coalesce(%(hand)s, (
        SELECT hand_number FROM tables_actionlog WHERE table_id = %(table)s AND version = %(since)s + 1
    )) AND (version > %(since)s OR events @> '[{"type": "hand_start"}]' OR events @> '[{"type": "redealt"}]')
    ORDER BY version + 0  -- The sums keep it off the index by version, which would be read from the table's first day.
"""


def read(rows: Iterable[Row]) -> list[Event]:
    """Upgrades consecutive entries in place, restores their English text, and returns their events. A damaged entry
    raises `Malformed`.
    """
    return with_words([event for format, events in rows for event in _upgraded(format, events)])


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


def of_hands(hands: Sequence[tuple[int, int]]) -> Iterator[list[Event]]:
    """The events of each hand, from its deal until the next one. A hand is given by its table's id and its number."""
    with connection.cursor() as cursor:
        cursor.execute(_OF_HANDS, [[table_id for table_id, _ in hands], [number for _, number in hands]])
        texts = cursor.fetchall()
    each_hand = [read(orjson.loads(text)) for (text,) in texts]
    put_current_names((None, events) for events in each_hand)
    return iter(each_hand)


def rows_by_hand(table_id: int) -> Iterator[tuple[int, list[Row]]]:
    """The number of each hand of a table, with its rows for `read`, so that the caller can go on past a damaged one."""
    entries = ActionLog.objects.filter(table=table_id, hand_number__gt=0).order_by("version")
    for number, rows in groupby(entries.values_list("hand_number", "format", "events").iterator(), lambda row: row[0]):
        yield number, [row[1:] for row in rows]


def since(table_id: int, version: int, until: int, first_hand: int | None = None) -> tuple[list[Event], list[Event]]:
    """Returns the earlier events that say how the hand was dealt, and then all the events after `version`."""
    with connection.cursor() as cursor:
        cursor.execute(_SINCE, {"table": table_id, "hand": first_hand, "since": version, "until": until})
        rows = cursor.fetchall()
    entries = [(at, sender, _upgraded(format, orjson.loads(text))) for at, sender, format, text in rows]
    events = with_words([event for _, _, entry in entries for event in entry])
    put_current_names((sender, entry) for _, sender, entry in entries)
    earlier = sum(len(entry) for at, _, entry in entries if at <= version)
    return events[:earlier], events[earlier:]


def of_entry(entry: ActionLog) -> list[Event]:
    return since(entry.table_id, entry.version - 1, entry.version)[1]


def public_types(entry: ActionLog) -> list[str]:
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
    entries = ActionLog.objects.filter(table=table_id, hand_number=hand_number, player=player_id)
    return sum(command_name(name) == commands.Act.name for name in entries.values_list("command", flat=True))
