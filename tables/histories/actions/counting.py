"""Counting finished hands into statistics. A hand's commit only queues it, and a worker does the rest."""

import logging
import time

from django.db import transaction

from engine.events import Event
from tables.histories.queries.results import results_of, with_events
from tables.models import Hand, Result, UncountedHand
from tables.shared.copying import copy_rows

BATCH = 100
# The worker also runs the tables' timers, so a backlog of hands may take only part of its time.
BUDGET_SECONDS = 0.5

log = logging.getLogger(__name__)


def count_hands() -> None:
    """Counts the queued hands, and then those of an earlier release. Several workers may do so at once."""
    stop_at = time.monotonic() + BUDGET_SECONDS
    while (_count_batch(stop_at) or _recount_batch()) and time.monotonic() < stop_at:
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


@transaction.atomic
def _recount_batch() -> bool:
    """Counts one batch of old rows again, the latest first. Their luck is kept, because it is slow to work out."""
    claimed = Result.objects.select_for_update(skip_locked=True).filter(at=None).order_by("-hand")[:BATCH]
    old = {(row.player_id, row.hand_id): row for row in claimed}
    if not old:
        return False
    hands = {}
    for hand, events in with_events([hand for _player, hand in old]):
        hands[hand.pk] = hand
        for row in _results(hand, events, with_luck=False):
            if earlier := old.get((row.player_id, hand.pk)):
                row.luck, old[row.player_id, hand.pk] = earlier.luck, row
    for row in old.values():  # A hand that can no longer be counted keeps the figures that it had.
        hand = hands[row.hand_id]
        row.at, row.serial, row.audience = hand.ended_at, hand.serial, hand.audience
    Result.objects.filter(pk__in=list(old)).delete()
    copy_rows(list(old.values()))
    return True


def _results(hand: Hand, events: list[Event], *, with_luck: bool = True) -> list[Result]:
    """A hand that cannot be counted is logged and skipped, so that it does not block the queue."""
    try:
        return results_of(hand, events, with_luck=with_luck)
    except Exception as fault:
        # Only the exception's type is logged, because its text might quote a card.
        log.error("Hand %s is left out of the statistics: %s.", hand.pk, type(fault).__name__)
        return []
