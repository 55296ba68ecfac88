"""Reminding members of a night, and opening its game.

A date's row is read again under the club's lock, and changes in the same transaction that opens the game. So the game
opens exactly once, whichever worker comes first and wherever one is stopped.
"""

import logging
from datetime import timedelta

from django.db.models import Case, When
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Illegal, PokerError
from engine.tournament import Format
from tables.clubs.actions.dates import add_next_dates, save_with_due_time
from tables.clubs.actions.locking import as_host, locked
from tables.clubs.actions.outbox import announce
from tables.clubs.actions.setups import open_game
from tables.clubs.queries.calendar import STILL_ON
from tables.models import ClubMessage, Member, ScheduledNight

AT_ONCE = 50
AFTER_A_FAULT = timedelta(minutes=1)
LATE_REGISTRATION_TIME = timedelta(minutes=10)
EARLIEST_OPENING = timedelta(hours=24)

Kind, Outcome = ClubMessage.Kind, ScheduledNight.Outcome

log = logging.getLogger(__name__)


def run_due_dates() -> None:
    due = ScheduledNight.objects.filter(due_at__lte=timezone.now())
    for found in due.select_related("club").order_by("due_at")[:AT_ONCE]:
        try:
            with locked(found.club):
                if scheduled := due.filter(pk=found.pk).first():
                    _advance(scheduled)
        except Exception:  # One date that fails must not hold back every other club's.
            log.exception("A night in a club's calendar could not be opened.")
            due.filter(pk=found.pk).update(due_at=timezone.now() + AFTER_A_FAULT)


def can_open_now(scheduled: ScheduledNight) -> bool:
    is_near = scheduled.starts_at - EARLIEST_OPENING < timezone.now() < scheduled.starts_at + STILL_ON
    return is_near and scheduled.is_planned and scheduled.setup_id is not None and scheduled.outcome != Outcome.OPENED


def open_now(by: Member, scheduled: ScheduledNight) -> None:
    """A host opens the game early, or after the site could not."""
    with as_host(by):
        scheduled.refresh_from_db()
        if scheduled.outcome == Outcome.OPENED:
            return
        if not can_open_now(scheduled):
            raise Illegal("not_now", _("An online night can be opened from a day before its start."))
        _open(by, scheduled)
        save_with_due_time(scheduled)
        add_next_dates(scheduled.schedule)


def _advance(scheduled: ScheduledNight) -> None:
    now = timezone.now()
    if scheduled.is_planned and now < scheduled.opens_at:
        if not scheduled.is_reminded:
            announce(scheduled.club, Kind.REMINDER, scheduled.starts_at, scheduled=scheduled)
        scheduled.is_reminded = True
    elif not scheduled.is_planned or scheduled.setup is None:
        scheduled.outcome = Outcome.PASSED
    elif now >= scheduled.starts_at + STILL_ON:
        scheduled.outcome = Outcome.MISSED
    else:
        _open_as_any_host(scheduled)
    save_with_due_time(scheduled)
    add_next_dates(scheduled.schedule)


def _open_as_any_host(scheduled: ScheduledNight) -> None:
    """The host who scheduled it comes first, then the owners, and then the other hosts."""
    hosts = scheduled.club.members.with_access().exclude(role=Member.Role.MEMBER)
    order = Case(When(pk=scheduled.schedule.host_id or 0, then=0), When(role=Member.Role.OWNER, then=1), default=2)
    for host in hosts.order_by(order, "pk"):
        try:
            return _open(host, scheduled)
        except PokerError as refusal:
            log.info("A host could not open a scheduled game: %s", refusal.code)
    scheduled.outcome = Outcome.REFUSED
    return None


def _open(host: Member, scheduled: ScheduledNight) -> None:
    """A tournament that opens late starts late, since it would be cancelled if nobody had had time to register."""
    assert scheduled.setup is not None
    rules, starts_at = scheduled.setup.rules, None
    if isinstance(rules, Format) and not rules.sit_and_go:
        starts_at = max(scheduled.starts_at, timezone.now() + LATE_REGISTRATION_TIME)
    night = open_game(host, scheduled.setup, name=scheduled.name, starts_at=starts_at)
    night.date = scheduled.date
    night.save(update_fields=["date"])
    scheduled.night, scheduled.outcome = night, Outcome.OPENED
    announce(scheduled.club, Kind.OPENED, scheduled.starts_at + STILL_ON, scheduled=scheduled)
