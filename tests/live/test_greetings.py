"""What a new socket is sent first, whether it was kept as play went by or is read from the database."""

import pytest

from engine.table import commands
from tables.live import greetings, registry
from tables.models import Player, Table
from tables.play import updates
from tables.play.chat import say
from tests.shared.games import home_game
from tests.stack import eventually


@pytest.fixture
def readings(monkeypatch):
    """Grows by one whenever a greeting is read from the log."""
    made, read = [], updates.recent_events
    monkeypatch.setattr(updates, "recent_events", lambda tables: made.append(tables) or read(tables))
    return made


def play(game, watcher, *actions):
    for action in actions:
        version = (game.do(commands.Deal()) if action == "deal" else game.act(action)).stored.version
    watcher.until(lambda view: watcher.version == version)


def await_nobody():
    eventually(lambda: not any(process.by_table for process in list(registry._by_loop.values())))


def test_greetings_that_are_read_together_are_each_tables_own(db, time):
    def read(ids):
        return [(each.present.as_broadcast(), *each[1:]) for each in greetings.read_greetings(ids)[:2]]

    games = [home_game(500, 500) for _ in range(3)]
    games[0].act("fold")
    say(games[0].id, games[0].players[0], "Only here")
    Table.objects.filter(pk=games[2].id).update(snapshot={})
    ids = [game.id for game in games]
    alone = read(ids[:1]) + read(ids[1:2])
    assert read(ids[:2]) == read(ids) == alone
    assert [len(extras.chat) for *_, extras in alone] == [1, 0]
    assert greetings.read_greetings(ids)[2].code == "bad_snapshot"


@pytest.mark.parametrize("hands", [0, 1, 3])
def test_a_kept_greeting_is_the_one_that_the_database_gives(hands, connect, readings):
    game = home_game(500, 500, manual=True)
    watcher, people = connect(game), [*game.players, None]
    play(game, watcher, *["fold", "deal"] * hands, "call")
    say(game.id, game.players[0], "Back in a moment")
    watcher.next("chat")
    kept = [connect(game, who) for who in people]
    assert len(readings) == 1
    for socket in (watcher, *kept):
        socket.close()
    await_nobody()
    for socket, who in zip(kept, people, strict=True):
        read = connect(game, who)
        assert (socket.hello, socket.view) == (read.hello, read.view)
    assert len(readings) == 2


def test_a_table_that_everyone_was_cut_off_from_is_still_followed(connect, readings, monkeypatch):
    game = home_game(500, 500)
    ann = connect(game, game.players[0])
    with monkeypatch.context() as patch:
        patch.setattr(registry, "LINGER_SECONDS", 600)
        ann.close()
        (sockets,) = [process.by_table[game.id] for process in registry._by_loop.values() if process.by_table]
        eventually(lambda: not sockets.viewers)
    version = game.act("call").stored.version
    eventually(lambda: sockets.version == version)
    assert connect(game, game.players[0]).hello["log"][-1]["type"] == "call"
    assert len(readings) == 1


def test_a_table_that_has_stopped_does_not_keep_old_names(connect, time):
    game = home_game(500, 500, manual=True)
    connect(game)
    Player.objects.filter(pk=game.players[0].pk).update(username="Anna")
    time.skip(greetings.QUIET_MS // 1000 + 1)
    (start,) = [event for event in connect(game).hello["log"] if event["type"] == "hand_start"]
    assert "Anna" in [player["name"] for player in start["players"]]
