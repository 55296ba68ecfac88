"""Pausing a tournament that everybody has left, and closing one that stays idle."""

from django.db.models import Q

from engine.tournament.deals import chip_count
from tables.models import Tournament
from tables.play.snapshots import load_all
from tables.shared import clock
from tables.tournaments.actions import results, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import locked, release_tables


def check_attendance(tournament: Tournament) -> None:
    """Pauses when every person who is still in is away, and resumes when one is not. Bots alone play to the end."""
    people = tournament.entries.filter(place=None, is_removed=False, player__is_bot=False)
    is_abandoned = not people.filter(is_absent=False).exists() and people.exists()
    if is_abandoned != tournament.is_abandoned:
        tournament.is_abandoned = is_abandoned
        if not tournament.is_paused:
            tournament.idle_since = clock.as_datetime(clock.now())
        announce(tournament, "abandoned" if is_abandoned else "attended")
        release_tables(tournament)


def close_idle_tournaments() -> int:
    """Returns how many were closed. A halted table is an admin's to look into, so its tournament is left alone."""
    idle = Q(started_at=None, starts_at=None) | Q(is_paused=True) | Q(is_abandoned=True)
    candidates = Tournament.objects.filter(idle, ended_at=None).exclude(tables__is_halted=True)
    return sum(_close(tournament.pk) for tournament in candidates if _is_overdue(tournament))


def _is_overdue(tournament: Tournament) -> bool:
    return tournament.closes_at is not None and tournament.closes_at <= clock.as_datetime(clock.now())


def _close(tournament_id: int) -> bool:
    with locked(tournament_id) as tournament:
        if not _is_overdue(tournament):
            return False
        if tournament.status == Tournament.Status.REGISTERING:
            announce(tournament, "never_started")
            results.cancel(tournament)
        else:
            announce(tournament, "closed_idle")
            _finish_by_chips(tournament)
        return True


def _finish_by_chips(tournament: Tournament) -> None:
    """A refund would take back prizes that were won, and would reward a short stack for walking away."""
    tables = load_all(list(seating.open_tables(tournament).values_list("pk", flat=True)))
    results.eliminate(tournament, {pk: stored.state for pk, stored in tables.items() if not stored.state.live_hand})
    standing = list(tournament.entries.filter(place=None).order_by("-stack", "pk"))
    shares = chip_count([max(entry.stack, 1) for entry in standing], tournament.prizes)
    results.finish(tournament, {str(entry.player_id): share for entry, share in zip(standing, shares, strict=True)})
