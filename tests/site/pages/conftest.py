import pytest

from tables.actions import broadcast


@pytest.fixture
def signed_out(monkeypatch):
    """The ids of players whose sockets were told to close."""
    ids = []
    monkeypatch.setattr(
        broadcast, "to_site", lambda message: ids.extend(map(int, filter(None, [message.get("player")])))
    )
    return ids
