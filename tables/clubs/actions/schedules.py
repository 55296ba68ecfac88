"""What hosts do to the calendar: scheduling nights, and changing a series or one date."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import takewhile
from typing import Any

from django.utils import timezone

from engine.errors import Illegal, Malformed
from tables.clubs import limits
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.dates import add_next_dates, details_of, revise
from tables.clubs.actions.locking import as_host
from tables.clubs.actions.nights import require_sensible_date
from tables.clubs.names import clean_name
from tables.clubs.problems import storable_gettext as _
from tables.clubs.recurrence import dates_of, moment_of, require_clear_rule
from tables.models import Club, ClubSetup, Member, Schedule, ScheduledNight
from tables.models.club_calendar import MAX_PLACE_LENGTH
from tables.models.tables import MAX_TABLE_NAME_LENGTH

Status, Outcome = ScheduledNight.Status, ScheduledNight.Outcome


@dataclass(frozen=True)
class Plan:
    """What a host asks for. `repeat` and `last_date` are not read when one date is changed."""

    day: date
    time: time
    name: str = ""
    setup: ClubSetup | None = None
    place: str = ""
    limit: int | None = None
    repeat: str = Schedule.Repeat.NEVER
    last_date: date | None = None


def schedule_nights(by: Member, plan: Plan, form_key: str = "") -> Schedule:
    club = by.club
    with as_host(by):
        if form_key and (earlier := club.schedules.filter(form_key=form_key).first()):
            return earlier
        _require_future(club, plan)
        schedule = Schedule(club=club, host=by, form_key=form_key)
        _save(schedule, plan)
        _add_dates(schedule)
        note_change(club, "scheduled", by, date=plan.day.isoformat())
    return schedule


def change_schedule(by: Member, schedule: Schedule, plan: Plan) -> None:
    """Changes the dates to come. A date keeps whatever was changed for it alone, and a skipped one stays skipped."""
    with as_host(by):
        schedule.refresh_from_db()
        if schedule.is_ended:
            raise Illegal("ended", _("That series has been ended. Schedule a new one."))
        before, old_rule = details_of(schedule), _rule_of(schedule)
        _save(schedule, plan)
        if (before, old_rule) == (details_of(schedule), _rule_of(schedule)):
            return
        pending = list(schedule.dates.filter(outcome=Outcome.PENDING).select_related("setup", "club"))
        last = max((each.original_date for each in pending), default=date.min)
        in_rule = set(takewhile(lambda day: day <= last, dates_of(schedule)))
        for each in pending:
            changes = _inherited(each, before) if each.original_date in in_rule else {"status": Status.DROPPED}
            revise(each, **changes)
        _add_dates(schedule)
        if not schedule.dates.filter(outcome=Outcome.PENDING).exclude(status=Status.DROPPED).exists():
            raise Malformed("bad_date", _("That leaves no date to come. End the series instead."))
        note_change(by.club, "series_changed", by)


def end_schedule(by: Member, schedule: Schedule) -> None:
    with as_host(by):
        if by.club.schedules.filter(pk=schedule.pk, is_ended=False).update(is_ended=True):
            for each in schedule.dates.filter(outcome=Outcome.PENDING).select_related("club"):
                revise(each, status=Status.DROPPED)
            note_change(by.club, "series_ended", by)


def change_date(by: Member, scheduled: ScheduledNight, plan: Plan) -> None:
    with as_host(by):
        _reread_changeable(scheduled)
        _require_future(by.club, plan)
        if revise(scheduled, date=plan.day, **_checked_details(by.club, plan)):
            note_change(by.club, "date_changed", by, date=plan.day.isoformat())


def skip_date(by: Member, scheduled: ScheduledNight) -> None:
    with as_host(by):
        _reread_changeable(scheduled)
        if revise(scheduled, status=Status.SKIPPED):
            note_change(by.club, "date_skipped", by, date=scheduled.date.isoformat())


def restore_date(by: Member, scheduled: ScheduledNight) -> None:
    with as_host(by):
        _reread_changeable(scheduled)
        if scheduled.starts_at <= timezone.now():
            raise Illegal("past", _("That time has passed. Change the date first."))
        if revise(scheduled, status=Status.PLANNED):
            note_change(by.club, "date_restored", by, date=scheduled.date.isoformat())


def _save(schedule: Schedule, plan: Plan) -> None:
    _require_near(schedule.club, plan.day)
    if plan.last_date:
        require_sensible_date(plan.last_date)
    rule = {"first_date": plan.day, "repeat": plan.repeat, "last_date": plan.last_date}
    for name, value in (_checked_details(schedule.club, plan) | rule).items():
        setattr(schedule, name, value)
    require_clear_rule(schedule)
    schedule.save()


def _rule_of(schedule: Schedule) -> tuple[date, str, date | None]:
    return schedule.first_date, schedule.repeat, schedule.last_date


def _add_dates(schedule: Schedule) -> None:
    add_next_dates(schedule)
    if schedule.club.scheduled_nights.filter(outcome=Outcome.PENDING).count() > limits.MAX_DATES_TO_COME:
        message = _("A calendar holds at most %(most)d dates to come, including those that were called off.")
        raise Illegal("too_many_dates", message % {"most": limits.MAX_DATES_TO_COME}, maximum=limits.MAX_DATES_TO_COME)


def _inherited(scheduled: ScheduledNight, before: dict[str, Any]) -> dict[str, Any]:
    """Returns what a date takes from its changed schedule, whose details were `before`."""
    own, after = details_of(scheduled), details_of(scheduled.schedule)
    if scheduled.status == Status.DROPPED:
        changes: dict[str, Any] = after | {"status": Status.PLANNED, "date": scheduled.original_date}
    else:
        # The set-up and the place go together, because a night has exactly one of them.
        groups = (("name",), ("time",), ("limit",), ("setup", "place"))
        untouched = [group for group in groups if all(own[name] == before[name] for name in group)]
        changes = {name: after[name] for group in untouched for name in group}
    if "time" in changes and moment_of(scheduled.date, changes["time"], scheduled.club.zone) <= timezone.now():
        del changes["time"]
    return changes


def _checked_details(club: Club, plan: Plan) -> dict[str, Any]:
    place = " ".join(plan.place.split())
    if bool(plan.setup) == bool(place):
        message = _("An online night needs a set-up and no place. A night in person needs a place.")
        raise Malformed("bad_place", message, field="place")
    if len(place) > MAX_PLACE_LENGTH or not place.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
        message = _("A place has at most %(most)d characters, all of them visible.") % {"most": MAX_PLACE_LENGTH}
        raise Malformed("bad_place", message, field="place")
    if plan.setup and not club.setups.filter(pk=plan.setup.pk).exists():
        raise Illegal("no_such_setup", _("This club has no such set-up."), field="setup")
    if plan.limit is not None and not 1 <= plan.limit <= limits.MAX_MEMBERS:
        message = _("A limit is from 1 to %(most)d players.") % {"most": limits.MAX_MEMBERS}
        raise Malformed("bad_limit", message, field="limit")
    name = clean_name(plan.name, MAX_TABLE_NAME_LENGTH) if plan.name.strip() else ""
    return {"name": name, "time": plan.time, "setup": plan.setup, "place": place, "limit": plan.limit}


def _require_near(club: Club, day: date) -> None:
    require_sensible_date(day)
    if day > club.today() + timedelta(days=366 * limits.MAX_YEARS_AHEAD):
        message = _("Choose a date within %(years)d years.") % {"years": limits.MAX_YEARS_AHEAD}
        raise Malformed("bad_date", message, field="day")


def _require_future(club: Club, plan: Plan) -> None:
    _require_near(club, plan.day)
    if moment_of(plan.day, plan.time, club.zone) <= timezone.now():
        message = _("That time has passed in the club's time zone, %(zone)s.") % {"zone": club.time_zone}
        raise Malformed("bad_date", message, field="day")


def _reread_changeable(scheduled: ScheduledNight) -> None:
    scheduled.refresh_from_db()
    if scheduled.outcome == Outcome.OPENED:
        raise Illegal("already_open", _("That night's game has opened. Change or end it on its own page."))
    if scheduled.status == Status.DROPPED:
        raise Illegal("dropped", _("That date is no longer in its series."))
