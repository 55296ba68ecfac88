from unittest.mock import Mock

import pytest

from pokersite import health
from pokersite.server.restarts import STALL_SECONDS, Restarter, StallDetector


def test_a_service_that_keeps_dying_is_restarted_less_and_less_often():
    starts = []
    watch = Restarter(Mock(process=lambda: None), lambda: starts.append(now))
    for now in range(100):
        watch.restart_if_stopped(now)
    assert starts == [0, 1, 3, 7, 15, 31, 61, 91]


@pytest.mark.parametrize(("down", "ended"), [(["timers"], True), (["database", "timers"], False), ([], False)])
def test_silent_timers_are_ended_unless_a_server_is_to_blame(monkeypatch, down, ended):
    monkeypatch.setattr(health, "has_heartbeat", lambda: not down)
    monkeypatch.setattr(health, "parts_down", lambda: down)
    beat = Mock()
    watch = StallDetector([beat], alive_at=0)
    watch.check(STALL_SECONDS - 1)
    assert not beat.kill.called
    watch.check(STALL_SECONDS + 1)
    assert beat.kill.called == ended
