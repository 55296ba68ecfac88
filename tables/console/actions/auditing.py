"""Running the audit, and keeping what it found."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from engine.errors import Illegal
from tables.console.queries.audit import differences
from tables.console.queries.audit_runs import is_running, lock_name
from tables.models import Account, AuditRun, Hand, Table
from tables.shared.transactions import advisory_lock

FINDINGS_KEPT = 100
LOWEST_PRIORITY = 19


def carry_out(run: AuditRun, report: Callable[[str], None]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        advisory_lock(lock_name(run))
        for difference in differences():
            report(difference)
            run.differences += 1
            if len(run.findings) < FINDINGS_KEPT:
                run.findings.append(difference)
        run.covered = ", ".join(
            f"{model._meta.verbose_name_plural} {model.objects.count():,}" for model in (Table, Hand, Account)
        )
    run.finished_at = timezone.now()
    run.save()


@transaction.atomic
def start() -> AuditRun:
    """Runs the audit in its own process. In a thread of the web process or the worker, it would slow every table."""
    advisory_lock("audits")
    if any(map(is_running, AuditRun.objects.filter(finished_at=None))):
        raise Illegal("busy", "An audit is running already.")
    run = AuditRun.objects.create()
    transaction.on_commit(lambda: _launch(run))
    return run


def _launch(run: AuditRun) -> None:
    command = [sys.executable, "-m", "django", "audit", "--run", str(run.pk)]
    process = subprocess.Popen(command, cwd=settings.BASE_DIR, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    threading.Thread(target=process.wait, name="audit", daemon=True).start()
