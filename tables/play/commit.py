"""Storing changes to tables: snapshot, log entry, hand records and transfers, together or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import orjson
from django.db import OperationalError, transaction
from django.utils.functional import cached_property
from psycopg.errors import LockNotAvailable

from engine import codec
from engine import table as engine
from engine.events import Event
from engine.table import clocks, commands
from engine.table.audit import CHIP_FLOWS
from engine.wording import without_words
from tables.models import Table
from tables.models.tables import new_key
from tables.play import hand_records, table_transfers, uptime
from tables.play.snapshots import StoredTable, derived_columns, snapshot_of
from tables.shared import broadcast, clock, disk
from tables.shared.prepared import execute_prepared

# The timeout keeps a stuck transaction elsewhere from blocking the threads that all tables share.
LOCK_TIMEOUT = "3s"
SHARED_LOCK_TIMEOUT = "50ms"

# Most actions need only this one round trip. It is written by hand because the ORM's work would be most of their cost.
_SWAP_AND_LOG = f"""
    WITH swapped AS (
        UPDATE tables_table t
        SET version = t.version + 1, snapshot = c.snapshot, due_at = c.due_at, summary = c.summary,
            insiders = c.insiders, seated = c.seated, hold = c.hold, is_closed = c.is_closed,
            shut_out = c.shut_out, muted = c.muted, watchers = c.watchers
        FROM ROWS FROM (
            json_to_recordset(%(changes)s::json) AS (
                id bigint, version bigint, stamp xid, due_at bigint, summary jsonb, insiders bigint[],
                seated int, hold text, is_closed bool, shut_out bigint[], muted bigint[], watchers bigint[],
                hand int, player bigint, command text, command_id text, events jsonb, at timestamptz
            ),
            string_to_table(%(snapshots)s, chr(10))
        ) c (
            id, version, stamp, due_at, summary, insiders, seated, hold, is_closed, shut_out, muted, watchers,
            hand, player, command, command_id, events, at, snapshot
        )
        WHERE (SELECT set_config('lock_timeout', %(lock_timeout)s, true)) IS NOT NULL
            AND t.id = ANY(%(ids)s::bigint[]) AND t.id = c.id AND t.version = c.version AND t.xmin = c.stamp
            AND NOT t.is_halted AND (
                SELECT true FROM tables_actionlog
                WHERE table_id = c.id AND player_id = c.player AND command_id = c.command_id AND command_id <> ''
            ) IS NULL
        RETURNING t.id, t.version, t.xmin::text AS stamp, c.hand, c.player, c.command, c.command_id, c.events, c.at
    ), logged AS (
        INSERT INTO tables_actionlog (
            table_id, version, hand_number, player_id, command, command_id, format, events, at
        )
        SELECT id, version, hand, player, command, command_id, {codec.FORMAT}, events, at FROM swapped
    )
    SELECT id, stamp FROM swapped
"""


class Conflict(Exception):
    """Somebody else changed the table first, or the command's id has been used."""


@dataclass(frozen=True)
class Change:
    before: StoredTable
    state: engine.TableState
    events: list[Event]
    command: commands.Command
    command_id: str
    now: int

    @cached_property
    def snapshot(self) -> bytes:
        return snapshot_of(self.state)

    @property
    def replaces_link(self) -> bool:
        return any(event["type"] == "host" and event["act"] == "replace_link" for event in self.events)

    @property
    def needs_own_transaction(self) -> bool:
        """A change that moves chips or replaces the link is committed alone. Its accounts may be locked, or may refuse
        the transfer.
        """
        return self.replaces_link or any(each["type"] in CHIP_FLOWS for each in self.events)


def commit(change: Change) -> StoredTable:
    with _noting_failure(), transaction.atomic() if change.needs_own_transaction else nullcontext():
        # The table is written first, because tables are always locked before accounts.
        after = _store([change], LOCK_TIMEOUT).get(change.before.id)
        if after is None:
            raise Conflict
        table_transfers.record(after, change.events, clock.as_datetime(change.now))
        return _replace_key(after) if change.replaces_link else after


def commit_together(changes: Sequence[Change]) -> dict[int, StoredTable]:
    """Commits at most one change for each table. A change that conflicts is left out. If any table stays locked,
    nothing is committed.
    """
    try:
        with _noting_failure():
            return _store(changes, SHARED_LOCK_TIMEOUT) if changes else {}
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            return {}
        raise


@contextmanager
def _noting_failure() -> Iterator[None]:
    """Records a failed write as an outage. A database with a full disk can still answer the sweep, so players would
    otherwise be timed out.
    """
    try:
        yield
    except OperationalError as error:
        if not isinstance(error.__cause__, LockNotAvailable):
            uptime.note_break(clock.now())
            disk.note_failure(error)
            broadcast.note_missed()  # Perhaps only the reply was lost.
        raise


def _store(changes: Sequence[Change], lock_timeout: str) -> dict[int, StoredTable]:
    values: dict[str, Any] = {
        "lock_timeout": lock_timeout,
        "changes": orjson.dumps([_row(change) for change in changes]).decode(),
        "ids": "{" + ",".join(str(change.before.id) for change in changes) + "}",
        "snapshots": b"\n".join([change.snapshot for change in changes]).decode(),
    }
    has_records = any(event["type"] in hand_records.EVENTS for change in changes for event in change.events)
    with transaction.atomic(savepoint=False) if has_records else nullcontext():
        stamps = dict(execute_prepared(_SWAP_AND_LOG, values))
        done = [
            (
                each.before._replace(version=each.before.version + 1, stamp=stamp, state=each.state),
                each.events,
                each.now,
            )
            for each in changes
            if (stamp := stamps.get(each.before.id))
        ]
        if has_records:
            hand_records.record(done)
        return {after.id: after for after, _, _ in done}


def _row(change: Change) -> dict[str, Any]:
    state = change.state
    by = getattr(change.command, "by", None)
    return {
        "id": change.before.id,
        "version": change.before.version,
        "stamp": change.before.stamp,
        "due_at": clocks.deadline(state),
        **derived_columns(state),
        "seated": len(state.seats) - len(state.free_seats()),
        "hold": state.hold or "",
        "is_closed": state.closed,
        "hand": state.hand_number,
        "player": by and int(by.id),
        "command": change.command.name,
        "command_id": change.command_id,
        "events": without_words(change.events),
        "at": clock.as_datetime(change.now),
    }


def _replace_key(stored: StoredTable) -> StoredTable:
    row = Table.objects.only("key", "former_keys").get(pk=stored.id)
    row.former_keys, row.key = [*row.former_keys, row.key], new_key()
    row.save(update_fields=["key", "former_keys"])
    return stored._replace(key=row.key)
