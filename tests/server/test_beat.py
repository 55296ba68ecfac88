"""Which tasks beat sends. The tests of clubs, imports, reviews and notifications check their own conditions."""

import threading
from collections import Counter
from unittest.mock import Mock

import psycopg
import pytest
from django.db import connection

from engine.table import commands
from pokersite.beat import Broadcasts, Scheduler
from pokersite.celery import app
from pokersite.server import registry
from tables import tasks
from tables.play import log_packing
from tests.shared.games import home_game
from tests.shared.waiting_work import has_work

pytestmark = pytest.mark.django_db


@pytest.fixture
def sent_in(monkeypatch):
    """Counts what a new beat sends in so many seconds."""
    connection.ensure_connection()
    monkeypatch.setattr(connection.connection, "prepare_threshold", None)  # So that it is put back.
    monkeypatch.setattr("pokersite.beat.ANSWER_SECONDS", None)
    monkeypatch.setattr(registry, "connect", Mock(return_value=connection.connection))

    def count(seconds, broadcasts=None):
        sent, beat = Counter(), Scheduler(app, Producer=Mock)
        beat.producer, beat.apply_entry = None, lambda entry, producer: sent.update([entry.name])
        beat._broadcasts = broadcasts or Mock(wait=lambda _: False)
        while beat._ticks < 4 * seconds:
            beat.tick()
        return sent

    return count


def test_an_idle_site_gets_a_sweep_every_three_seconds_and_each_other_task_once_a_minute(sent_in):
    assert sent_in(9) == {"sweep": 4}
    assert sent_in(60) == dict.fromkeys(app.conf.beat_schedule.keys() - {"cleanup"}, 1) | {"sweep": 21}


def test_while_any_clock_runs_a_sweep_is_sent_at_every_tick(sent_in):
    home_game(500, 500)
    assert sent_in(3) == {"sweep": 12}


def test_an_idle_beat_that_is_woken_sweeps_at_every_tick_again(sent_in):
    broadcasts = Mock(wait=Mock(side_effect=lambda _: bool(home_game(500, 500))))
    assert sent_in(20, broadcasts)["sweep"] == 3 + 55
    assert broadcasts.wait.call_count == 1


def test_a_commit_wakes_an_idle_beat(transactional_db):
    game, broadcasts = home_game(500, 500), Broadcasts()
    assert not broadcasts.wait(60)
    assert not broadcasts.wait(0)
    game.act("fold")
    assert broadcasts.wait(60)


def test_a_beat_that_cannot_reach_the_database_sends_everything(sent_in, monkeypatch):
    monkeypatch.setattr(registry, "connect", Mock(side_effect=psycopg.OperationalError))
    assert sent_in(2) == {"sweep": 8, "notifications": 2, "statistics": 1, "imports": 1}


def test_a_beat_does_not_wait_for_a_database_that_hangs(sent_in, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr("pokersite.beat.ANSWER_SECONDS", 0)
    monkeypatch.setattr(registry, "connect", answered.wait)
    try:
        assert sent_in(1) == {"sweep": 4, "notifications": 1}
    finally:
        answered.set()


def test_a_beat_ends_quietly_once_its_process_starts_no_more_threads(sent_in, monkeypatch):
    monkeypatch.setattr("concurrent.futures.thread._shutdown", True)  # As Python does when its main thread has ended.
    with pytest.raises(SystemExit):
        sent_in(1)


def test_a_hand_is_work_until_it_is_counted_and_again_when_it_is_old_enough_to_pack(time):
    game = home_game(500, 500)
    game.act("fold")
    game.do(commands.SitOut(game.players[0].person))
    for _ in range(2):
        assert has_work(tasks.count_hands)
        tasks.count_hands()
        assert not has_work(tasks.count_hands)
        time.skip(log_packing.DELAY.total_seconds() + 1)
