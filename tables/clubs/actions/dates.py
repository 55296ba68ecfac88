"""Keeping a schedule's dates stored, each with the time at which the worker is next due. The club is locked."""

from datetime import timedelta
from itertools import islice
from typing import Any

from django.utils import timezone

from tables.clubs.actions.answers import follow_waiting_list
from tables.clubs.actions.outbox import announce
from tables.clubs.queries.calendar import STILL_ON
from tables.clubs.recurrence import dates_of, moment_of
from tables.models import Club, ClubMessage, Schedule, ScheduledNight

DATES_AHEAD = 16
REMINDER_TIME = timedelta(hours=24)
DETAILS = ("name", "time", "setup", "place", "limit")

Kind, Outcome = ClubMessage.Kind, ScheduledNight.Outcome


def add_next_dates(schedule: Schedule) -> None:
    """Stores whichever of the schedule's next dates are missing."""
    if schedule.is_ended:
        return
    club, now = schedule.club, timezone.now()
    starts = ((day, moment_of(day, schedule.time, club.zone)) for day in dates_of(schedule))
    ahead = dict(islice(((day, start) for day, start in starts if start > now), DATES_AHEAD))
    stored = set(schedule.dates.filter(original_date__in=list(ahead)).values_list("original_date", flat=True))
    common = details_of(schedule) | {"club": club, "schedule": schedule, "revised_at": now}
    ScheduledNight.objects.bulk_create(
        ScheduledNight(original_date=day, date=day, starts_at=start, due_at=start - REMINDER_TIME, **common)
        for day, start in ahead.items()
        if day not in stored
    )


def details_of(night: Schedule | ScheduledNight) -> dict[str, Any]:
    return {name: getattr(night, name) for name in DETAILS}


def revise(scheduled: ScheduledNight, **changes: Any) -> bool:
    """Changes a date that has not opened a game, and tells calendars and members. Returns whether anything differed."""
    day, clock_time = changes.get("date", scheduled.date), changes.get("time", scheduled.time)
    changes["starts_at"] = moment_of(day, clock_time, scheduled.club.zone)
    changed = {name for name, value in changes.items() if getattr(scheduled, name) != value}
    if not changed:
        return False
    was_announced, old_start = scheduled.is_planned and scheduled.is_reminded, scheduled.starts_at
    for name in changed:
        setattr(scheduled, name, changes[name])
    scheduled.sequence, scheduled.revised_at = scheduled.sequence + 1, timezone.now()
    if changed & {"starts_at", "status", "place"}:
        scheduled.messages.filter(kind__in=(Kind.REMINDER, Kind.CALLED_OFF)).delete()
        scheduled.is_reminded = False
        if scheduled.starts_at > timezone.now():
            scheduled.outcome = Outcome.PENDING
        if was_announced and not scheduled.is_planned:
            announce(scheduled.club, Kind.CALLED_OFF, old_start + STILL_ON, scheduled=scheduled)
        elif was_announced and scheduled.starts_at - REMINDER_TIME > timezone.now():
            # Members expect it at the old time, so they cannot wait for the reminder of the new one.
            announce(scheduled.club, Kind.REMINDER, scheduled.starts_at, scheduled=scheduled)
    save_with_due_time(scheduled)
    if "limit" in changed:
        follow_waiting_list(scheduled)
    return True


def save_with_due_time(scheduled: ScheduledNight) -> None:
    """A skipped date comes due as well, because each date that passes adds the schedule's next one."""
    if not scheduled.is_pending:
        scheduled.due_at = None
    elif not scheduled.is_planned:
        scheduled.due_at = scheduled.starts_at
    else:
        scheduled.due_at = scheduled.opens_at if scheduled.is_reminded else scheduled.starts_at - REMINDER_TIME
    scheduled.save()


def follow_time_zone(club: Club) -> None:
    """A night at 20:00 stays at 20:00 in the club's new time zone."""
    for scheduled in club.scheduled_nights.filter(outcome=Outcome.PENDING).select_related("setup"):
        revise(scheduled)
