"""A session is a run of one player's hands, at any tables, with no break of an hour."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from tables.models import Player, Result
from tables.models.statistics import CODED_KINDS

BREAK = timedelta(hours=1)
END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)

# From a moment on, in one direction: each hand after which there is a break, and the hand beyond that break.
_BREAKS = """
    SELECT at, beyond FROM (
        SELECT at, lead(at) OVER (ORDER BY at {order}) AS beyond FROM tables_result
        WHERE player_id = %(player)s AND at {side} %(start)s
    ) hands WHERE beyond IS NULL OR greatest(at - beyond, beyond - at) >= %(seconds)s * interval '1 second'
    LIMIT %(most)s
"""
_TOURNAMENT = CODED_KINDS.index("tournament")
_TOTALS = f"""
    SELECT totals.* FROM unnest(%(firsts)s::timestamptz[], %(lasts)s::timestamptz[]) session (first, last), LATERAL (
        SELECT first, last, min(hand_id), count(*), count(*) FILTER (WHERE kind = {_TOURNAMENT}),
            coalesce(sum(net::float / big_blind) FILTER (WHERE kind <> {_TOURNAMENT}), 0)
        FROM tables_result WHERE player_id = %(player)s AND at BETWEEN first AND last
    ) totals ORDER BY session.first DESC
"""


class Session(NamedTuple):
    player: Player
    first: datetime  # When its first and last hands ended.
    last: datetime

    @property
    def results(self) -> QuerySet[Result]:
        return Result.objects.filter(player=self.player, at__range=(self.first, self.last))


class SessionRow(NamedTuple):
    first: datetime
    last: datetime
    hand_id: int  # Any of its hands names it.
    hands: int
    tournament_hands: int
    big_blinds: float  # Won at cash tables.


def session_around(player: Player, hand_id: int) -> Session | None:
    """Returns None unless the player was dealt into that hand, and it has been counted."""
    at = Result.objects.filter(player=player, hand=hand_id).values_list("at", flat=True).first()
    if at is None:
        return None
    first, last = (_breaks(player, at, 1, is_backwards=is_backwards)[0][0] for is_backwards in (True, False))
    return Session(player, first, last)


def sessions_until(player: Player, until: datetime | None, most: int) -> tuple[list[SessionRow], datetime | None]:
    """Returns the latest sessions first, and the `until` of the next page if there is one."""
    hands = Result.objects.filter(player=player, at__lte=until or END_OF_TIME)
    latest = hands.order_by("-at").values_list("at", flat=True).first()
    if latest is None:
        return [], None
    firsts, lasts_before = zip(*_breaks(player, latest, most, is_backwards=True), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(_TOTALS, {"player": player.pk, "firsts": list(firsts), "lasts": [latest, *lasts_before[:-1]]})
        return [SessionRow(*row) for row in cursor.fetchall()], lasts_before[-1]


def _breaks(
    player: Player, start: datetime, most: int, *, is_backwards: bool
) -> list[tuple[datetime, datetime | None]]:
    statement = _BREAKS.format(order="DESC", side="<=") if is_backwards else _BREAKS.format(order="", side=">=")
    with connection.cursor() as cursor:
        cursor.execute(statement, {"player": player.pk, "start": start, "seconds": BREAK.seconds, "most": most})
        return list(cursor.fetchall())
