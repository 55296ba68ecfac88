"""Counting finished hands into statistics. A hand's commit only queues it, and a worker does the rest."""

import logging
import time

from django.db import transaction

from engine.events import Event
from tables.histories.queries.statistics import results_of, with_events
from tables.models import Hand, Result, UncountedHand
from tables.shared.copying import copy_rows

BATCH = 100
# The worker also runs the tables' timers, so a backlog of hands may take only part of its time.
BUDGET_SECONDS = 0.5

log = logging.getLogger(__name__)


def count_hands() -> None:
    """Counts the queued hands. It is safe to run at any time, and in several workers at once."""
    stop_at = time.monotonic() + BUDGET_SECONDS
    while _count_batch(stop_at) and time.monotonic() < stop_at:
        pass


@transaction.atomic
def _count_batch(stop_at: float) -> bool:
    """Counts one batch of hands, and returns whether there were any."""
    claimed = UncountedHand.objects.select_for_update(skip_locked=True).order_by("pk")[:BATCH]
    done, rows = [], []
    for hand, events in with_events(list(claimed.values_list("pk", flat=True))):
        rows += _results(hand, events)
        done.append(hand.pk)
        if time.monotonic() > stop_at:
            break
    if done:
        copy_rows(rows)
        UncountedHand.objects.filter(pk__in=done).delete()
    return bool(done)


def _results(hand: Hand, events: list[Event]) -> list[Result]:
    """A hand that cannot be counted is logged and skipped, so that it does not block the queue."""
    try:
        return results_of(hand, events, with_luck=True)
    except Exception as fault:
        # Only the exception's type is logged, because its text might quote a card.
        log.error("Hand %s is left out of the statistics: %s.", hand.pk, type(fault).__name__)
        return []
