import json
import re
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tables.shared.protocol import CLIENT_MESSAGES
from tests.shared.games import everything, home_game

PROTOCOL = Path("docs/protocol.md").read_text()


def test_a_bad_command_gets_a_coded_refusal_and_changes_nothing(connect):
    game = home_game(500, 500, 500)
    ann, bob, stranger = connect(game, game.players[0]), connect(game, game.players[1]), connect(game)
    now = ann.turn()
    raise_to = {"type": "act", "action": "raise", **now}
    cases = [
        (bob, {"type": "act", "action": "call", **now}, "out_of_turn"),
        (stranger, {"type": "act", "action": "call", **now}, "not_signed_in"),
        (ann, {**raise_to, "amount": 30, "turn": now["turn"] - 1}, "stale"),
        (ann, {**raise_to, "amount": 30, "hand": 0}, "stale"),
        (ann, {"type": "act", "action": "call", "hand": 1}, "stale"),
        (ann, {**raise_to, "amount": -30}, "bad_amount"),
        (ann, raise_to, "bad_amount"),
        (ann, {**raise_to, "amount": 30.5}, "bad_field"),
        (ann, {**raise_to, "amount": "30"}, "bad_field"),
        (ann, {**raise_to, "amount": True}, "bad_field"),
        (ann, {**raise_to, "amount": 10**30}, "bad_field"),
        (ann, {**raise_to, "amount": 501}, "not_enough_chips"),
        (ann, {**raise_to, "amount": 19}, "raise_too_small"),
        (ann, {**raise_to, "action": "call", "amount": 5}, "price_changed"),
        (ann, {**raise_to, "action": "check"}, "cannot_check"),
        (ann, {**raise_to, "action": "deal"}, "unknown_action"),
        (ann, {**raise_to, "action": "cheat"}, "bad_field"),
        (ann, {**raise_to, "action": "show"}, "cannot_show"),
        (ann, {**raise_to, "action": "show", "cards": ["Zx"]}, "unknown_card"),
        (bob, {"type": "leave", "by": {"id": ann.hello["you"]["id"], "name": "Ann"}}, "bad_field"),
        (bob, {"type": "end_game"}, "not_host"),
        (bob, {"type": "end_game", "by": None}, "bad_field"),
        (bob, {"type": "top_up", "to": -1}, "bad_amount"),
        (bob, {"type": "sit", "amount": 500}, "already_seated"),
        (ann, {"type": "configure", "settings": {"big_blind": 0}}, "bad_setting"),
        (ann, {"type": "tick"}, "unknown_type"),
        (ann, {"type": ["act"]}, "unknown_type"),
        (ann, {"type": "leave", "id": 7}, "bad_field"),
        (ann, {"type": "leave", "id": "\0"}, "bad_field"),
        (ann, {"type": "chat", "text": "x" * 9_000}, "too_large"),
    ]
    before = everything()
    for socket, message, code in cases:
        assert socket.send_raw(json.dumps({"id": "x", **message})).get("code") == code, message
        assert f"`{code}`" in PROTOCOL
    for text in ("", "{", "[]", "null", "[" * 4_000, b"\x00", '{"id": "x", "type": "top_up", "to": NaN}'):
        assert ann.send_raw(text)["code"] == "bad_message"
    assert everything() == before
    assert ann.send_raw(json.dumps({"id": "x", **raise_to, "amount": 19}))["context"] == {"minimum": 20}
    assert ann.send_raw(json.dumps({"id": "x", **raise_to, "amount": 20}))["type"] == "ack"


def test_a_command_sent_again_on_a_new_socket_is_a_duplicate(connect):
    game = home_game(500, 500)
    first = connect(game, game.players[0])
    call = json.dumps({"type": "act", "id": "once", "action": "call", **first.turn()})
    assert first.send_raw(call) == {"type": "ack", "id": "once", "version": first.version}
    before = everything()
    assert connect(game, game.players[0]).send_raw(call)["code"] == "duplicate"
    assert everything() == before


def test_a_flood_is_refused_and_then_cut_off(connect, monkeypatch):
    monkeypatch.setattr("tables.live.consumer.MESSAGES_A_SECOND", 0)
    socket = connect(home_game(500, 500))
    codes = []
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            codes.append(socket.send("wallet")["code"])
    assert codes == ["not_signed_in"] * 100 + ["rate_limited"] * 100
    assert closed.value.rcvd.code == 4429


def test_every_command_is_documented():
    assert set(CLIENT_MESSAGES) <= set(re.findall(r"`(\w+)`", PROTOCOL))


def test_deep_nesting_is_refused_with_its_cause(connect):
    game = home_game(500, 500)
    cards = "[" * 1_000 + "]" * 1_000
    answer = connect(game, game.players[0]).send_raw(
        f'{{"type":"act","id":"a","hand":1,"action":"show","cards":{cards}}}'
    )
    assert (answer["code"], answer["context"]) == ("bad_message", {"maximum": 8})


def test_only_refusals_are_in_the_language_that_a_socket_asks_for(connect):
    game = home_game(500, 500)
    sockets = {
        query: connect(game, game.players[0], path=f"/ws/v1/tables/{game.table.key}/{query}")
        for query in ("?language=de-AT", "", "?language=%ff%00")
    }
    for socket, mark in zip(sockets.values(), ".,,", strict=True):
        # The first is refused in the socket's task, and the second in a database thread.
        assert f"8{mark}192" in socket.send("chat", text="x" * 9_000)["message"]
        assert f"3{mark}600" in socket.send("configure", settings={"action_seconds": 0})["message"]
    german, *others = ({**socket.received[1], "now": 0} for socket in sockets.values())
    assert german["type"] == "frame"
    assert others == [german, german]
