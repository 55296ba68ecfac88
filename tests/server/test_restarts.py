import time
from unittest.mock import Mock

import pytest

from pokersite import health
from pokersite.server.restarts import STALL_SECONDS, Restarter, StallDetector
from pokersite.server.service import wait_until
from pokersite.server.supervisor import Supervisor


def test_a_service_that_keeps_dying_is_restarted_less_and_less_often():
    starts = []
    watch = Restarter(Mock(is_running=lambda: False), lambda: starts.append(now))
    for now in range(100):
        watch.restart_if_stopped(now)
    assert starts == [0, 1, 3, 7, 15, 31, 61, 91]


@pytest.mark.parametrize(("down", "ended"), [(["timers"], True), (["database", "timers"], False), ([], False)])
def test_silent_timers_are_ended_unless_a_server_is_to_blame(monkeypatch, down, ended):
    monkeypatch.setattr(health, "has_heartbeat", lambda: not down)
    monkeypatch.setattr(health, "parts_down", lambda: down)
    worker = Mock()
    watch = StallDetector(worker, alive_at=0)
    watch.check(STALL_SECONDS - 1)
    assert not worker.kill.called
    watch.check(STALL_SECONDS + 1)
    assert worker.kill.called == ended


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that each `time.sleep` will really take. The one after the last raises IndexError."""
    passed, pauses = [], []
    monkeypatch.setattr("pokersite.server.awake_clock.time", Mock(monotonic=lambda: sum(passed)))
    for module in ("service", "supervisor"):
        sleeping = Mock(wraps=time, sleep=lambda _: passed.append(pauses.pop(0)))
        monkeypatch.setattr(f"pokersite.server.{module}.time", sleeping)
    return pauses


@pytest.mark.parametrize(("silence", "ended"), [([3600] + [1] * 8, False), ([3600] + [1] * (STALL_SECONDS + 8), True)])
def test_the_time_that_the_machine_slept_is_not_held_against_the_timers(monkeypatch, pauses, servers, silence, ended):
    monkeypatch.setattr(health, "parts_down", lambda: ["timers"])
    pauses += silence
    worker = Mock()
    with pytest.raises(IndexError):
        Supervisor.watch(Mock(worker=worker, least_webs=1, most_webs=1, restarters=[Mock()]))
    assert worker.kill.called == ended


def test_a_sleep_does_not_use_up_the_wait_for_a_process(pauses):
    pauses += [3600, 1, 1]
    assert wait_until(lambda: not pauses, 10)
