"""What a club's messages say, and who gets them by Web Push."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.clubs.dates import local_date
from tables.clubs.queries.calendar import attendance_at
from tables.clubs.queries.recap import recap
from tables.models import ClubMessage, ScheduledNight

Kind = ClubMessage.Kind


class Wording(NamedTuple):
    headline: str
    details: str
    path: str


def wording_of(message: ClubMessage) -> Wording:
    if night := message.night:
        # Translators: The night is a title, such as "Cash game" or one that a host typed.
        headline = _("The results of %(night)s are in.") % {"night": night}
        return Wording(headline, "", night.get_absolute_url())
    if scheduled := message.scheduled:
        return _about_date(message.kind, scheduled)
    headline = _("Reminders and results of %(club)s will be posted here.") % {"club": message.club.name}
    return Wording(headline, "", message.club.get_absolute_url())


def chat_text(message: ClubMessage) -> str:
    if message.night:
        return recap(message.night)
    headline, details, _path = wording_of(message)
    return f"{headline}\n{details}".strip()


def players_to_notify(message: ClubMessage) -> list[int]:
    """News of a date goes to all who have not said no, and results go to those who played."""
    members = message.club.members.with_access()
    if message.member_id:
        members = members.filter(pk=message.member_id)
    elif message.night:
        members = members.filter(results__night=message.night)
    elif message.scheduled:
        attendance = attendance_at(message.scheduled)
        members = members.exclude(
            pk__in=attendance.declined + (attendance.waiting if message.kind == Kind.OPENED else [])
        )
    return list(members.values_list("player", flat=True))


def _about_date(kind: str, scheduled: ScheduledNight) -> Wording:
    start = scheduled.starts_at.astimezone(scheduled.club.zone)
    facts = {"night": scheduled, "day": local_date(start, "long, no year"), "time": f"{start:%H:%M %Z}"}
    headlines: dict[str, str] = {
        # Translators: The night is a title, such as "Poker night". The day is like "Friday 4 January".
        Kind.REMINDER: _("%(night)s is on %(day)s at %(time)s."),
        Kind.OPENED: _("%(night)s is open for registration.") if scheduled.is_tournament else _("%(night)s is open."),
        Kind.CALLED_OFF: _("%(night)s on %(day)s at %(time)s is called off."),
        Kind.MOVED_UP: _("You have moved up from the waiting list for %(night)s on %(day)s."),
    }
    details = ""
    if kind == Kind.REMINDER:
        coming = _("Coming so far: %(count)d") % {"count": len(attendance_at(scheduled).coming)}
        details = f"{scheduled.place or _('Online')}\n{coming}"
    page = scheduled.night if kind == Kind.OPENED and scheduled.night else scheduled
    return Wording(headlines[kind] % facts, details, page.get_absolute_url())
