"""However long a server was away, the site finds it soon after it is back."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from kombu.exceptions import OperationalError
from psycopg_pool import ConnectionPool

from pokersite.celery import app
from pokersite.database import pool
from pokersite.server.postgres import DATABASE, ROLE
from pokersite.server.redis_server import Redis
from tables.shared import redis_client
from tests.stack import PATIENCE, eventually


def test_a_waiting_thread_gets_a_connection_after_the_pool_has_given_up(servers, settings, tmp_path_factory):
    sockets, given_up = tmp_path_factory.mktemp("pg") / "s", threading.Semaphore(0)

    class Watched(ConnectionPool):
        def reconnect_failed(self):
            super().reconnect_failed()
            given_up.release()

    address = {"host": str(sockets), "port": 5432, "user": ROLE, "dbname": DATABASE}
    with (
        Watched(kwargs=address, **pool.OPTIONS | {"timeout": PATIENCE}) as connections,
        ThreadPoolExecutor() as threads,
    ):
        waiting = threads.submit(connections.getconn)
        eventually(lambda: connections.get_stats()["requests_waiting"])
        for _ in range(pool.OPTIONS["min_size"] + 1):  # The first connections, and the one made for this request.
            assert given_up.acquire(timeout=PATIENCE)
        sockets.symlink_to(settings.DATA_FOLDER.postgres_sockets)
        with waiting.result() as connection:
            assert connection.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize("connection_to", [app.connection_for_read, app.connection_for_write])
def test_celery_does_not_back_off_from_redis(connection_to, tmp_path):
    pauses = []
    with connection_to(f"redis+socket://{tmp_path}/none") as broker, pytest.raises(OperationalError):
        broker.ensure_connection(lambda error, pause: pauses.append(pause), max_retries=3)
    assert pauses == [0.2] * 3


def test_the_site_notices_by_itself_that_a_silent_redis_is_back(servers, settings, monkeypatch):
    returned, server = threading.Event(), Redis(settings.DATA_FOLDER).process()
    monkeypatch.setattr(redis_client, "on_return", [returned.set])
    server.send_signal(signal.SIGSTOP)
    try:
        assert redis_client.ask(lambda redis: redis.ping()) is None
    finally:
        server.send_signal(signal.SIGCONT)
    assert returned.wait(PATIENCE)
    assert redis_client.ask(lambda redis: redis.ping()) == [True]


def test_redis_is_not_said_to_be_back_while_callers_are_still_answered_without_it(servers, monkeypatch):
    returned = threading.Event()

    def ping_while_another_caller_times_out(redis):
        redis_client._awaiting_answer.acquire()
        redis_client._has_failed = True
        monkeypatch.setattr(redis_client, "on_return", [returned.set])
        redis.ping()

    eventually(lambda: redis_client.ask(lambda redis: redis.ping()))
    try:
        assert redis_client.ask(ping_while_another_caller_times_out) == [True]
        assert not returned.is_set()
    finally:
        redis_client._awaiting_answer.release()
    redis_client.ask(lambda redis: redis.ping())
    assert returned.wait(PATIENCE)
