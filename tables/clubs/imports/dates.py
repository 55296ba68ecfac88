"""Dates as spreadsheets write them. What one date leaves open, the others of its sheet may settle."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from dateutil import parser

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.findings import Answers, Question
from tables.clubs.imports.sheets import Cell
from tables.clubs.problems import storable_gettext as _

_YEAR_FIRST = re.compile(r"(?<![\d/.-])((?:19|20)\d\d)([-/.])(\d\d?)\2(\d\d?)(?![\d/-])")
_YEAR_LAST = re.compile(r"(?<![\d/.$-])(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d)|(\.))?(?![\d/.-])")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_WORDED = re.compile(
    rf"\b(?:{_DAY}[ -]?(?:of )?{_MONTH}|{_MONTH}[ -]?{_DAY})(?:(?:,? |-)(?:\d{{4}}|'?\d\d(?!:)))?(?!\d)", re.IGNORECASE
)
_TIME = re.compile(r"(?<!\d)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?", re.IGNORECASE)
_DAY_ZERO = datetime(1899, 12, 30)  # A date that has lost its format is a count of days from this one.
_DAY_COUNTS = range(32_874, 73_051)  # From 1990 to 2099.
_LEAP_YEARS = datetime(1972, 1, 1), datetime(1976, 1, 1)
_MONTHS_OUT_OF_ORDER = 1  # A night that was forgotten may be written after later ones.
_WEEK = 7


class WrittenDate(NamedTuple):
    year: int | None
    month: int
    day: int
    time: time = time.min
    may_be_day_first: bool = False  # `month` is then just the first number, and `day` the second.
    other_year: int | None = None  # The first number, if the year that was read has only two digits.


@lru_cache(maxsize=4096)
def written_date(cell: Cell) -> WrittenDate | None:
    """Finds a date in a cell, which may also hold other words, such as a weekday."""
    if isinstance(cell, datetime):
        return _exact(cell)
    text = " ".join(str(cell)[:80].split())
    if re.fullmatch(r"\d{5}([.,]\d+)?", text) and int(text[:5]) in _DAY_COUNTS:
        return _exact(_DAY_ZERO + timedelta(seconds=round(Decimal(text.replace(",", ".")) * 86_400)))
    with suppress(ValueError, OverflowError):
        if re.match(r"(19|20)\d\d-?\d\d-?\d\d", text):
            return _exact(datetime.fromisoformat(text))
    with suppress(ValueError, OverflowError):
        return _spelled(text)
    return None


def year_in(title: str) -> int | None:
    """A whole date in a title may be the day on which the file was saved, so it says nothing."""
    year = None if written_date(title) else re.search(r"(?<!\d)(19[7-9]\d|20\d\d)(?!\d)", title)
    return int(year[0]) if year else None


def settle(written: Sequence[WrittenDate], answers: Answers, questions: set[Question]) -> list[datetime]:
    """Dates that name no zone are in UTC. While a question that it adds is unanswered, they are only provisional."""
    if _may_start_with_years(written):
        raise Malformed("bad_date", _("These dates may start with the year. Write the years with four digits."))
    unclear = [each for each in written if each.may_be_day_first and each.month != each.day]
    orders = {each.month > 12 for each in unclear if max(each.month, each.day) > 12}
    if len(orders) > 1:
        raise Malformed("bad_date", _("Some dates have the day first, and others the month. Write them all one way."))
    day_first = orders.pop() if orders else answers.day_first
    if unclear and day_first is None:
        questions.add("day_first")
    ordered = [d._replace(month=d.day, day=d.month) if d.may_be_day_first and day_first else d for d in written]
    if ordered and not any(each.year for each in ordered) and answers.year is None:
        questions.add("year")
    years = _years(ordered, answers.year or _LEAP_YEARS[0].year)
    return [_moment(each._replace(year=year), bool(questions)) for each, year in zip(ordered, years, strict=True)]


def _exact(moment: datetime) -> WrittenDate:
    return WrittenDate(moment.year, moment.month, moment.day, moment.timetz())


def _may_start_with_years(dates: Sequence[WrittenDate]) -> bool:
    """Read the usual way, 24-01-05 and 24-01-12 would be seven years apart, and not a week."""
    short = [(each.other_year, each.year) for each in dates if each.year and each.other_year and each.other_year > 12]
    if not short or len(short) < len(dates):
        return False
    firsts, years = zip(*short, strict=True)
    return bool(max(years) - min(years) >= max(firsts) - min(firsts) + _WEEK)


def _spelled(text: str) -> WrittenDate | None:
    clock = parser.parse(match[0]).time() if (match := _TIME.search(text)) else time.min
    text = _TIME.sub("", text)
    if match := _YEAR_FIRST.search(text):
        return WrittenDate(int(match[1]), int(match[3]), int(match[4]), clock)
    if match := _WORDED.search(text):
        one, other = (parser.parse(match[0], default=default) for default in _LEAP_YEARS)
        return WrittenDate(one.year if one == other else None, one.month, one.day, clock)
    if (match := _YEAR_LAST.search(text)) and (match[2] != "." or match[4] or match[5]):  # 12.5 is an amount.
        first, second = int(match[1]), int(match[3])
        year = parser.parserinfo().convertyear(int(match[4])) if match[4] else None
        other_year = first if len(match[4] or "") == 2 else None
        if match[2] == "." and second <= 12:  # Wherever full stops are used, the day comes first.
            return WrittenDate(year, second, first, clock, other_year=other_year)
        if 1 <= min(first, second) <= 12 and max(first, second) <= 31:
            return WrittenDate(year, first, second, clock, may_be_day_first=True, other_year=other_year)
    return None


def _years(dates: Sequence[WrittenDate], first_year: int) -> list[int]:
    """Dates run forwards or backwards, whichever takes less time, so January follows December."""
    known = next((place for place, each in enumerate(dates) if each.year), None)
    days = [(each.month, each.day) for each in dates]
    if known is None and days == sorted(days):
        return [first_year] * len(dates)
    gaps = [after.month - before.month for before, after in pairwise(dates)]
    slack = _MONTHS_OUT_OF_ORDER
    ways = ([way * ((way * gap + slack) % 12 - slack) for gap in gaps] for way in (1, -1))
    steps = min(ways, key=lambda steps: sum(map(abs, steps)))
    counted = [month // 12 for month in accumulate(steps, initial=dates[0].month - 1)]
    shift = first_year - min(counted) if known is None else (dates[known].year or 0) - counted[known]
    years = []
    for each, year in zip(dates, counted, strict=True):
        shift = each.year - year if each.year else shift
        years.append(year + shift)
    return years


def _moment(written: WrittenDate, is_provisional: bool) -> datetime:
    year, month, day, clock = written[:4]
    with suppress(ValueError):
        moment = datetime.combine(datetime(year or 0, month, 1 if is_provisional else day), clock, clock.tzinfo or UTC)
        if limits.FIRST_DATE <= moment.date() <= limits.LAST_DATE:
            return moment + timedelta(days=day - 1 if is_provisional else 0)
    facts = {"year": year, "month": month, "day": day}
    raise Malformed("bad_date", _("A night cannot be on day %(day)d of month %(month)d in %(year)d.") % facts)
