"""Reviewing finished hands. A page only queues the hands that its player asks about, and a worker does the rest."""

import logging
import time
from collections.abc import Collection

from django.db import connection, transaction

from engine.events import Event
from engine.review import HandReview, review
from tables.histories.queries.results import with_events
from tables.models import Hand, Player, Review
from tables.models.hands import CLUB
from tables.play.log import count_acts

BATCH = 25
# The worker also runs the tables' timers, so reviews may take only part of its time.
BUDGET_SECONDS = 0.4

# An imported hand is queued only once it has the player's cards, which a later file may bring. The lock makes a merge
# or a deletion wait, so that it finds the new rows.
_QUEUE = f"""
    INSERT INTO tables_review (player_id, hand_id, imported_cards_id)
    SELECT player_id, hand_id, cards.id FROM tables_result result
        LEFT JOIN tables_importedcards cards USING (player_id, hand_id)
    WHERE player_id = %s AND hand_id = ANY(%s) AND (cards.id IS NOT NULL OR NOT starts_with(audience, '{CLUB}'))
    ORDER BY hand_id FOR KEY SHARE OF result SKIP LOCKED
    ON CONFLICT DO NOTHING
"""

log = logging.getLogger(__name__)


def ask_for_reviews(player: Player, hand_ids: Collection[int]) -> int:
    """Returns how many hands were queued. Only a finished hand has a result, so no other can be."""
    if not hand_ids:
        return 0
    with connection.cursor() as cursor:
        cursor.execute(_QUEUE, [player.pk, list(hand_ids)])
        return int(cursor.rowcount)


def review_hands() -> None:
    """Reviews the queued hands. It is safe to run at any time, and in several workers at once."""
    stop_at = time.monotonic() + BUDGET_SECONDS
    while Review.objects.filter(judged__isnull=True).exists() and _review_batch(stop_at):
        pass


def forget_reviews(player: Player, _former_name: str) -> None:
    Review.objects.filter(player=player).delete()


@transaction.atomic
def _review_batch(stop_at: float) -> bool:
    """Returns whether to go on. The latest hands come first, so tonight's session never waits behind old hands."""
    rows = list(
        Review.objects.select_for_update(skip_locked=True).filter(judged__isnull=True).order_by("-hand")[:BATCH]
    )
    hands = {hand.pk: (hand, events) for hand, events in with_events([row.hand_id for row in rows])}
    for row in rows:
        row.judged = _judged(row.player_id, *hands[row.hand_id])
        row.save(update_fields=["judged"])
        if time.monotonic() > stop_at:
            return False
    return bool(rows)


def _judged(player_id: int, hand: Hand, events: list[Event]) -> HandReview:
    """A hand that cannot be reviewed is logged and left empty, so that it does not block the queue."""
    acts = None if hand.is_imported else count_acts(hand.table_id, hand.number, player_id)
    try:
        return review(events, str(player_id), acts=acts)
    except Exception as fault:
        # Only the exception's type is logged, because its text might quote a card.
        log.error("Hand %s is left out of a review: %s.", hand.pk, type(fault).__name__)
        return HandReview(decisions=0, chances=[], lapses=[])
