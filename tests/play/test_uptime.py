"""The timers run throughout these, and only web processes come and go."""

from time import time_ns
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection

from tables.models import Table
from tables.play import uptime
from tables.shared import broadcast
from tables.shared.clock import now as read_the_real_clock
from tests.shared.games import home_game

pytestmark = pytest.mark.django_db

HOUR = 3_600_000


@pytest.fixture
def run(time, monkeypatch):
    def run(seconds, *webs):
        for _ in range(seconds * 2):
            for web in webs:
                monkeypatch.setattr(uptime, "_this_process", web)
                uptime.note_web_alive(time.now)
            time.run(0.5)

    run(1, "one", "two")
    return run


@pytest.fixture
def game(run):
    return home_game(500, 500, action_seconds=10, time_bank_seconds=0)


def test_with_the_site_whole_a_player_is_timed_out(game, run):
    run(11, "one", "two")
    assert game.events("timeout")


def test_nobody_is_timed_out_for_as_long_as_no_web_process_answers(game, run):
    run(100)
    run(9, "three", "four")
    assert not game.events("timeout")
    run(13, "three", "four")
    assert game.events("timeout")


def test_a_web_process_that_froze_for_a_moment_costs_nobody_their_clock(game, run):
    run(6, "one", "two")
    run(3, "one")
    run(9, "one", "two")
    assert not game.events("timeout")


def test_a_web_process_that_never_comes_back_is_given_up(game, run):
    run(39, "one")
    assert not game.events("timeout")
    run(13, "one")
    assert game.events("timeout")


def test_a_web_process_that_is_cut_off_from_the_database_costs_nobody_their_clock(game, run, time):
    def refuse(*_):
        raise OperationalError

    for _ in range(22):
        with connection.execute_wrapper(refuse):
            uptime.note_web_alive(time.now)
        second, uptime._this_process = uptime._this_process, "one"
        uptime.note_web_alive(time.now)
        uptime._this_process = second
        time.run(0.5)
    assert not game.events("timeout")


def read_the_clock_an_hour_ahead():
    with patch("time.time_ns", return_value=time_ns() + HOUR * 1_000_000):
        read_the_real_clock()


def test_play_does_not_wait_for_a_clock_that_was_set_back(game, run, time):
    read_the_clock_an_hour_ahead()
    time.now -= HOUR
    run(9, "one", "two")
    assert not game.events("timeout")
    run(3, "one", "two")
    assert game.events("timeout")


@pytest.mark.parametrize("seconds_until_it_lands", [0, 1])
def test_a_claim_by_a_clock_that_was_ahead_for_an_instant_holds_up_no_table(game, run, time, seconds_until_it_lands):
    read_the_clock_an_hour_ahead()
    run(seconds_until_it_lands, "one", "two")
    Table.objects.update(due_at=time.now + HOUR)
    run(22, "one", "two")
    assert game.events("timeout")


def test_a_web_process_that_is_added_and_leaves_without_visitors_restarts_no_clock(game, run, time):
    run(2, "one", "two")
    uptime.note_web_start("three", time.now, is_added=True)
    run(4, "one", "two", "three")
    uptime.forget_web()
    run(5, "one", "two")
    assert game.events("timeout")


def test_a_web_process_that_is_replaced_at_once_restarts_each_clock_once(game, run, time):
    run(5, "one", "two")
    uptime.note_web_start("two", time.now, is_added=False)
    run(6, "one", "two")
    assert not game.events("timeout")
    run(11, "one", "two")
    assert game.events("timeout")


def test_a_web_process_broadcasts_its_actions_unless_it_has_been_alone_for_a_while(run, time, monkeypatch):
    told = []
    monkeypatch.setattr(broadcast, "to_site", told.append)
    run(uptime.MOVING_MS // 1000, "one")
    assert not uptime.is_only_web()
    run(5, "one")
    assert (uptime.is_only_web(), told) == (True, [])
    uptime.note_web_start("three", time.now, is_added=True)
    run(1, "one")
    assert (uptime.is_only_web(), told) == (False, [{"type": "missed"}])
