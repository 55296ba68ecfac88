"""Paging through hands at a cost that does not grow with their number, never passing one that is yet to commit."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Max, Min, QuerySet
from django.db.models.expressions import RawSQL

from tables.access import audiences
from tables.histories.queries.hands import Outline, filtered, matching, outlines
from tables.models import Hand, Participant, Player
from tables.models.hands import SERIAL_LOCK_OFFSET, SERIALS

# Hands take their serials in the order of their ends, give or take far fewer than this many.
DISORDER = 1_000
FEW = 1_000
MANY_AUDIENCES = 400

# In this order: a hand whose serial the first statement counts has its lock by then, and keeps it until it commits.
_HORIZON = f"""
    SELECT coalesce(pg_sequence_last_value('{SERIALS}'), 0);
    SELECT min(key) - {SERIAL_LOCK_OFFSET} FROM (
        SELECT classid::bigint << 32 | objid::bigint AS key FROM pg_locks
        WHERE locktype = 'advisory' AND objsubid = 1 AND pid <> pg_backend_pid()
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    ) held WHERE key >= {SERIAL_LOCK_OFFSET}
"""

# Only the audiences with the foremost hands can reach the page, so most of a regular's nights cost one row each.
_MERGED = """
    SELECT hand FROM (
        SELECT audience FROM unnest(%s::text[]) mine (audience), LATERAL ({stretch} LIMIT 1) head (hand, serial)
        ORDER BY serial {direction} LIMIT {size}
    ) mine, LATERAL ({stretch} LIMIT {size}) page (hand, serial)
    ORDER BY serial {direction} LIMIT {size}
"""


@dataclass(frozen=True)
class Filters:
    """As for `hands.filtered`, by id. A hand must have all the `players`."""

    table: int | None = None
    tournament: int | None = None
    players: tuple[int, ...] = ()
    game: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class Selection:
    """The hands that match and that a viewer may see, as of when this is made."""

    def __init__(self, viewer: Player | None, filters: Filters) -> None:
        self.filters = filters
        self.first, self.last = _serials_between(filters.since, filters.until, horizon())
        self.audiences = audiences(viewer)
        self.few = self._few()

    def after(self, serial: int, size: int) -> list[Outline]:
        """The oldest first."""
        return self._page(max(self.first, serial + 1), self.last, "serial", size)

    def before(self, serial: int | None, size: int) -> list[Outline]:
        """The newest first."""
        return self._page(self.first, self.last if serial is None else min(self.last, serial - 1), "-serial", size)

    def _page(self, first: int, last: int, order: str, size: int) -> list[Outline]:
        if first > last:
            return []
        ids: list[int] | None
        if self.few is not None:
            ids = self._pick(self.few.filter(serial__range=(first, last)), order, size)
        elif (ids := self._nearby(first, last, order, size)) is None:
            ids = self._merged(first, last, order, size)
        return outlines(Hand.objects.filter(pk__in=ids).order_by(order))

    def _nearby(self, first: int, last: int, order: str, size: int) -> list[int] | None:
        """Someone with many audiences may well find their page among the next hands, for less than a merge costs."""
        if len(self.audiences) < MANY_AUDIENCES:
            return None
        near = (max(first, last - FEW), last) if order.startswith("-") else (first, min(last, first + FEW))
        ids = self._pick(Hand.objects.filter(serial__range=near), order, size)
        return ids if len(ids) == size or near == (first, last) else None

    def _merged(self, first: int, last: int, order: str, size: int) -> list[int]:
        """A page from each audience's own stretch of an index, merged. One scan would wade through strangers' hands."""
        stretch = self._rows().filter(audience=RawSQL("mine.audience", ()), serial__range=(first, last))
        sql, values = stretch.order_by(order).query.sql_with_params()
        merged = _MERGED.format(stretch=sql, direction="DESC" if order.startswith("-") else "ASC", size=size)
        with connection.cursor() as cursor:
            cursor.execute(merged, [self.audiences, *values, *values])
            return [hand for (hand,) in cursor.fetchall()]

    def _pick(self, few: QuerySet[Hand], order: str, size: int) -> list[int]:
        mine = set(self.audiences)
        candidates = self._matching(few).order_by(order).values_list("pk", "audience")
        return [hand for hand, audience in candidates if audience in mine][:size]

    def _matching(self, hands: QuerySet[Hand]) -> QuerySet[Hand]:
        conditions = dict(vars(self.filters))
        for player in conditions.pop("players"):
            hands = filtered(hands, player=player)
        return filtered(hands, **conditions)

    def _rows(self) -> QuerySet[Any, tuple[int, int | None]]:
        conditions = dict(vars(self.filters))
        if not (players := conditions.pop("players")):
            return Hand.objects.filter(matching(**conditions)).values_list("pk", "serial")
        seats = Participant.objects.filter(matching("hand__", **conditions), player=players[0])
        for other in players[1:]:
            seats = seats.filter(hand__participants__player=other)
        return seats.values_list("hand", "serial")

    def _few(self) -> QuerySet[Hand] | None:
        """No index pairs a player with a place or a game. Where those leave few hands, it is quicker to start there."""
        wanted = self.filters
        if not wanted.players or (wanted.table, wanted.tournament, wanted.game) == (None, None, None):
            return None
        finished = Hand.objects.filter(serial__isnull=False)
        there = filtered(finished, table=wanted.table, tournament=wanted.tournament, game=wanted.game)
        ids = list(there.values_list("pk", flat=True)[:FEW])
        return Hand.objects.filter(pk__in=ids) if len(ids) < FEW else None


def horizon() -> int:
    """Every hand with a serial up to this one has committed, or never will."""
    with connection.cursor() as cursor:
        cursor.execute(_HORIZON)
        (taken,) = cursor.fetchone()
        cursor.nextset()
        (settled,) = cursor.fetchone()
    return int(taken if settled is None else min(taken, settled))


def _serials_between(since: datetime | None, until: datetime | None, last: int) -> tuple[int, int]:
    """Bounds that spare a scan of the hands outside these times."""
    first = 0
    if since:
        earliest = Hand.objects.filter(ended_at__gte=since).order_by("ended_at").values("serial")[:DISORDER]
        first = earliest.aggregate(first=Min("serial"))["first"] or last + 1
    if until:
        latest = Hand.objects.filter(ended_at__lt=until).order_by("-ended_at").values("serial")[:DISORDER]
        last = min(last, latest.aggregate(last=Max("serial"))["last"] or -1)
    return first, last
