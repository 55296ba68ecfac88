"""Prepared statements, for the few that run at every commit. Planning one costs as much as several actions do."""

import time
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db import connection

# A plan that was made for a nearly empty table goes on reading all of it, however it grows. So none is kept for long.
PLAN_SECONDS = 3

_planned_at: WeakKeyDictionary[psycopg.Connection, float] = WeakKeyDictionary()


def execute_prepared(statement: str, values: Any) -> list[Any]:
    """Returns the rows, if any. It takes one statement, and unlike Django's cursors sends the values apart from it."""
    database: Any = connection
    database.ensure_connection()
    driver, now = database.connection, time.monotonic()
    with database.wrap_database_errors:
        if now > _planned_at.get(driver, -PLAN_SECONDS) + PLAN_SECONDS:
            driver.execute("SET plan_cache_mode = force_generic_plan; DISCARD PLANS")
            driver.prepare_threshold, _planned_at[driver] = 0, now
        wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
        with wrap(psycopg.Cursor(driver)) as cursor:
            cursor.execute(statement, values)
            return list(cursor.fetchall()) if cursor.rownumber is not None else []
