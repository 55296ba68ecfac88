"""Locking a tournament, and keeping its clock up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from engine.errors import Illegal
from engine.table import commands
from tables.models import Deal, NightId, Tournament
from tables.play.uptime import BREAK_MS
from tables.play.write_path import perform
from tables.shared import clock, topics
from tables.shared.transactions import atomic_keeping_records
from tables.tournaments.actions.announcements import announce

TICK_MS = 1_000
ABANDONED_TICK_MS = 30_000


@contextmanager
def locked(tournament_id: int, *, is_clock_tick: bool = False) -> Iterator[Tournament]:
    """Yields the tournament, locked and with its clock up to date. It is saved at the end, unless an error is raised.

    Its pages are then told of a change, except after a tick of the clock, where only an announcement counts as one.
    """
    with atomic_keeping_records():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        night, listed = NightId(tournament=tournament.pk), tournament.listed_facts
        restrictions = tournament.restrictions
        _run_clock(tournament)
        yield tournament
        if tournament.restrictions != restrictions:
            restrict_tables(tournament, tournament.restrictions)
        tournament.due_at = _next_due_at(tournament)
        tournament.save()
        if not is_clock_tick:
            topics.changed(topics.content_of(night))
        if tournament.listed_facts != listed:
            topics.changed(topics.listing_of(night))


def require_running(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.RUNNING:
        raise Illegal("not_running", _("The tournament is not running."))


def set_clock(tournament: Tournament, played: int) -> None:
    before, tournament.played = tournament.stage, played
    stage = tournament.stage
    tournament.highest_level = max(tournament.highest_level, stage.number)
    if stage != before:
        announce(tournament, "break" if stage.is_break else "level", number=stage.number)
        if before.is_break:
            release_tables(tournament)


def release_tables(tournament: Tournament) -> None:
    """Lifts the hold on each table, so that the director visits it again and either deals or renews the hold."""
    for table_id in (
        tournament.tables.filter(is_closed=False, is_halted=False)
        .exclude(hold="")
        .order_by("pk")
        .values_list("pk", flat=True)
    ):
        perform(table_id, commands.Hold(None))


def restrict_tables(tournament: Tournament, command: commands.Restrict) -> None:
    """A halted table takes no commands, so the director brings it up to date when it next visits."""
    tables = tournament.tables.filter(is_closed=False, is_halted=False).order_by("pk")
    for table_id in tables.values_list("pk", flat=True):
        perform(table_id, command)


def _run_clock(tournament: Tournament) -> None:
    """Adds the time since the last call, which is normally a second. A much longer gap is an outage, and is not counted
    as time played.
    """
    now = clock.now()
    passed, tournament.clocked_at = now - tournament.clocked_at, max(now, tournament.clocked_at)
    if tournament.is_clock_running and 0 < passed <= TICK_MS + BREAK_MS:
        is_negotiating = (
            tournament.open_tables == 1 and Deal.objects.filter(tournament=tournament, lapses_at__gt=0).exists()
        )
        set_clock(tournament, tournament.played + (0 if is_negotiating else passed))


def _next_due_at(tournament: Tournament) -> int | None:
    if tournament.status == Tournament.Status.REGISTERING and tournament.starts_at:
        return round(tournament.starts_at.timestamp() * 1000)
    if tournament.status == Tournament.Status.RUNNING and not tournament.format.manual:
        return tournament.clocked_at + (ABANDONED_TICK_MS if tournament.is_abandoned else TICK_MS)
    return None
