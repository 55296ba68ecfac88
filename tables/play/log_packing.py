"""Replacing an old hand's rows in the action log with one compressed row. `log` reads both alike.

A cursor moves through the hands in the order in which they ended. It starts at the first, so the same work brings the
hands of earlier releases up to date.
"""

import logging
import time
from datetime import timedelta
from itertools import takewhile

from django.db import connection, transaction
from django.db.models import Subquery
from django.db.models.functions import Coalesce

from engine.errors import Malformed
from engine.table import commands
from tables.models import Hand, PackedHand, PackingCursor
from tables.play import log, log_format
from tables.play.log_format import Entry
from tables.shared import clock
from tables.shared.copying import copy_rows

BATCH = 50
# The worker also runs the tables' timers, so a backlog of hands may take only part of its time.
BUDGET_SECONDS = 0.3
# By then every hand with an earlier serial has committed, and no client is catching up on this one.
DELAY = timedelta(minutes=5)

# Each row is looked up by itself, so that the planner never chooses to scan the log.
_DELETE = """
    DELETE FROM tables_actionlog WHERE id = ANY(ARRAY(
        SELECT (SELECT id FROM tables_actionlog WHERE table_id = entry.table_id AND version = entry.version)
        FROM unnest(%s::bigint[], %s::bigint[]) entry (table_id, version)
    ))
"""

logger = logging.getLogger(__name__)


def pack_hands() -> None:
    """Packs for a short while. It is safe to run at any time, and in several workers at once."""
    stop_at = time.monotonic() + BUDGET_SECONDS
    while pack_batch() == BATCH and time.monotonic() < stop_at:
        pass


def pack_batch(*, wait: bool = False) -> int:
    """Returns how many hands the cursor has passed. Without `wait`, that is none while another process is packing."""
    if not _old_hands():
        return 0
    PackingCursor.objects.get_or_create()
    with transaction.atomic():
        cursor = PackingCursor.objects.select_for_update(skip_locked=not wait).first()
        if cursor is None or not (hands := _old_hands()):
            return 0
        # A hand gets entries until the next one is dealt, so it is the one before that is certainly complete.
        _pack([(hand.table_id, hand.number - 1) for hand in hands if hand.number > 1 and not hand.is_imported])
        cursor.serial = hands[-1].serial or 0
        cursor.save()
    return len(hands)


def _old_hands() -> list[Hand]:
    """The next hands after the cursor, up to the first that ended lately. One from the future does not hold up the
    rest, since the clock may have been set back.
    """
    now, passed = clock.as_datetime(clock.now()), Coalesce(Subquery(PackingCursor.objects.values("serial")), 0)
    hands = Hand.objects.filter(serial__gt=passed).only("table", "number", "ended_at", "audience", "serial")
    return list(takewhile(lambda hand: abs(now - (hand.ended_at or now)) >= DELAY, hands.order_by("serial")[:BATCH]))


def _pack(hands: list[tuple[int, int]]) -> None:
    rows, tables, versions = [], [], []
    for (table_id, number), stored in zip(hands, log.stored_hands(hands), strict=True):
        try:
            entries = [] if stored.packed else [entry for entry in stored.entries() if not _stays_a_row(entry)]
            if not entries:
                continue
            packed = log_format.pack(entries)
            if log_format.unpack(log_format.FORMAT, packed) != entries:
                raise Malformed("bad_event", "It would not unpack to the same entries.")  # English: logged.
        except Exception as fault:
            # Only the exception's type is logged, because its text might quote a card.
            logger.error("Hand %s of table %s is left unpacked: %s.", number, table_id, type(fault).__name__)
            continue
        place = {"table_id": table_id, "hand_number": number, "first_version": entries[0].version}
        rows.append(PackedHand(**place, format=log_format.FORMAT, entries=packed))
        tables += [table_id] * len(entries)
        versions += [entry.version for entry in entries]
    copy_rows(rows)
    with connection.cursor() as cursor:
        cursor.execute(_DELETE, [tables, versions])


def _stays_a_row(entry: Entry) -> bool:
    """Hosts' acts and used ids are looked up without a hand's number. Only a move names its hand."""
    has_id = bool(entry.command_id) and log.command_name(entry.command) != commands.Act.name
    return has_id or any(event["type"] == "host" for event in entry.events)
