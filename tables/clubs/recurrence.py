"""The dates of a schedule, and the moment at which a date and a time on the club's clock fall."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.errors import Malformed
from tables.clubs.limits import LAST_DATE
from tables.models import Schedule

Repeat = Schedule.Repeat


def moment_of(day: date, clock_time: time, zone: ZoneInfo) -> datetime:
    """Follows iCalendar's rule. A time that happens twice is the first of the two. A time that the clocks jump over
    is moved on by the length of the jump, so 02:30 becomes 03:30.
    """
    return datetime.combine(day, clock_time, zone).astimezone(UTC)


def dates_of(schedule: Schedule) -> Iterator[date]:
    """The rule counts days and knows no time zone, so that daylight saving cannot shift it."""
    from dateutil import rrule  # Few requests need the library, so the others do not load it.

    first = schedule.first_date
    last = (schedule.last_date or LAST_DATE) if schedule.repeats else first
    start, until = datetime.combine(first, time.min), datetime.combine(last, time.min)
    if schedule.repeat in (Repeat.NTH_WEEKDAY, Repeat.LAST_WEEKDAY):
        nth = _week_of_month(first) if schedule.repeat == Repeat.NTH_WEEKDAY else -1
        rule = rrule.rrule(rrule.MONTHLY, start, until=until, byweekday=rrule.weekday(first.weekday(), nth))
    else:
        weeks = 2 if schedule.repeat == Repeat.EVERY_OTHER_WEEK else 1
        rule = rrule.rrule(rrule.WEEKLY, start, until=until, interval=weeks)
    return (moment.date() for moment in rule)


def require_clear_rule(schedule: Schedule) -> None:
    first = schedule.first_date
    if schedule.repeat == Repeat.NTH_WEEKDAY and _week_of_month(first) == 5:
        message = _("That is the fifth such weekday of its month, and most months have four. Choose the last one.")
        raise Malformed("bad_repeat", message, field="repeat")
    if schedule.repeat == Repeat.LAST_WEEKDAY and (first + timedelta(weeks=1)).month == first.month:
        raise Malformed("bad_repeat", _("That date is not the last such weekday of its month."), field="repeat")
    if schedule.last_date and not schedule.repeats:
        raise Malformed("bad_repeat", _("Choose how it repeats, or leave the last date empty."), field="repeat")
    if schedule.last_date and schedule.last_date < first:
        raise Malformed("bad_date", _("The last date is before the first."), field="last_date")


def rule_in_words(schedule: Schedule) -> str:
    day = schedule.first_date
    if not schedule.repeats:
        return ""
    weekly, every_other_week, *nth, last = _weekend_rules() if day.weekday() >= 5 else _weekday_rules()
    rules: dict[str, str] = {
        Repeat.WEEKLY: weekly,
        Repeat.EVERY_OTHER_WEEK: every_other_week,
        Repeat.LAST_WEEKDAY: last,
    }
    return (rules.get(schedule.repeat) or nth[_week_of_month(day) - 1]) % {"weekday": date_format(day, "l")}


def _weekday_rules() -> list[str]:
    return [
        pgettext("Monday to Friday", "Every %(weekday)s"),
        pgettext("Monday to Friday", "Every other %(weekday)s"),
        pgettext("Monday to Friday", "The first %(weekday)s of each month"),
        pgettext("Monday to Friday", "The second %(weekday)s of each month"),
        pgettext("Monday to Friday", "The third %(weekday)s of each month"),
        pgettext("Monday to Friday", "The fourth %(weekday)s of each month"),
        pgettext("Monday to Friday", "The last %(weekday)s of each month"),
    ]


def _weekend_rules() -> list[str]:
    """In Portuguese these two days differ in gender from the others."""
    return [
        pgettext("Saturday or Sunday", "Every %(weekday)s"),
        pgettext("Saturday or Sunday", "Every other %(weekday)s"),
        pgettext("Saturday or Sunday", "The first %(weekday)s of each month"),
        pgettext("Saturday or Sunday", "The second %(weekday)s of each month"),
        pgettext("Saturday or Sunday", "The third %(weekday)s of each month"),
        pgettext("Saturday or Sunday", "The fourth %(weekday)s of each month"),
        pgettext("Saturday or Sunday", "The last %(weekday)s of each month"),
    ]


def _week_of_month(day: date) -> int:
    return (day.day + 6) // 7
