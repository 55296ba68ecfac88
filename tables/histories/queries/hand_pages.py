"""Paging through hands. The cost does not grow with their number, and a page never skips a hand that has yet
to commit.
"""

from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Max, Min, OuterRef, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from tables.access.hands import audiences
from tables.histories.queries.filters import Filters
from tables.histories.queries.hands import Outline, outlines
from tables.models import Hand, Player, Result, UncountedHand, UncountedSeat
from tables.models.hands import CLUB, SERIAL_LOCK_OFFSET, SERIALS

# Serials follow the order in which hands end. A hand is out of that order by far fewer places than this.
DISORDER = 1_000
FEW = 1_000
MANY_AUDIENCES = 400

# The order of the two statements matters. A hand whose serial the first one counts already holds its lock, and keeps it
# until it commits, so the second one sees it.
_HORIZON = f"""
    SELECT coalesce(pg_sequence_last_value('{SERIALS}'), 0);
    SELECT min(key) - {SERIAL_LOCK_OFFSET} FROM (
        SELECT classid::bigint << 32 | objid::bigint AS key FROM pg_locks
        WHERE locktype = 'advisory' AND objsubid = 1 AND pid <> pg_backend_pid()
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    ) held WHERE key >= {SERIAL_LOCK_OFFSET}
"""

# Only the audiences whose first hands come earliest can appear on the page, so each of the others costs just one row.
_MERGED = """
    SELECT serial FROM (
        SELECT mine.* FROM unnest(%s::text[], %s::bigint[], %s::bigint[]) mine (audience, first, last),
            LATERAL ({head}) head (serial)
        ORDER BY serial {direction} LIMIT {size}
    ) mine, LATERAL ({stretch}) page (serial)
    ORDER BY serial {direction} LIMIT {size}
"""


class Selection:
    """The hands that match the filters and that a viewer may see, at the moment when the selection is created."""

    def __init__(self, viewer: Player | None, filters: Filters, among: list[int] | None = None) -> None:
        """With `among`, only hands that have one of those ids are selected."""
        self.filters, self.among = filters, among
        self.audiences, newest = audiences(viewer), horizon()
        if filters.play:  # A page must not pass over a hand that has yet to be counted.
            waiting = UncountedHand.objects.filter(hand__participants__player=filters.players[0])
            newest = min(newest, (waiting.aggregate(first=Min("hand__serial"))["first"] or newest + 1) - 1)
        self.dealt_here = _serials_between(filters.since, filters.until, newest)
        # An imported hand takes its serial when it is imported, so its time says nothing about its place.
        has_imports = any(audience.startswith(CLUB) for audience in self.audiences)
        self.first, self.last = (0, newest) if has_imports else self.dealt_here
        self.few = self._few() if among is None else Hand.objects.filter(pk__in=among)

    def after(self, serial: int, size: int) -> list[Outline]:
        """Returns the page of hands after this serial, oldest first."""
        return self._page(max(self.first, serial + 1), self.last, "serial", size)

    def before(self, serial: int | None, size: int) -> list[Outline]:
        """Returns the page of hands before this serial, newest first."""
        return self._page(self.first, self.last if serial is None else min(self.last, serial - 1), "-serial", size)

    def _page(self, first: int, last: int, order: str, size: int) -> list[Outline]:
        if first > last:
            return []
        serials: list[int] | None
        if self.filters.play:
            played = self._results().filter(serial__range=(first, last)).order_by(order)
            serials = list(played.values_list("serial", flat=True)[:size])
        elif self.few is not None:
            serials = self._pick(self.few.filter(serial__range=(first, last)), order, size)
        elif (serials := self._nearby(first, last, order, size)) is None:
            serials = self._merged(first, last, order, size)
        return outlines(Hand.objects.filter(serial__in=serials).order_by(order))

    def _nearby(self, first: int, last: int, order: str, size: int) -> list[int] | None:
        """Tries to fill the page from the next hands by serial. For a viewer with many audiences, that costs less than
        a merge.
        """
        if len(self.audiences) < MANY_AUDIENCES:
            return None
        near = (max(first, last - FEW), last) if order.startswith("-") else (first, min(last, first + FEW))
        serials = self._pick(Hand.objects.filter(serial__range=near), order, size)
        return serials if len(serials) == size or near == (first, last) else None

    def _merged(self, first: int, last: int, order: str, size: int) -> list[int]:
        """Reads a page for each audience from the index, and merges them. A single scan would read through other
        people's hands.
        """
        narrow = max(first, self.dealt_here[0]), min(last, self.dealt_here[1])
        ranges = [(first, last) if audience.startswith(CLUB) else narrow for audience in self.audiences]
        own = {"audience": "mine.audience", "serial__gte": "mine.first", "serial__lte": "mine.last"}
        bounds = {lookup: RawSQL(column, ()) for lookup, column in own.items()}
        sources = [
            rows.filter(**bounds).order_by(order).values("serial").query.sql_with_params() for rows in self._rows()
        ]
        values, direction = (
            [value for _, given in sources for value in given],
            "DESC" if order.startswith("-") else "ASC",
        )

        def first_rows(most: int) -> str:
            each = " UNION ALL ".join(f"({sql} LIMIT {most})" for sql, _ in sources)
            return f"SELECT * FROM ({each}) found ORDER BY 1 {direction} LIMIT {most}"

        merged = _MERGED.format(head=first_rows(1), stretch=first_rows(size), direction=direction, size=size)
        with connection.cursor() as cursor:
            cursor.execute(merged, [self.audiences, *map(list, zip(*ranges, strict=True)), *values, *values])
            return [serial for (serial,) in cursor.fetchall()]

    def _pick(self, few: QuerySet[Hand], order: str, size: int) -> list[int]:
        mine = set(self.audiences)
        candidates = self._matching(few).order_by(order).values_list("serial", "audience")
        return [serial for serial, audience in candidates if serial and audience in mine][:size]

    def _matching(self, hands: QuerySet[Hand]) -> QuerySet[Hand]:
        return hands.filter(self.filters.of_hand())

    def _rows(self) -> list[QuerySet[Any]]:
        """The two tables of seats are read apart. Through their view, Postgres may sort all of a player's hands."""
        if not (players := self.filters.players):
            return [Hand.objects.filter(self.filters.of_hand())]
        player = players[0]
        uncounted = UncountedSeat.objects.filter(player=player)
        if wanted := self.filters.of_hand(apart_from=player):
            # This table is often empty, and a join to it may then be planned as a scan of every hand.
            uncounted = uncounted.filter(hand=Subquery(Hand.objects.filter(wanted, pk=OuterRef("hand")).values("pk")))
        return [uncounted, Result.objects.filter(self.filters.of_hand("hand__", apart_from=player), player=player)]

    def _results(self) -> QuerySet[Result]:
        """The first player's rows of statistics, which alone say how they played."""
        return Result.objects.filter(self.filters.of_result(self.filters.players[0], self.audiences))

    def _few(self) -> QuerySet[Hand] | None:
        """Returns the hands of the chosen table, tournament or game, if there are few. No index pairs those with a
        player, so it is quicker to start from that short list.
        """
        wanted = self.filters
        if wanted.play or not wanted.players or (wanted.table, wanted.tournament, wanted.game) == (None, None, None):
            return None
        finished = Hand.objects.filter(serial__isnull=False)
        there = finished.filter(Filters(wanted.table, wanted.tournament, game=wanted.game).of_hand())
        ids = list(there.values_list("pk", flat=True)[:FEW])
        return Hand.objects.filter(pk__in=ids) if len(ids) < FEW else None


def horizon() -> int:
    """Returns the highest serial up to which every hand has either committed or been rolled back."""
    with connection.cursor() as cursor:
        cursor.execute(_HORIZON)
        (taken,) = cursor.fetchone()
        cursor.nextset()
        (settled,) = cursor.fetchone()
    return int(taken if settled is None else min(taken, settled))


def _serials_between(since: datetime | None, until: datetime | None, last: int) -> tuple[int, int]:
    """Returns the range of serials for these times, so that hands outside them need not be scanned."""
    first, dealt_here = 0, Hand.objects.exclude(audience__startswith=CLUB)
    if since:
        earliest = dealt_here.filter(ended_at__gte=since).order_by("ended_at").values("serial")[:DISORDER]
        first = earliest.aggregate(first=Min("serial"))["first"] or last + 1
    if until:
        latest = dealt_here.filter(ended_at__lt=until).order_by("-ended_at").values("serial")[:DISORDER]
        last = min(last, latest.aggregate(last=Max("serial"))["last"] or -1)
    return first, last
