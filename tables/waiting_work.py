"""Which periodic tasks have anything to do. Sending a task costs ten times as much as asking.

A condition may be true when there is no work. One that is false when there is delays the work by up to a minute.
"""

from collections.abc import Sequence

import psycopg
from django.utils import timezone

from tables.play import log_packing
from tables.shared import clock

LOOK_AHEAD_MS = 4_000  # Longer than an idle beat waits.

_TABLE_HAS_DEADLINE = "EXISTS (SELECT FROM tables_table WHERE NOT is_closed AND due_at IS NOT NULL)"
_CONDITIONS = {
    # Not only when one is due, because a gap between sweeps counts as an outage for every clock that is running.
    "tables.tasks.sweep": f"{_TABLE_HAS_DEADLINE} OR (SELECT min(due_at) FROM tables_tournament) <= %(soon)s",
    "tables.tasks.notify": f"EXISTS (SELECT FROM tables_pushsubscription) AND {_TABLE_HAS_DEADLINE}",
    "tables.tasks.count_hands": """
        EXISTS (SELECT FROM tables_uncountedhand)
        OR (SELECT max(hand_id) FROM tables_result WHERE at IS NULL) IS NOT NULL
        OR (SELECT max(hand_id) FROM tables_review WHERE judged IS NULL) IS NOT NULL
        OR (
            SELECT ended_at FROM tables_hand WHERE serial > coalesce((SELECT max(serial) FROM tables_packingcursor), 0)
            ORDER BY serial LIMIT 1
        ) <= %(packed_until)s
    """,
    "tables.tasks.record_club_nights": """
        EXISTS (
            SELECT FROM tables_clubnight night WHERE NOT is_final AND (
                (SELECT is_closed FROM tables_table WHERE id = night.table_id)
                OR (SELECT ended_at FROM tables_tournament WHERE id = night.tournament_id) IS NOT NULL
            )
        )
    """,
    "tables.tasks.run_club_calendars": """
        (SELECT min(due_at) FROM tables_schedulednight) <= %(moment)s OR EXISTS (SELECT FROM tables_clubmessage)
    """,
    "tables.tasks.run_imports": "EXISTS (SELECT FROM tables_import WHERE stage IN ('reading', 'saving'))",
}


def tasks_with_work(database: psycopg.Connection, tasks: Sequence[str]) -> list[str]:
    """Those of the tasks that have work, in one query. A task with no condition always has."""
    now = clock.now()
    query = "SELECT " + ", ".join(_CONDITIONS.get(task, "true") for task in tasks)
    values = {
        "soon": now + LOOK_AHEAD_MS,
        "moment": timezone.now(),
        "packed_until": clock.as_datetime(now) - log_packing.DELAY,
    }
    with psycopg.Cursor(database) as cursor:  # Django's kind of cursor cannot prepare a statement.
        (answers,) = cursor.execute(query, values, prepare=True)
    return [task for task, has_work in zip(tasks, answers, strict=True) if has_work]
