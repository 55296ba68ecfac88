import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.accounts.actions.players import create_guest
from tests.shared.games import home_game


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def test_a_guessed_link_opens_nothing(connect):
    socket = connect(home_game(), key="abcdefghijkmnpqr", greeted=False)
    assert (close_code(socket), socket.received) == (4404, [])


def test_only_the_sites_own_pages_may_connect(connect, web):
    game = home_game()
    assert connect(game, game.players[0], origin=web).hello["you"]["name"] == "Ann"
    for origin in ("http://127.0.0.1:1", "http://127.0.0.1", "null", "http://[", web + ".example"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(game, game.players[0], origin=origin)


def test_logging_out_closes_the_socket(connect, client):
    game = home_game(500)
    client.force_login(game.players[0])
    socket, watcher = connect(game, client), connect(game)
    socket.next("ping")
    client.logout()
    assert close_code(socket) == 4401
    assert watcher.next("ping")


def test_a_new_link_follows_those_at_the_table_and_shuts_out_the_rest(connect, client):
    game = home_game(500, 500, deal=False)
    ann, bob, lurker = (connect(game, player) for player in (*game.players, create_guest("Lurker")))
    ann.do("replace_link")
    key = bob.next("link")["key"]
    assert key != game.table.key
    assert close_code(lurker) == close_code(connect(game, greeted=False)) == 4404
    assert key not in str(lurker.received)
    assert connect(game, key=key).view["seats"][0]["name"] == "Ann"

    was_away = connect(game, game.players[1])
    assert was_away.received[1] == {"type": "link", "key": key, "path": f"/t/{key}/"}
    assert client.get(game.table.get_absolute_url()).status_code == 404
    client.force_login(game.players[1])
    assert client.get(game.table.get_absolute_url()).url == f"/t/{key}/"


def test_a_player_removed_in_mid_hand_is_not_told_the_new_link(connect):
    game = home_game(500, 500)
    ann, bob = (connect(game, player) for player in game.players)
    ann.do("remove", player=bob.hello["you"]["id"])
    ann.do("replace_link")
    assert close_code(bob) == close_code(connect(game, game.players[1], greeted=False)) == 4404
    assert "link" not in [message["type"] for message in bob.received]


def test_a_removed_player_finishes_the_hand_and_is_then_told_and_shut_out(connect):
    game = home_game(500, 500)
    ann, bob = (connect(game, player) for player in game.players)
    ann.do("remove", player=bob.hello["you"]["id"])
    assert bob.send("chat", text="Why?")["code"] == bob.send("sit_in")["code"] == "removed"
    ann.act("call")
    game.act("fold")
    for socket in (bob, connect(game, game.players[1], greeted=False)):
        assert (close_code(socket), socket.received[-1]) == (4404, {"type": "removed"})
    ann.do("let_back", player=bob.hello["you"]["id"])
    assert connect(game, game.players[1]).do("sit", amount=500)


def test_turning_spectators_off_hides_the_play_and_the_chat_from_open_sockets(connect):
    game = home_game(500, 500)
    ann, watcher = connect(game, game.players[0]), connect(game)
    ann.do("configure", settings={"no_spectators": True})
    ann.do("chat", text="Just us now")
    ann.act("call")
    while watcher.version < ann.version:
        watcher.read()
    latecomer = connect(game)
    assert (watcher.events(), latecomer.hello["log"], watcher.view["hand"], latecomer.view["hand"]) == (
        [],
        [],
        None,
        None,
    )
    assert "Just us" not in str(watcher.received + latecomer.received)
