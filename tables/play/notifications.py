"""Telling players who are not looking that it is their turn, that a game is starting, or that a seat is theirs.

The worker finds these in the tables' stored state once a second, so an action's commit does nothing for them.
"""

from collections.abc import Iterator
from concurrent.futures import Future
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from engine.table import TableState
from tables.models import Hand, Table
from tables.play import presence
from tables.play.presence import Occasion
from tables.play.snapshots import load_all
from tables.push import sending
from tables.push.sending import Notification
from tables.push.subscriptions import subscribers
from tables.shared import clock

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A cash game is starting if it deals after at least this long without a hand.
WAITED = timedelta(seconds=30)
# A start is news for this long.
START_SECONDS = 120


def notify_absent_players() -> list[Future[None]]:
    if not (subscribed := subscribers()):
        return []
    latest_hand = Hand.objects.filter(table=OuterRef("pk")).order_by("-number")
    tables = (
        Table.objects.filter(is_closed=False, due_at__isnull=False, is_halted=False, insiders__overlap=list(subscribed))
        .select_related("tournament")
        .only("name", "key", "insiders", "tournament__name", "tournament__started_at")
        .annotate(dealt_at=Subquery(latest_hand.values("started_at")[:1]))
        .in_bulk()
    )
    due: dict[Occasion, Notification] = {}
    for stored in load_all(list(tables), skip_damaged=True).values():
        table = tables[stored.id]
        game = table.tournament or table
        for player, occasion, title, seconds in _news(table, stored.state):
            if int(player) in subscribed and int(player) in table.insiders:
                notification = Notification(
                    int(player), title, game.name, table.get_absolute_url(), f"table {table.pk}", seconds
                )
                due[Occasion(table.pk, int(player), occasion)] = notification
    # Of a player's news from one table, only the last is sent, since it would replace the others on the screen.
    latest = {(each.table, each.player): due[each] for each in presence.unseen(list(due))}
    return sending.send(list(latest.values()))


def _news(table: Table, state: TableState) -> Iterator[tuple[str, str, "StrOrPromise", int]]:
    """Yields a player, the occasion's name, a title, and the seconds for which it is of use. A turn comes last."""
    now = clock.now()
    start = _start(table, state)
    for _number, seat in state.occupied():
        if seat.reserved and seat.expires and not seat.requested:
            yield seat.player, f"seat {seat.expires}", _("A seat is held for you"), (seat.expires - now) // 1000
        elif start and not seat.reserved and not seat.leaving:
            yield seat.player, *start, START_SECONDS
    if state.clock:
        seconds = (state.clock.ends - now) // 1000
        yield state.seat(state.clock.seat).player, f"turn {state.turn}", _("Your turn"), seconds


def _start(table: Table, state: TableState) -> tuple[str, "StrOrPromise"] | None:
    """Returns the occasion's name and the title, if the game has just started."""
    lately = clock.as_datetime(clock.now() - START_SECONDS * 1000)
    if table.tournament:
        started_at = table.tournament.started_at
        is_starting = state.hand_number <= 1 and started_at and started_at > lately
        return ("start", _("The tournament is starting")) if is_starting else None
    dealt_at = getattr(table, "dealt_at", None)
    # During a hand, `rest_until` still says when the hand before it was cleared away.
    if state.live_hand and dealt_at and dealt_at > max(lately, clock.as_datetime(state.rest_until) + WAITED):
        return f"start {state.hand_number}", _("The game is starting")
    return None
