"""Scheduling in a line, and a clock that tests set."""

from datetime import UTC, date, datetime, time

from django.utils import timezone

from tables.clubs.actions import due_dates, schedules


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def plan(day, at="20:00", **details):
    where = {} if "setup" in details else {"place": "Ann's kitchen"}
    return schedules.Plan(date.fromisoformat(str(day)), time.fromisoformat(at), **where | details)


def schedule(club, day, at="20:00", by=None, **details):
    """Returns the schedule's dates."""
    return list(schedules.schedule_nights(by or club.owner, plan(day, at, **details)).dates.order_by("starts_at"))


class CalendarClock:
    def __init__(self, monkeypatch):
        self.now = utc("2030-01-01 12:00")
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def run_at(self, text):
        self.now = utc(text)
        due_dates.run_due_dates()
