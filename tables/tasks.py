"""Celery's tasks. Each only means "look now", so one that is lost, late or doubled does no harm."""

from celery import shared_task, signals

from tables.actions import cleanup, statistics, timers
from tables.actions.tournaments import director
from tables.metrics import sharing


@signals.worker_ready.connect
def share_metrics(**_: object) -> None:
    sharing.start("worker")


@shared_task
def sweep() -> None:
    """Wake every table whose deadline has passed, each in a task of its own so that none waits for another."""
    for table_id in timers.claim_due_tables():
        wake.apply_async((table_id,), expires=10)
    for tournament_id in timers.claim_due_tournaments():
        run_clock.apply_async((tournament_id,), expires=10)


@shared_task
def wake(table_id: int) -> None:
    timers.wake(table_id)


@shared_task
def run_clock(tournament_id: int) -> None:
    director.look(tournament_id)


@shared_task
def count_hands() -> None:
    statistics.count_hands()


@shared_task
def clean_up() -> None:
    cleanup.clean_up()
