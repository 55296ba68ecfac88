"""When a web process looks for garbage."""

from unittest.mock import Mock, call

import pytest

from pokersite.server import garbage

AT_START = 1_000_000
CROWD = 10_000


@pytest.fixture
def checks(monkeypatch):
    """Given the sockets and the blocks of memory beyond theirs at each check, says what was collected."""

    def run(*states):
        sockets, collector, made = [], Mock(), []
        clock = Mock(now=0, blocks=AT_START)

        def sleep(seconds):
            clock.now += seconds
            count, surplus = states[len(made)]
            sockets[:] = range(count)
            clock.blocks = AT_START + garbage.BLOCKS_A_SOCKET * count + surplus

        def wait(*, has_many_sockets):
            if clock.now:
                full, young = call() in collector.collect.mock_calls, call(0) in collector.collect.mock_calls
                made.append("all" if full else "young" if young else None)
                collector.reset_mock()
            real_wait(has_many_sockets=has_many_sockets)

        real_wait = garbage._wait
        monkeypatch.setattr(garbage, "_wait", wait)
        monkeypatch.setattr(garbage, "gc", collector)
        monkeypatch.setattr(garbage, "time", Mock(monotonic=lambda: clock.now, sleep=sleep))
        monkeypatch.setattr(garbage, "sys", Mock(getallocatedblocks=lambda: clock.blocks))
        with pytest.raises(IndexError):
            garbage._watch(sockets)
        return made

    return run


def test_growth_by_half_is_looked_into_once(checks):
    assert checks((0, 400_000), (0, 600_000), (0, 600_000), (0, 1_500_000)) == [None, "all", None, "all"]


def test_memory_that_sockets_explain_is_no_reason_to_stop_play(checks):
    assert checks((CROWD, 0), (CROWD, 2_000_000), (CROWD, 3_000_000)) == [None, "young", "all"]


def test_a_crowd_that_has_just_been_cut_off_still_counts(checks):
    unfreed = garbage.BLOCKS_A_SOCKET * CROWD
    assert checks((CROWD, 0), (0, unfreed), (0, 0), (0, 0)) == [None, "young", "young", None]
