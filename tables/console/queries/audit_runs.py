from datetime import timedelta

from django.db import connection
from django.utils import timezone

from tables.models import AuditRun

TIME_TO_START = timedelta(minutes=1)


def lock_name(run: AuditRun) -> str:
    """Names the lock that an audit holds while it runs. A free lock shows that its process has ended or was killed."""
    return f"audit {run.pk}"


def is_running(run: AuditRun) -> bool:
    if run.finished_at or timezone.now() - run.started_at < TIME_TO_START:
        return run.finished_at is None
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(hashtext(%s))", [lock_name(run)])
        return not cursor.fetchone()[0]


def outcome(run: AuditRun) -> str:
    if run.finished_at is None:
        return "Running" if is_running(run) else "Interrupted"
    return {0: "No differences", 1: "1 difference"}.get(run.differences, f"{run.differences:,} differences")
