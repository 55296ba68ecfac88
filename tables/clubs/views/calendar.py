"""The calendar as members see it: the dates to come, one date, and their answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.errors import Malformed
from tables.access.clubs import access_member, access_scheduled_night, hosts_club
from tables.clubs.actions import answers
from tables.clubs.actions.due_dates import can_open_now
from tables.clubs.queries.calendar import Attendance, attendances, next_night, takes_answers, upcoming
from tables.clubs.queries.members import member_names
from tables.clubs.recurrence import rule_in_words
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import Answer, Member, ScheduledNight


class DateRow(NamedTuple):
    scheduled: ScheduledNight
    attendance: Attendance
    choice: str
    place_in_line: int | None
    choices: Sequence[tuple[str, Any]]  # Empty once the night takes no answers.


def own_next_night(me: Member) -> DateRow | None:
    scheduled = next_night(me.club)
    return _rows(me, [scheduled])[0] if scheduled else None


@club_view("GET")
def calendar(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, upcoming(me.club))
    return render_club(request, me, "clubs/calendar/calendar.html", {"page": page, "rows": _rows(me, list(page))})


@club_view("GET")
def one_date(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    scheduled = access_scheduled_night(me, date_id)
    row, names = _rows(me, [scheduled])[0], member_names(me.club)
    groups = {
        pgettext("list of members", "Coming"): row.attendance.coming,
        _("Waiting list"): row.attendance.waiting,
        _("Maybe"): row.attendance.maybe,
        pgettext("list of members", "Not coming"): row.attendance.declined,
    }
    context = {
        "row": row,
        "scheduled": scheduled,
        "rule": rule_in_words(scheduled.schedule),
        "groups": [(title, [names[member] for member in members]) for title, members in groups.items() if members],
        "others": me.club.members.current().exclude(pk=me.pk).order_by("name_key").values_list("pk", "name"),
        "can_open": can_open_now(scheduled),
        "can_start_in_person": scheduled.place and scheduled.is_planned and scheduled.date == me.club.today(),
    }
    return render_club(request, me, "clubs/calendar/date.html", context)


@club_view("POST", back="club_calendar")
def answer(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    scheduled = access_scheduled_night(me, date_id)
    answers.answer(me, scheduled, me, request.POST.get("choice", ""))
    return redirect(me.club if request.POST.get("from") == "club" else scheduled)


@club_view("POST", only=hosts_club, back="club_calendar")
def answer_for(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    scheduled, typed = access_scheduled_night(me, date_id), request.POST.get("member", "")
    if not (typed.isdecimal() and len(typed) < 19):
        raise Malformed("no_such_member", _("Choose a member."))
    answers.answer(me, scheduled, access_member(me, int(typed)), request.POST.get("choice", ""))
    return redirect(scheduled)


def _rows(me: Member, dates: list[ScheduledNight]) -> list[DateRow]:
    found = attendances(me.club, dates)
    return [
        DateRow(
            each,
            found[each.pk],
            found[each.pk].choice_of(me.pk),
            found[each.pk].place_in_line(me.pk),
            Answer.Choice.choices if takes_answers(each) else (),
        )
        for each in dates
    ]
