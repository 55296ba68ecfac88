"""Scheduling, opening games on time, answers, and iCalendar. The clock starts on Tuesday 1 January 2030."""

from datetime import date, time
from functools import partial
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from icalendar import Calendar

from engine.errors import Illegal
from engine.table import Settings
from engine.tournament import Format, Level
from tables import tasks
from tables.clubs.actions import answers, due_dates, membership, merging, schedules
from tables.clubs.actions.clubs import change_settings, delete_club
from tables.clubs.actions.setups import delete_setup, save_setup
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.calendar import attendance_at, upcoming
from tables.clubs.queries.personal_data import clubs_of
from tables.clubs.recurrence import dates_of, moment_of
from tables.models import CalendarFeed, ClubMessage, Schedule, ScheduledNight, SiteRules, Table
from tests.clubs.calendars import plan, schedule, utc
from tests.clubs.harness import club_of
from tests.ledger.nights import words
from tests.shared.games import at_once
from tests.shared.waiting_work import has_work

pytestmark = pytest.mark.usefixtures("calendar_clock")


@pytest.mark.parametrize(
    ("repeat", "first", "following"),
    [
        ("never", "2030-01-04", []),
        ("weekly", "2030-01-04", ["01-11", "01-18", "01-25"]),
        ("every_other_week", "2030-01-06", ["01-20", "02-03", "02-17"]),
        ("nth_weekday", "2030-01-25", ["02-22", "03-22"]),
        ("last_weekday", "2030-01-25", ["02-22", "03-29"]),
    ],
)
def test_the_dates_of_each_rule_include_the_last_date(repeat, first, following):
    rule = Schedule(repeat=repeat, first_date=date.fromisoformat(first), last_date=date(2030, 3, 29))
    assert [str(day) for day in islice(dates_of(rule), 4)] == [first, *(f"2030-{day}" for day in following)]


@pytest.mark.parametrize(
    ("zone", "local", "expected"),
    [
        ("America/New_York", "2030-03-10 02:30", "2030-03-10 07:30"),  # This time does not exist.
        ("America/New_York", "2030-11-03 01:30", "2030-11-03 05:30"),  # This one happens twice.
        ("Australia/Lord_Howe", "2030-10-06 02:15", "2030-10-05 15:45"),  # The clocks jump by half an hour.
    ],
)
def test_times_that_are_missing_or_doubled(zone, local, expected):
    day, at = local.split()
    assert moment_of(date.fromisoformat(day), time.fromisoformat(at), ZoneInfo(zone)) == utc(expected)


def events(response):
    return {str(event["uid"]): event for event in Calendar.from_ical(response.content).walk("VEVENT")}


def test_a_series_keeps_its_hour_and_its_changes_reach_a_feed(db):
    club = club_of("Ann", "Bob", time_zone="Europe/London")
    place = "1 High St; flat 2, <b>back</b> door"
    typed = {"day": "2030-03-22", "time": "20:00", "repeat": "weekly", "last_date": "2030-04-12", "place": place}
    for _ in range(2):
        club.post("calendar/new/", typed | {"once": "abc"})
    first, moved, skipped, last = dates = list(upcoming(club.row))
    assert [each.starts_at.hour for each in dates] == [20, 20, 19, 19]
    home = club.get(by="Bob")
    assert "Friday 22 March, 20:00" in words(home)
    assert b"<b>back" not in home.content

    club.post("reminders/feed/", by="Bob")
    feed = partial(Client().get, CalendarFeed.objects.get().get_absolute_url())
    before = events(feed())
    assert events(club.get(f"calendar/{first.pk}/night.ics")) == {str(first.uid): before[str(first.uid)]}
    assert before[str(first.uid)]["location"] == place

    club.post(f"calendar/{moved.pk}/change/", typed | {"day": "2030-03-30", "time": "18:00"})
    for _ in range(2):
        club.post(f"calendar/{skipped.pk}/skip/")
    club.post(f"calendar/series/{first.schedule_id}/", typed | {"time": "21:00", "last_date": "2030-04-05"})
    after = events(feed())
    assert list(after) == list(before)
    assert [(f"{each.start:%d %H}", each["sequence"], each["status"]) for each in after.values()] == [
        ("22 21", 1, "CONFIRMED"),
        ("30 18", 1, "CONFIRMED"),
        ("05 20", 2, "CANCELLED"),
        ("12 19", 1, "CANCELLED"),
    ]
    club.post(f"calendar/series/{first.schedule_id}/", typed)
    assert events(feed())[str(last.uid)]["status"] == "CONFIRMED"
    change_settings(club.owner, "Club", "Asia/Tokyo")
    assert events(feed())[str(first.uid)].start == utc("2030-03-22 11:00")
    club.post(f"calendar/series/{first.schedule_id}/end/")
    assert {each["status"] for each in events(feed()).values()} == {"CANCELLED"}

    membership.leave(club["Bob"])
    membership.join(club.row, club["Bob"].player)
    assert feed().status_code == 404
    club.post("reminders/feed/")
    link = CalendarFeed.objects.get().get_absolute_url()
    assert link in club.get("reminders/").text
    club.post("reminders/feed/revoke/")
    assert Client().get(link).status_code == 404


def test_a_bad_plan_is_explained_and_changes_nothing(db):
    club = club_of("Ann")
    good = {"day": "2030-01-04", "time": "20:00", "repeat": "weekly", "place": "Here"}
    for bad, reason in [
        ({"day": "2030-01-01", "time": "11:59"}, "has passed"),
        ({"day": "9999-12-31"}, "years from"),
        ({"day": "2030-01-29", "repeat": "nth_weekday"}, "fifth such weekday"),
        ({"repeat": "last_weekday"}, "not the last"),
        ({"last_date": "2030-01-03"}, "before the first"),
        ({"place": " "}, "needs a place"),
        ({"limit": "0"}, "A limit is from 1"),
        ({"setup": "999"}, "valid choice"),
    ]:
        assert reason in words(club.post("calendar/new/", good | bad))
    assert not Schedule.objects.exists()


def test_two_workers_open_one_game_and_parallel_answers_keep_the_limit(transactional_db, calendar_clock):
    club = club_of("Ann", "Bob", "Cy", "Di")
    [night] = schedule(club, "2030-01-04", setup=save_setup(club.owner, "Usual", Settings()), limit=2)
    members = [*club.row.members.all(), club["Bob"]]
    at_once(*(partial(answers.answer, each, ScheduledNight.objects.get(), each, "yes") for each in members))
    attendance = attendance_at(night)
    assert (len(attendance.coming), len(attendance.waiting), night.answers.count()) == (2, 2, 4)

    calendar_clock.run_at("2030-01-04 19:59:59")
    assert not Table.objects.exists()
    calendar_clock.now = utc("2030-01-04 20:00")
    assert has_work(tasks.run_club_calendars)
    at_once(due_dates.run_due_dates, due_dates.run_due_dates)
    assert club.row.nights.get().table == Table.objects.get()
    assert words(club.get()).count("Go to the game") == 1
    club.row.nights.all().delete()
    calendar_clock.run_at("2030-01-04 20:01")
    club.post(f"calendar/{night.pk}/open/")
    assert Table.objects.count() == 1
    assert sorted(ClubMessage.objects.values_list("kind", flat=True)) == ["opened", "reminder"]


def test_a_series_survives_outages_and_the_loss_of_its_host(db, calendar_clock, monkeypatch):
    club = club_of("Ann", hosts=["Hal"])
    setup = save_setup(club.owner, "Freezeout", Format((Level(10, 20, 0, 600),), 1_000))
    dates = schedule(club, "2030-01-04", by=club["Hal"], setup=setup, repeat="weekly")
    with pytest.raises(Illegal, match="uses this set-up"):
        delete_setup(club.owner, setup.pk)

    def game():
        tournament = club.row.nights.latest("pk").tournament
        return tournament.owner.username, tournament.starts_at

    calendar_clock.run_at("2030-01-04 19:30")
    assert game() == ("Hal", utc("2030-01-04 20:00"))
    membership.leave(club["Hal"])
    calendar_clock.run_at("2030-01-11 22:00")
    assert game() == ("Ann", utc("2030-01-11 22:10"))

    with monkeypatch.context() as stopped:  # The worker fails after opening the game, and before its commit.
        stopped.setattr(due_dates, "save_with_due_time", None)
        calendar_clock.run_at("2030-01-18 19:30")
    assert club.row.nights.count() == 2
    calendar_clock.run_at("2030-01-18 19:31")
    assert club.row.nights.count() == 3

    schedules.skip_date(club.owner, dates[3])
    calendar_clock.run_at("2030-01-25 20:00")
    monkeypatch.setattr("tables.clubs.actions.setups.site_rules", lambda: SiteRules(hosting=SiteRules.Hosting.STAFF))
    calendar_clock.run_at("2030-02-01 20:00")
    calendar_clock.run_at("2031-01-01 12:00")
    outcomes = list(club.row.scheduled_nights.order_by("starts_at").values_list("outcome", flat=True))
    assert outcomes[:6] == ["opened", "opened", "opened", "passed", "refused", "missed"]
    assert (club.row.nights.count(), upcoming(club.row).count()) == (3, 16)
    assert upcoming(club.row).first().starts_at == utc("2031-01-03 20:00")
    assert list(club_differences()) == []
    delete_club(club.owner, club.row.name)
    assert not ScheduledNight.objects.exists()


def test_the_waiting_list_moves_up(db):
    club = club_of("Ann", "Bob", "Cy", "Di", "Ed")
    robert = membership.add_member(club.owner, "Robert")
    [night] = schedule(club, "2030-01-04", limit=2)

    def line():
        night.refresh_from_db()
        attendance, names = attendance_at(night), dict(club.row.members.values_list("pk", "name"))
        return [names[each] for each in attendance.coming], [names[each] for each in attendance.waiting]

    club.post(f"calendar/{night.pk}/answer-for/", {"member": robert.pk, "choice": "yes"})
    for name in ("Bob", "Cy", "Di", "Ed", "Ann", "Cy"):
        answers.answer(club[name], night, club[name], "yes")
    assert line() == (["Robert", "Bob"], ["Cy", "Di", "Ed", "Ann"])
    assert "number 4 on the waiting list" in words(club.get())
    merging.merge(club.owner, robert, club["Bob"])
    assert line() == (["Bob", "Cy"], ["Di", "Ed", "Ann"])
    club.post(f"calendar/{night.pk}/answer/", {"choice": "maybe"}, by="Bob")
    membership.remove(club.owner, club["Cy"])
    membership.let_in(club.owner, club["Cy"])
    assert line() == (["Di", "Ed"], ["Ann"])
    schedules.change_date(club.owner, night, plan("2030-01-04", limit=3))
    assert line() == (["Di", "Ed", "Ann"], [])
    assert list(ClubMessage.objects.order_by("pk").values_list("member__name", flat=True)) == ["Cy", "Di", "Ed", "Ann"]
    assert clubs_of(club["Bob"].player)[0]["answers"] == [{"choice": "maybe", "starts_at": night.starts_at}]
    assert "yes, maybe or no" in words(club.post(f"calendar/{night.pk}/answer/", {"choice": "perhaps"}))
    club.post(f"calendar/{night.pk}/skip/")
    assert "has been called off" in words(club.post(f"calendar/{night.pk}/answer/", {"choice": "no"}))
    assert line() == (["Di", "Ed", "Ann"], [])
