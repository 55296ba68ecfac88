"""Clients that misbehave, broadcasts that are lost, and a database that cannot write."""

import asyncio
import gc
import json
import socket as sockets
import weakref
from contextlib import ExitStack, suppress

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from pokersite.server import sockets as server
from tables.accounts.actions import accounts, moderation
from tables.live import registry
from tables.shared import broadcast
from tests.live.test_access import close_code
from tests.shared.games import home_game
from tests.shared.visitors import browser_of
from tests.stack import eventually

UPGRADE = (
    "GET /ws/v1/tables/{key}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
EMPTY_PING = b"\x89\x80\0\0\0\0"
DISK_FULL = """
    CREATE OR REPLACE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER full_disk BEFORE INSERT ON tables_actionlog FOR EACH ROW EXECUTE FUNCTION full_disk()
"""


def viewers():
    return sum(
        len(table.viewers) for each in list(registry._by_loop.values()) for table in list(each.by_table.values())
    )


def spectator_at(game):
    (table,) = [each.by_table[game.id] for each in list(registry._by_loop.values()) if each.by_table]
    (spectator,) = [viewer for viewer in list(table.viewers) if not viewer.player]
    return spectator


def bare_socket(web, game):
    line = sockets.create_connection(("127.0.0.1", int(web.rpartition(":")[2])))
    line.sendall(UPGRADE.format(key=game.table.key).encode())
    return line


@pytest.fixture
def game(transactional_db, time):
    return home_game(500, 500)


@pytest.fixture
def deaf(web, game, connect):
    """A spectator that reads nothing, beside Ann."""
    ann = connect(game, game.players[0], max_size=None)
    with bare_socket(web, game) as line:
        eventually(lambda: viewers() == 2)
        yield line, ann


def test_a_client_that_never_reads_is_dropped_and_its_table_plays_on(deaf, game, monkeypatch):
    monkeypatch.setattr(server, "UNREAD_SECONDS", 0.5)
    _, ann = deaf
    while viewers() == 2:
        broadcast.to_table(game.id, {"type": "chat", "line": "x" * 500_000})
        ann.next("chat")
        ann.received.clear()
    assert ann.act("call")["type"] == "ack"
    assert viewers() == 1


def test_a_socket_that_is_cut_off_is_freed_without_a_garbage_collection(deaf, game):
    line, _ = deaf
    consumer = weakref.ref(spectator_at(game))
    eventually(lambda: consumer().early is None)
    parts = [consumer, weakref.ref(consumer().base_send.__self__), weakref.ref(consumer().base_send.__self__.conn)]
    gc.disable()
    try:
        line.close()
        eventually(lambda: not any(part() for part in parts))
    finally:
        gc.enable()


def test_more_sockets_than_end_in_one_round_all_end(web, game, monkeypatch):
    monkeypatch.setattr(server, "ENDS_A_ROUND", 1)
    with ExitStack() as lines:
        for _ in range(12):
            lines.enter_context(bare_socket(web, game))
        eventually(lambda: viewers() == 12)
    eventually(lambda: viewers() == 0)


def test_a_shutdown_passes_over_a_lost_socket_that_is_waiting_to_end(deaf, game, monkeypatch):
    line, _ = deaf
    lost = spectator_at(game).base_send.__self__

    async def shut_down():
        lost.shutdown()

    with monkeypatch.context() as patch:
        patch.setattr(server, "ENDS_A_ROUND", 0)
        line.close()
        eventually(lambda: lost.disconnected)
        asyncio.run_coroutine_threadsafe(shut_down(), lost.loop).result()
        assert viewers() == 2
    eventually(lambda: viewers() == 1)


def test_a_flood_that_never_reaches_the_application_is_cut_off(deaf):
    line, ann = deaf
    with suppress(ConnectionError):
        line.sendall(EMPTY_PING * (server.FRAME_BURST * 3))
    eventually(lambda: viewers() == 1)
    assert ann.act("call")["type"] == "ack"


def test_a_flood_of_messages_is_cut_off(game, connect):
    flooder, ann = connect(game, game.players[1]), connect(game, game.players[0])
    with suppress(ConnectionClosed):
        for number in range(20_000):
            flooder.connection.send(json.dumps({"type": "wallet", "id": f"w{number}"}))
    with pytest.raises(ConnectionClosed):
        flooder.next("nothing")
    assert ann.act("call")["type"] == "ack"


@pytest.mark.parametrize(
    ("end_it", "code"),
    [
        (lambda player, browser: browser.logout(), 4401),
        (lambda player, browser: accounts.set_password(player, "a new password"), 4401),
        (lambda player, browser: moderation.ban(player), 4410),
    ],
    ids=["logout", "password", "ban"],
)
def test_a_socket_does_not_outlive_its_login_even_if_the_broadcast_is_lost(end_it, code, game, connect, monkeypatch):
    monkeypatch.setattr(broadcast, "to_site", lambda message: None)
    browser = browser_of(game.players[0])
    ann, bob = connect(game, browser), connect(game, game.players[1])
    end_it(game.players[0], browser)
    assert close_code(ann) == code
    assert connect(game, browser).hello["you"] is None
    assert bob.do("sit_out")


def test_while_the_disk_is_full_everyone_sees_the_game_wait_and_nobody_is_timed_out(game, connect, time):
    ann, watcher = connect(game, game.players[0]), connect(game)
    time.run(54.5)
    call = json.dumps({"type": "act", "id": "call", "action": "call", **ann.turn()})
    with connection.cursor() as cursor:
        cursor.execute(DISK_FULL)
        try:
            assert ann.send_raw(call)["code"] == "unavailable"
            assert any(watcher.next("ping")["stalled"] for _ in range(1_000))
        finally:
            cursor.execute("DROP FUNCTION full_disk CASCADE")
    time.run(1)
    assert ann.send_raw(call)["type"] == "ack"
    assert not game.events("timeout")
    watcher.until(lambda view: view["hand"]["total"] == 20)
    assert not watcher.next("ping")["stalled"]


def test_players_see_the_game_wait_while_no_worker_answers_its_deadline(game, connect, time):
    watcher = connect(game)
    game.act("fold")
    time.skip(10)
    assert any(watcher.next("ping")["stalled"] for _ in range(100))
    time.run(0.25)
    assert not all(watcher.next("ping")["stalled"] for _ in range(100))
