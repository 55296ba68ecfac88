import pytest

from tests.clubs.calendars import CalendarClock


@pytest.fixture
def calendar_clock(monkeypatch):
    return CalendarClock(monkeypatch)
