import socket
import threading

import pytest
import uvicorn
from django.conf import settings
from django.test import Client

from pokersite.server.sockets import GuardedSocket
from tables.live import registry, topic_feeds
from tests.sockets import Socket
from tests.stack import eventually


@pytest.fixture(scope="session")
def web(django_db_setup):
    """The real web application in this process, so that a test shares its database and can stop its clock."""
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(
        uvicorn.Config("pokersite.asgi:application", lifespan="off", ws=GuardedSocket, log_config=None)
    )
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    eventually(lambda: server.started)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()


@pytest.fixture
def connect(web, transactional_db, time, monkeypatch):
    """Opens a socket to a game: as a player, as whoever a Django test client is, or as a stranger."""
    monkeypatch.setattr(registry, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(registry, "LINGER_SECONDS", 0.01)
    opened = []

    def open_socket(game, who=None, *, key=None, greeted=True, **options):
        client = who if isinstance(who, Client) else Client()
        if who not in (None, client):
            client.force_login(who)
        session = client.cookies.get(settings.SESSION_COOKIE_NAME)
        cookie = f"{session.key}={session.value}" if session else ""
        opened.append(Socket(web, key or (game and game.table.key), cookie, **options))
        return opened[-1].greeted() if greeted else opened[-1]

    yield open_socket
    for each in opened:
        each.close()
    eventually(lambda: not any(process.by_table for process in list(registry._by_loop.values())))
    eventually(lambda: not any(process.by_name for process in list(topic_feeds._by_loop.values())))
