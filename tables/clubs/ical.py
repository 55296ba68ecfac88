"""The calendar as iCalendar.

Each date is an event of its own, with its time in UTC. A calendar program then needs no rules for recurrence or for
daylight saving, and cannot apply them differently from the site.
"""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.utils.translation import gettext as _

from tables.models import Club, ScheduledNight

SHOWN_LENGTH = timedelta(hours=4)
REFRESH_INTERVAL = timedelta(hours=1)


def as_icalendar(club: Club, dates: Iterable[ScheduledNight], link: Callable[[str], str], *, is_feed: bool) -> bytes:
    """`link` turns a path into a full address."""
    from icalendar import Calendar, Event, vDuration, vText  # Few requests need the library.

    calendar = Calendar()
    calendar.add("prodid", "-//pokersite//Clubs//EN")
    calendar.add("version", "2.0")
    if is_feed:  # Some programs make a new calendar from any file that has a name, which one night must not cause.
        calendar.add("x-wr-calname", vText(club.name))
        calendar.add("refresh-interval", vDuration(REFRESH_INTERVAL), {"value": "DURATION"})
    for scheduled in dates:
        url = link(scheduled.get_absolute_url())
        title = _("%(night)s · %(club)s") if scheduled.is_planned else _("Called off: %(night)s · %(club)s")
        properties = {
            "uid": str(scheduled.uid),
            "sequence": scheduled.sequence,
            "dtstamp": scheduled.revised_at,
            "last-modified": scheduled.revised_at,
            "dtstart": scheduled.starts_at,
            "dtend": scheduled.starts_at + SHOWN_LENGTH,
            "status": "CONFIRMED" if scheduled.is_planned else "CANCELLED",
            "summary": title % {"night": scheduled, "club": club.name},
            "location": scheduled.place or _("Online"),
            "description": url,
            "url": url,
        }
        event = Event()
        for name, value in properties.items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
