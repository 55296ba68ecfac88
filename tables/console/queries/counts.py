"""Counts of the whole site that the metrics read from the database."""

from typing import NamedTuple

from django.db.models import Count, Min, Q

from tables.models import Table, Tournament, UncountedHand
from tables.shared import clock


class SiteCounts(NamedTuple):
    open_tables: dict[str, int]  # The keys are kinds of table.
    paused_tables: int
    halted_tables: int
    running_tournaments: int
    paused_tournaments: int
    overdue_seconds: float  # This is the age of the oldest deadline that no worker has claimed.
    uncounted_hands: int


def site_counts() -> SiteCounts:
    tables = Table.objects.filter(is_closed=False).aggregate(
        **{kind: Count("pk", filter=Q(kind=kind)) for kind in Table.Kind.values},
        paused=Count("pk", filter=Q(summary__paused=True) | Q(hold="paused")),
        halted=Count("pk", filter=Q(is_halted=True)),
        due=Min("due_at", filter=Q(due_at__gt=0)),  # A deadline of 0 means "at once", so it has no age.
    )
    tournaments = Tournament.objects.filter(status=Tournament.Status.RUNNING).aggregate(
        running=Count("pk"), paused=Count("pk", filter=Q(is_paused=True))
    )
    return SiteCounts(
        open_tables={kind: tables[kind] for kind in Table.Kind.values},
        paused_tables=tables["paused"],
        halted_tables=tables["halted"],
        running_tournaments=tournaments["running"],
        paused_tournaments=tournaments["paused"],
        overdue_seconds=max(clock.now() - tables["due"], 0) / 1000 if tables["due"] else 0,
        uncounted_hands=UncountedHand.objects.count(),
    )
