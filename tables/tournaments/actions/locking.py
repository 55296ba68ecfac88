"""The lock on a tournament, its clock, and its log."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Illegal
from engine.table import commands
from tables.models import Deal, Tournament
from tables.play.uptime import BREAK_MS
from tables.play.write_path import perform
from tables.shared import clock
from tables.shared.transactions import atomic_keeping_records
from tables.tournaments.actions.announcements import announce

TICK_MS = 1_000


@contextmanager
def directing(tournament_id: int) -> Iterator[Tournament]:
    """The tournament, locked and with its clock up to date. It is saved, or all is rolled back."""
    with atomic_keeping_records():
        event = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        _run_clock(event)
        yield event
        event.due_at = _next_look(event)
        event.save()


def require_running(event: Tournament) -> None:
    if event.status != Tournament.Status.RUNNING:
        raise Illegal("not_running", "The tournament is not running.")


def set_clock(event: Tournament, played: int) -> None:
    before, event.played = event.stage, played
    stage = event.stage
    event.highest_level = max(event.highest_level, stage.number)
    if stage != before:
        announce(event, "break" if stage.is_break else "level", number=stage.number)
        if before.is_break:
            release_tables(event)


def release_tables(event: Tournament) -> None:
    """Each table on hold asks for the director again, who deals or holds it afresh."""
    for table_id in (
        event.tables.filter(is_closed=False, is_halted=False)
        .exclude(hold="")
        .order_by("pk")
        .values_list("pk", flat=True)
    ):
        perform(table_id, commands.Hold(None))


def _run_clock(event: Tournament) -> None:
    """Celery looks every second. A longer silence is an outage, and nobody played through it."""
    now = clock.now()
    passed, event.clocked_at = now - event.clocked_at, max(now, event.clocked_at)
    is_playing = event.status == Tournament.Status.RUNNING and not event.is_paused and not event.format.manual
    if is_playing and 0 < passed <= TICK_MS + BREAK_MS:
        is_negotiating = event.open_tables == 1 and Deal.objects.filter(tournament=event, lapses_at__gt=0).exists()
        set_clock(event, event.played + (0 if is_negotiating else passed))


def _next_look(event: Tournament) -> int | None:
    if event.status == Tournament.Status.REGISTERING and event.starts_at:
        return round(event.starts_at.timestamp() * 1000)
    if event.status == Tournament.Status.RUNNING and not event.format.manual:
        return event.clocked_at + TICK_MS
    return None
