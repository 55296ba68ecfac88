"""Fixtures for tests that run the site in the test's own process."""

import pytest

from tables.histories.queries import hand_pages
from tables.models import Player
from tables.shared import broadcast, clock
from tests.shared.admin_browser import AdminBrowser
from tests.shared.api_callers import Caller
from tests.shared.games import Clock


@pytest.fixture
def time(monkeypatch):
    """The tables' clock, standing still until a test moves it."""
    stopped = Clock(clock.now())
    monkeypatch.setattr(clock, "now", lambda: stopped.now)
    return stopped


@pytest.fixture
def ann(db):
    return Caller("Ann")


@pytest.fixture
def bob(db):
    return Caller("Bob")


@pytest.fixture
def stranger(db):
    """Staff, which must make no difference."""
    caller = Caller()
    caller.player.is_staff = caller.player.is_superuser = True
    caller.player.save()
    return caller


@pytest.fixture(params=[(1, 400), (1_000, 400), (2, 1), (1_000, 1)], ids=str)
def _every_way_of_paging(request, monkeypatch):
    monkeypatch.setattr(hand_pages, "FEW", request.param[0])
    monkeypatch.setattr(hand_pages, "MANY_AUDIENCES", request.param[1])


@pytest.fixture
def console(db, time):
    return AdminBrowser(Player.objects.create_superuser("Operator", "a long password"))


@pytest.fixture
def db_and_clock(db, time):
    """The database, and a clock that deals no hand by itself."""


@pytest.fixture
def signed_out(monkeypatch):
    """The ids of players whose sockets were told to close."""
    ids = []
    monkeypatch.setattr(
        broadcast, "to_site", lambda message: ids.extend(map(int, filter(None, [message.get("player")])))
    )
    return ids
