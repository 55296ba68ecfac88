"""Loading a table's state, and the columns that are derived from it."""

from contextlib import nullcontext, suppress
from typing import Any, NamedTuple

import orjson
from django.db import connection

from engine import codec
from engine import table as engine
from engine.errors import Malformed
from tables.access.tables import insiders, watchers
from tables.models import Table
from tables.shared import topics

_LOAD = """
    SELECT id, kind, tournament_id, key, version, xmin::text, is_halted, snapshot
    FROM tables_table WHERE id = ANY(%s::bigint[])
"""
_STATUSES = "SELECT id, version, is_halted, due_at FROM tables_table WHERE id = ANY(%s::bigint[])"


class StoredTable(NamedTuple):
    id: int
    kind: str
    tournament: int | None
    key: str
    version: int
    stamp: str  # This changes with every write to the row, even one that bypasses the write path.
    is_halted: bool
    state: engine.TableState


class TableStatus(NamedTuple):
    version: int
    is_halted: bool
    due_at: int | None


def load(table_id: int) -> StoredTable:
    if stored := load_all([table_id]).get(table_id):
        return stored
    raise Table.DoesNotExist


def load_all(table_ids: list[int], *, skip_damaged: bool = False) -> dict[int, StoredTable]:
    """Loads tables with plain SQL, because the ORM's work would be much of an action's cost."""
    if not table_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [table_ids])
        rows = cursor.fetchall()
    loaded = {}
    for *columns, snapshot in rows:
        with suppress(Malformed) if skip_damaged else nullcontext():
            loaded[columns[0]] = StoredTable._make((*columns, state_of(snapshot)))
    return loaded


def snapshot_of(state: engine.TableState) -> bytes:
    return orjson.dumps(codec.dump(state))


def state_of(snapshot: str | bytes) -> engine.TableState:
    return codec.load(engine.TableState, orjson.loads(snapshot))


def statuses(table_ids: list[int]) -> dict[int, TableStatus]:
    with connection.cursor() as cursor:
        cursor.execute(_STATUSES, ["{" + ",".join(map(str, table_ids)) + "}"])
        return {pk: TableStatus(*status) for pk, *status in cursor.fetchall()}


def summary(state: engine.TableState) -> dict[str, Any]:
    settings = state.settings
    is_bot = [seat.bot for _, seat in state.occupied()]
    return {
        "game": state.game,
        "games": settings.games,
        "dealers_choice": settings.dealers_choice,
        "small_blind": settings.small_blind,
        "big_blind": settings.big_blind,
        "decimals": settings.decimals,
        "seats": settings.seats,
        "people": is_bot.count(False),
        "bots": is_bot.count(True),
        "waiting": len(state.waiting),
        "hands": state.hand_number,
        "paused": state.paused,
    }


def derived_columns(state: engine.TableState) -> dict[str, Any]:
    """What lists and access checks read, so that they need not load the snapshot."""
    return {
        "summary": summary(state),
        "insiders": insiders(state),
        "watchers": watchers(state),
        "shut_out": list(map(int, state.shut_out)),
        "muted": list(map(int, state.muted)),
    }


def store_table(state: engine.TableState, **fields: object) -> Table:
    table = Table.objects.create(snapshot=codec.dump(state), **derived_columns(state), **fields)
    topics.changed(*([topics.PUBLIC_GAMES] if table.is_public else map(topics.games_of, table.insiders)))
    return table
