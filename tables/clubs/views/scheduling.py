"""The calendar as hosts change it."""

import secrets
from collections.abc import Callable
from datetime import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.errors import PokerError
from tables.access.clubs import access_schedule, access_scheduled_night, hosts_club
from tables.clubs.actions import due_dates, schedules
from tables.clubs.actions.dates import details_of
from tables.clubs.forms.calendar import DateForm, ScheduleForm
from tables.clubs.views.pages import club_view, render_club
from tables.models import Member, Schedule, ScheduledNight

USUAL_TIME = time(20)


@club_view("GET", "POST", only=hosts_club)
def new(request: HttpRequest, me: Member) -> HttpResponse:
    once = request.POST.get("once", "")
    once = once if once.isalnum() and len(once) <= 32 else secrets.token_hex(16)
    form = ScheduleForm(request.POST or None, me.club, {"time": USUAL_TIME})
    if _saved(form, lambda plan: schedules.schedule_nights(me, plan, once)):
        return redirect("club_calendar", me.club.key)
    return _form_page(request, me, form, _("Schedule a night"), once=once)


@club_view("GET", "POST", only=hosts_club)
def change_series(request: HttpRequest, me: Member, schedule_id: int) -> HttpResponse:
    schedule = access_schedule(me, schedule_id)
    rule = {"day": schedule.first_date, "repeat": schedule.repeat, "last_date": schedule.last_date}
    form = ScheduleForm(request.POST or None, me.club, _initial(schedule) | rule)
    form.fields["day"].label = _("First date")
    if _saved(form, lambda plan: schedules.change_schedule(me, schedule, plan)):
        return redirect("club_calendar", me.club.key)
    return _form_page(request, me, form, _("Change the series"), schedule=schedule)


@club_view("POST", only=hosts_club, back="club_calendar")
def end_series(request: HttpRequest, me: Member, schedule_id: int) -> HttpResponse:
    schedules.end_schedule(me, access_schedule(me, schedule_id))
    return redirect("club_calendar", me.club.key)


@club_view("GET", "POST", only=hosts_club)
def change_date(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    scheduled = access_scheduled_night(me, date_id)
    form = DateForm(request.POST or None, me.club, _initial(scheduled) | {"day": scheduled.date})
    if _saved(form, lambda plan: schedules.change_date(me, scheduled, plan)):
        return redirect(scheduled)
    return _form_page(request, me, form, _("Change this date"))


@club_view("POST", only=hosts_club, back="club_calendar")
def skip(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    schedules.skip_date(me, scheduled := access_scheduled_night(me, date_id))
    return redirect(scheduled)


@club_view("POST", only=hosts_club, back="club_calendar")
def restore(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    schedules.restore_date(me, scheduled := access_scheduled_night(me, date_id))
    return redirect(scheduled)


@club_view("POST", only=hosts_club, back="club_calendar")
def open_now(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    due_dates.open_now(me, scheduled := access_scheduled_night(me, date_id))
    return redirect(scheduled.night or scheduled)


def _initial(night: Schedule | ScheduledNight) -> dict[str, Any]:
    return details_of(night) | {"setup": night.setup_id}


def _saved(form: DateForm, save: Callable[[schedules.Plan], object]) -> bool:
    """A refusal is shown beside its field."""
    if form.is_valid():
        try:
            save(form.plan())
        except PokerError as refusal:
            field = str(refusal.context.get("field"))
            form.add_error(field if field in form.fields else None, refusal.message)
    return form.is_valid()


def _form_page(request: HttpRequest, me: Member, form: DateForm, title: str, **more: object) -> HttpResponse:
    return render_club(request, me, "clubs/calendar/form.html", {"form": form, "title": title, **more})
