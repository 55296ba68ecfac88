"""Answering yes, maybe or no, and telling those who move up from the waiting list."""

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.clubs.actions.locking import as_host, as_member
from tables.clubs.queries.calendar import STILL_ON, attendance_at, takes_answers, upcoming
from tables.clubs.queries.members import merges_in
from tables.models import Answer, CalendarFeed, Club, ClubMessage, Member, ScheduledNight


def answer(by: Member, scheduled: ScheduledNight, member: Member, choice: str) -> None:
    """Members answer for themselves, and hosts for anyone. Saying yes again keeps the place in line."""
    if choice not in Answer.Choice.values:
        raise Malformed("bad_answer", _("An answer is yes, maybe or no."))
    with as_member(by) if member == by else as_host(by):
        scheduled.refresh_from_db()
        if not takes_answers(scheduled):
            raise Illegal("not_planned", _("That night is over, or has been called off."))
        if not by.club.members.current().filter(pk=member.pk).exists():
            raise Illegal("not_member", _("%(name)s is not in the club.") % {"name": member.name})
        if attendance_at(scheduled).choice_of(member.pk) != choice:
            scheduled.answers.filter(member__in=_with_merged(member)).delete()
            scheduled.answers.create(member=member, choice=choice)
            follow_waiting_list(scheduled)


def follow_waiting_list(scheduled: ScheduledNight) -> None:
    """Call it, with the club locked, after anything that may have freed a seat."""
    attendance, merges = attendance_at(scheduled), merges_in(scheduled.club)
    yes = scheduled.answers.filter(choice=Answer.Choice.YES)
    rows = [(pk, merges.get(member, member), was) for pk, member, was in yes.values_list("pk", "member", "was_waiting")]
    had_seats = {member for _pk, member, was_waiting in rows if not was_waiting}
    for member in set(attendance.coming) - had_seats if takes_answers(scheduled) else ():
        scheduled.messages.create(
            club=scheduled.club,
            kind=ClubMessage.Kind.MOVED_UP,
            member_id=member,
            expires_at=scheduled.starts_at + STILL_ON,
        )
    waiting = [pk for pk, member, _was in rows if member in attendance.waiting]
    yes.filter(pk__in=waiting, was_waiting=False).update(was_waiting=True)
    yes.filter(was_waiting=True).exclude(pk__in=waiting).update(was_waiting=False)


def follow_waiting_lists(club: Club) -> None:
    for scheduled in upcoming(club).filter(limit__isnull=False, answers__isnull=False).distinct():
        follow_waiting_list(scheduled)


def leave_calendar(member: Member) -> None:
    """Ends the member's feed and frees their seats. Neither comes back if they join again."""
    own = _with_merged(member)
    CalendarFeed.objects.filter(member__in=own).delete()
    Answer.objects.filter(member__in=own, scheduled__starts_at__gt=timezone.now() - STILL_ON).delete()
    follow_waiting_lists(member.club)


def _with_merged(member: Member) -> list[int]:
    return [member.pk, *(merged for merged, last in merges_in(member.club).items() if last == member.pk)]
