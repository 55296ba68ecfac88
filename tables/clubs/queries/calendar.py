"""Reading the calendar, and who is coming."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.clubs.queries.members import merges_in
from tables.models import Answer, Club, ScheduledNight

STILL_ON = timedelta(hours=3)  # For this long after its start, a night is shown, takes answers and may open late.
FEED_PAST = timedelta(days=90)

Status, Outcome = ScheduledNight.Status, ScheduledNight.Outcome


@dataclass(frozen=True)
class Attendance:
    """Members' ids, in the order in which they answered."""

    coming: list[int]
    waiting: list[int]
    maybe: list[int]
    declined: list[int]

    def choice_of(self, member: int) -> str:
        groups = {"yes": self.coming + self.waiting, "maybe": self.maybe, "no": self.declined}
        return next((choice for choice, members in groups.items() if member in members), "")

    def place_in_line(self, member: int) -> int | None:
        return self.waiting.index(member) + 1 if member in self.waiting else None


def upcoming(club: Club) -> QuerySet[ScheduledNight]:
    """Includes skipped dates, and leaves out a night whose game has ended."""
    dates = club.scheduled_nights.filter(starts_at__gt=timezone.now() - STILL_ON).exclude(status=Status.DROPPED)
    not_over = ~Q(outcome=Outcome.OPENED) | Q(night__is_final=False)
    return dates.filter(not_over).select_related("setup", "schedule", "night").order_by("starts_at", "pk")


def next_night(club: Club) -> ScheduledNight | None:
    return upcoming(club).filter(status=Status.PLANNED).first()


def takes_answers(scheduled: ScheduledNight) -> bool:
    return scheduled.is_planned and timezone.now() < scheduled.starts_at + STILL_ON


def feed_dates(club: Club) -> QuerySet[ScheduledNight]:
    return club.scheduled_nights.filter(starts_at__gt=timezone.now() - FEED_PAST).order_by("starts_at", "pk")


def uses_setup(club: Club, setup_id: int) -> bool:
    pending = club.scheduled_nights.filter(outcome=Outcome.PENDING).exclude(status=Status.DROPPED)
    in_series = Q(schedule__setup=setup_id) & ~Q(schedule__repeat="never")
    return pending.filter(Q(setup=setup_id) | in_series).exists()


def attendance_at(scheduled: ScheduledNight) -> Attendance:
    return attendances(scheduled.club, [scheduled])[scheduled.pk]


def attendances(club: Club, dates: Sequence[ScheduledNight]) -> dict[int, Attendance]:
    """Who has a seat is worked out from the order of the answers and never stored, so it cannot exceed the limit.

    Merged members count once. Their latest answer stands, and two answers of yes keep the earlier place.
    """
    merges, current = merges_in(club), set(club.members.current().values_list("pk", flat=True))
    choices: defaultdict[int, dict[int, str]] = defaultdict(dict)
    rows = Answer.objects.filter(scheduled__in=dates).order_by("pk").values_list("scheduled", "member", "choice")
    for scheduled, answerer, choice in rows:
        member = merges.get(answerer, answerer)
        if member in current and choices[scheduled].get(member) != choice:
            choices[scheduled].pop(member, None)
            choices[scheduled][member] = choice
    return {each.pk: _attendance(choices[each.pk], each.limit) for each in dates}


def _attendance(choices: dict[int, str], limit: int | None) -> Attendance:
    yes, maybe, no = ([member for member, own in choices.items() if own == choice] for choice in Answer.Choice.values)
    seats = len(yes) if limit is None else limit
    return Attendance(yes[:seats], yes[seats:], maybe, no)
