import json
import re

import pytest
from django.db import OperationalError

from engine import table as engine
from engine.table import commands
from tables.live import greetings, messages
from tables.play import snapshots
from tables.shared import broadcast
from tables.shared.protocol import ServerMessage
from tests.shapes import fits
from tests.shared.games import home_game


def cards_sent(socket):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(socket.received)))


def test_each_player_is_sent_their_own_cards_and_a_spectator_none(connect):
    game = home_game(500, 500, deal=False)
    ann, bob, watcher = (connect(game, player) for player in (*game.players, None))
    game.do(commands.Deal())
    late = connect(game, game.players[1])
    for socket in (ann, bob, watcher):
        socket.until(lambda view: view["hand"])
    dealt = {player.id: set(player.cards) for player in game.state.hand.players}
    assert cards_sent(ann) == dealt[ann.hello["you"]["id"]]
    assert cards_sent(bob) == cards_sent(late) == dealt[bob.hello["you"]["id"]]
    assert (cards_sent(watcher), watcher.view["me"], watcher.hello["you"]) == (set(), None, None)


def test_a_player_who_folds_to_an_all_in_is_not_sent_the_winners_cards(connect):
    game = home_game(500, 500)
    ann, bob = (connect(game, player) for player in game.players)
    ann.act("raise", amount=500)
    bob.act("fold")
    back = connect(game, game.players[1])
    assert bob.view["hand"]["phase"] == "over"
    assert cards_sent(bob) == cards_sent(back) == set(bob.view["me"]["cards"])


def test_whoever_takes_over_a_seat_does_not_get_its_cards(connect):
    game = home_game(500, 500, 500, deal=False)
    game.do(commands.Leave(game.players[2].person))
    game.do(commands.Deal())
    game.do(commands.Leave(game.players[0].person))
    game.do(commands.Sit(game.players[2].person, 500, seat=0))
    assert cards_sent(connect(game, game.players[2])) == set()


def test_a_second_device_shows_the_same_and_either_can_act(connect):
    game = home_game(500, 500)
    phone, laptop = connect(game, game.players[0]), connect(game, game.players[0])
    assert phone.view == laptop.view
    version = laptop.act("call")["version"]
    phone.next("frame")
    assert (phone.version, phone.view) == (version, laptop.view)


@pytest.mark.parametrize("moment", ["before it reads", "after it reads"])
def test_a_player_who_reconnects_just_as_a_hand_starts_gets_their_cards_once(moment, connect, monkeypatch):
    game, read_greetings = home_game(500, 500, deal=False), greetings._greetings

    def deal_meanwhile(table_ids):
        read = read_greetings(table_ids) if moment == "after it reads" else None
        game.do(commands.Deal())
        return read or read_greetings(table_ids)

    monkeypatch.setattr(greetings, "_greetings", deal_meanwhile)
    ann = connect(game, game.players[0])
    ann.act("call")
    assert len(ann.view["me"]["cards"]) == 2
    assert [event["type"] for event in ann.hello["log"] + ann.events()].count("hole") == 1


def test_frames_stay_whole_and_in_order_when_broadcasts_are_lost_late_or_doubled(connect, monkeypatch):
    game = home_game(500, 500)
    watcher, held, send = connect(game), [], broadcast.to_tables
    monkeypatch.setattr(broadcast, "to_tables", held.append)
    for action in ("call", "check", "check", "check"):
        game.act(action)
    for message in (held[2], held[0], held[2]):
        send(message)
    watcher.until(lambda view: view["hand"]["street"] == "turn")
    frames = [message for message in watcher.received if message["type"] == "frame"]
    assert [frame["since"] for frame in frames[1:]] == [frame["version"] for frame in frames[:-1]]
    assert [event["type"] for event in watcher.events() if "seat" in event] == ["call", "check", "check", "check"]
    assert watcher.view == connect(game).view


def test_players_are_told_when_the_database_is_away(connect, monkeypatch):
    def fail(*_):
        raise OperationalError

    game = home_game(500, 500)
    ann = connect(game, game.players[0])
    with monkeypatch.context() as patch:
        patch.setattr(snapshots, "statuses", fail)
        patch.setattr(messages, "perform", fail)
        assert any(ann.next("ping")["stalled"] for _ in range(100))
        assert ann.send("sit_out")["code"] == "unavailable"
    ann.act("call")
    assert not all(ann.next("ping")["stalled"] for _ in range(100))


def test_everyone_sees_that_a_table_is_halted(connect, monkeypatch):
    game = home_game(500, 500)
    ann, watcher = connect(game, game.players[0]), connect(game)
    monkeypatch.setattr(engine, "apply", lambda *_: 1 / 0)
    assert ann.send("sit_out")["code"] == "halted"
    assert watcher.until(lambda view: view["halted"])["hand"]["number"] == 1


def test_chat_reaches_the_table_as_text_and_has_limits(connect, time):
    game = home_game(500, 500)
    ann, watcher = connect(game, game.players[0]), connect(game)
    ann.do("chat", text=" nice\n<b>hand</b>\0\u202e ")
    assert watcher.next("chat")["line"].items() >= {"name": "Ann", "text": "nice <b>hand</b>"}.items()
    assert [ann.send("chat", text=text)["code"] for text in (" ", "x" * 501)] == ["bad_text"] * 2
    assert [ann.send("chat", text="again").get("code") for _ in range(8)] == [None] * 7 + ["rate_limited"]
    time.skip(10)
    ann.do("chat", text="later")
    assert [line["text"] for line in connect(game).hello["chat"]][-2:] == ["again", "later"]


def test_the_servers_messages_fit_their_types(connect):
    game = home_game(500, 500)
    ann = connect(game, game.players[0])
    ann.do("chat", text="Good luck")
    ann.do("wallet")
    ann.act("fold")
    ann.send("dance")
    ann.do("replace_link")
    ann.next("ping")
    game.table.refresh_from_db()
    received = ann.received + connect(game, game.players[1]).received
    assert {message["type"] for message in received} == {"hello", "frame", "ack", "refused", "chat", "link", "ping"}
    assert [message for message in received if not fits(message, ServerMessage)] == []
