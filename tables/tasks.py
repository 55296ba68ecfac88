"""Celery's tasks. Each one checks what is due and does it, so a task that is lost, late or repeated does no harm."""

from celery import shared_task, signals
from django.db import OperationalError

from tables.clubs.actions import delivery, due_dates, online
from tables.clubs.actions.imports import worker
from tables.console.actions import cleanup
from tables.histories.actions import counting
from tables.play import log_packing, notifications, timers
from tables.shared import broadcast
from tables.shared.metrics import sharing
from tables.study.actions import reviews
from tables.tournaments.actions import director

TOGETHER = 50


@signals.worker_ready.connect
def share_metrics(**_: object) -> None:
    sharing.start("worker")


@signals.task_failure.connect
def note_missed_broadcasts(exception: Exception, **_: object) -> None:
    """The task may have committed a transaction, and lost only the reply."""
    if isinstance(exception, OperationalError):
        broadcast.note_missed()


@shared_task
def sweep() -> None:
    """Wakes every table whose deadline has passed. Sending a task costs more than a deal, so the first batch is woken
    here.
    """
    due = timers.claim_due_tables()
    for start in range(TOGETHER, len(due), TOGETHER):
        wake_together.apply_async((due[start : start + TOGETHER],), expires=10)
    for tournament_id in timers.claim_due_tournaments():
        run_clock.apply_async((tournament_id,), expires=10)
    wake_together(due[:TOGETHER])


@shared_task
def wake_together(table_ids: list[int]) -> None:
    """Wakes a batch of tables. Slow work, such as odds or a director's visit, gets a task of its own."""
    for table_id in timers.wake_together(table_ids):
        wake.apply_async((table_id,), expires=10)


@shared_task
def wake(table_id: int) -> None:
    timers.wake(table_id)


@shared_task
def run_clock(tournament_id: int) -> None:
    director.run_due(tournament_id)


@shared_task
def notify() -> None:
    notifications.notify_absent_players()


@shared_task
def count_hands() -> None:
    """Reviews and packing share this task, so that each costs an idle site one query and no message."""
    counting.count_hands()
    reviews.review_hands()
    log_packing.pack_hands()


@shared_task
def record_club_nights() -> None:
    online.record_ended_nights()


@shared_task
def run_club_calendars() -> None:
    due_dates.run_due_dates()
    delivery.send_waiting_messages()


@shared_task
def run_imports() -> None:
    worker.run_imports()


@shared_task
def clean_up() -> None:
    cleanup.clean_up()
