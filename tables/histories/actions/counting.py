"""Counting finished hands into statistics. A hand's commit only queues it, and a worker does the rest."""

import logging
import time

from django.db import transaction
from django.db.models import F

from engine.events import Event
from tables.histories.queries.results import results_of, with_events
from tables.models import Hand, Participant, Result, UncountedHand, UncountedSeat
from tables.shared.copying import copy_rows

BATCH = 100
# The worker also runs the tables' timers, so a backlog of hands may take only part of its time.
BUDGET_SECONDS = 0.5

Seats = dict[int, list[int]]  # By player: their seat, starting stack and net.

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
    hand_ids = list(claimed.values_list("pk", flat=True))
    seats, done, rows = _seats(hand_ids), [], []
    for hand, events in with_events(hand_ids):
        rows += _results(hand, events, seats[hand.pk])
        done.append(hand.pk)
        if time.monotonic() > stop_at:
            break
    if done:
        copy_rows(rows)
        UncountedSeat.objects.filter(hand__in={row.hand_id for row in rows}).delete()
        UncountedHand.objects.filter(pk__in=done).delete()
    return bool(done)


@transaction.atomic
def _recount_batch() -> bool:
    """Counts one batch of old rows again, the latest first. Their luck is kept, because it is slow to work out."""
    claimed = Result.objects.select_for_update(skip_locked=True).filter(at=None).order_by("-hand")[:BATCH]
    old = {(row.player_id, row.hand_id): row for row in claimed}
    if not old:
        return False
    hand_ids, keys = [hand for _player, hand in old], [row.pk for row in old.values()]
    hands, seats = {}, _seats(hand_ids)
    for hand, events in with_events(hand_ids):
        hands[hand.pk] = hand
        for row in _results(hand, events, seats[hand.pk], with_luck=False):
            if earlier := old.get((row.player_id, hand.pk)):
                row.luck, old[row.player_id, hand.pk] = earlier.luck, row
    for row in old.values():  # A hand that can no longer be counted keeps the figures that it had.
        row.at = hands[row.hand_id].ended_at
    Result.objects.filter(pk__in=keys).delete()
    copy_rows(list(old.values()))
    return True


def _seats(hand_ids: list[int]) -> dict[int, Seats]:
    seats: dict[int, Seats] = {hand: {} for hand in hand_ids}
    columns = ("hand", "player", "seat", "starting_stack", F("finishing_stack") - F("starting_stack"))
    for hand, player, *seat in Participant.objects.filter(hand__in=hand_ids).values_list(*columns):
        seats[hand][player] = seat
    return seats


def _results(hand: Hand, events: list[Event], seats: Seats, *, with_luck: bool = True) -> list[Result]:
    """A hand that cannot be counted is logged and skipped, so that it does not block the queue. It keeps its seats."""
    try:
        rows = results_of(hand, events, with_luck=with_luck)
        if {row.player_id for row in rows} != seats.keys():
            raise LookupError("The hand's events and its seats name different players.")
        for row in rows:  # The rows replace the seats, so they say exactly what the seats did.
            row.seat, row.starting_stack, row.net = seats[row.player_id]
    except Exception as fault:
        # Only the exception's type is logged, because its text might quote a card.
        log.error("Hand %s is left out of the statistics: %s.", hand.pk, type(fault).__name__)
        return []
    return rows
