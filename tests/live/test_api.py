import json
import re
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.db import connection

from engine.table import commands
from tables.accounts.actions import tokens
from tables.histories import downloads
from tables.live import registry
from tests.shared.api_callers import refusal, table_of, walk
from tests.stack import PATIENCE, ROOT, eventually


@pytest.fixture
def ask(web, transactional_db, monkeypatch):
    """Sends a request to the real application, and leaves the answer unread."""
    monkeypatch.setattr(registry, "HEARTBEAT_SECONDS", 2 * PATIENCE)  # Only a broadcast can wake a waiter.
    opened = []

    def send(caller, path):
        opened.append(HTTPConnection(web.removeprefix("http://"), timeout=PATIENCE / 4))
        opened[-1].request("GET", f"/api/v1/{path}", headers=caller.headers)
        return opened[-1]

    yield send
    for each in opened:
        each.close()
    eventually(lambda: not waiters())


def waiters():
    return sum(
        len(table.viewers) for each in list(registry._by_loop.values()) for table in list(each.by_table.values())
    )


def connections_in_use():
    """The test holds one, and the threads of earlier tests may hold more."""
    stats = connection.pool.get_stats()
    return stats["pool_size"] - stats["pool_available"]


def test_a_hand_is_played_by_the_sockets_rules(ann, bob):
    game = table_of(ann)
    joined = bob.post(f"tables/{game.table.key}/join/", amount=700, seat=3).json()
    assert joined["view"]["seats"][3]["stack"] == 700
    game.do(commands.Deal())
    first, second = (ann, bob) if game.to_act == ann.player else (bob, ann)
    frame = first.read(f"tables/{game.id}/view/", after=joined["version"])
    assert [event["cards"] for event in frame["events"] if event["type"] == "hole"] == [frame["view"]["me"]["cards"]]
    act, turn = f"tables/{game.id}/act/", {"hand": 1, "turn": frame["view"]["turn"]["id"]}
    assert refusal(second.post(act, action="fold", **turn)) == (409, "out_of_turn")
    assert refusal(first.post(act, action="raise", amount=11, **turn)) == (409, "raise_too_small")
    assert first.post(act, id="once", action="fold", **turn).json()["view"]["hand"]["phase"] == "over"
    assert refusal(first.post(act, id="once", action="fold", **turn)) == (409, "duplicate")
    assert bob.post(f"tables/{game.id}/leave/").json()["view"]["me"] is None


def test_waiting_holds_no_thread_and_no_connection_and_ends_with_a_change(ask, ann, bob):
    game = table_of(ann, bob)
    version = ann.read(f"tables/{game.id}/view/")["version"]
    threads, held, polls = threading.active_count(), connections_in_use(), []
    for _ in range(25):
        polls.append(ask(ann, f"tables/{game.id}/view/?after={version}&wait=60"))
    eventually(lambda: waiters() == 25 and connections_in_use() <= held and threading.active_count() < threads + 15)
    game.do(commands.Deal())
    assert {json.load(poll.getresponse())["version"] for poll in polls} == {version + 1}


def test_a_wait_runs_out_with_the_same_version(ask, ann, bob):
    view = f"tables/{table_of(ann, bob).id}/view/"
    assert json.load(ask(ann, f"{view}?wait=0.1").getresponse())["version"] == ann.read(view)["version"]


def test_a_token_revoked_during_a_wait_is_shown_nothing(ask, ann, bob):
    game = table_of(ann, bob)
    poll = ask(ann, f"tables/{game.id}/view/?wait=60")
    eventually(waiters)
    tokens.revoke(ann.player, ann.player.tokens.get().pk)
    game.do(commands.Deal())
    assert poll.getresponse().status == 401


def test_an_export_waits_for_a_slow_reader_without_a_connection(ask, ann, bob, monkeypatch):
    game, written = table_of(ann, bob), []
    for _ in range(4):
        walk(game)
    held, more_than_sockets_buffer = connections_in_use(), 20_000_000
    monkeypatch.setattr(downloads, "BATCH", 1)
    monkeypatch.setattr(downloads, "_entry", lambda hand, _: written.append(hand) or "x" * more_than_sockets_buffer)
    with closing(ask(ann, "hands/export/").getresponse()) as response:
        eventually(lambda: written and connections_in_use() <= held)
        assert len(written) < 4
        assert len(response.read()) == 4 * more_than_sockets_buffer


def test_the_bot_in_the_docs_plays(site):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    name = site.python("from tables.accounts.actions.players import create_guest; print(create_guest('Docs bot'))")
    token = site.manage("token", name).stdout.removesuffix("\n")
    run = [sys.executable, "-I", "-S", "-c", program, site.url, token, "1"]
    bot = subprocess.run(run, capture_output=True, text=True, timeout=PATIENCE, env={})
    assert (bot.returncode, len(bot.stdout.splitlines())) == (0, 1), bot.stderr

    def get(path):
        return json.loads(site.get(f"/api/v1/{path}", Authorization=f"Bearer {token}").text)

    # The bot's seat is marked as leaving until its hand ends, and is gone after that.
    (table,) = (entry["table"]["id"] for entry in get("ledger/")["results"] if entry["reason"] == "buy_in")
    frame = get(f"tables/{table}/view/")
    leaving = [seat["leaving"] for seat in frame["view"]["seats"] if seat and seat["name"] == name]
    assert leaving == ([True] if frame["view"]["me"] else [])
    eventually(lambda: get(f"tables/{table}/view/")["view"]["me"] is None)
    assert not get(f"tables/{table}/")["mine"]
