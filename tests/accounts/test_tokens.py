import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from websockets.exceptions import ConnectionClosed

from engine.table import commands
from tables.accounts.actions import sessions, tokens
from tables.models import Player, Token
from tests.shared.api_callers import Caller, refusal, table_of


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def test_the_account_page_shows_a_token_once_and_revokes_only_ones_own(ann, bob, client):
    client.force_login(ann.player)
    (secret,) = re.findall(r"poker_\w+", client.post("/account/tokens/", {"name": "<b>Tracker"}).text)
    program = Client(headers={"Authorization": f"bearer {secret}"})
    assert program.get("/api/v1/me/").json().items() >= {"name": "Ann", "can_play": False}.items()
    page = client.get("/account/tokens/").text
    assert "&lt;b&gt;Tracker" in page
    assert secret[6:] not in page + str(list(Token.objects.values()))
    for token in Token.objects.all():
        client.post(f"/account/tokens/{token.pk}/revoke/")
    assert refusal(program.get("/api/v1/me/")) == (401, "bad_token")
    assert bob.read("me/")["name"] == "Bob"


def test_the_command_refuses_an_unknown_name_and_one_token_too_many(ann, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    for name, complaint in (("Nobody", "no player called 'Nobody'"), ("Ann", "at most 1")):
        with pytest.raises(CommandError, match=complaint):
            call_command("token", name)


def test_a_token_opens_a_socket_that_outlives_a_logout_and_not_its_revocation(connect, ann, bob):
    socket = connect(table_of(ann, bob), token=ann.secret, origin="http://elsewhere.example")
    sessions.close_sockets(ann.player)
    socket.next("ping")
    socket.do("sit_out")
    tokens.revoke(ann.player, ann.player.tokens.get().pk)
    assert close_code(socket) == 4403


def test_a_bad_token_is_not_rescued_by_a_cookie(connect, ann, bob):
    assert close_code(connect(table_of(ann, bob), ann.player, token="guess", greeted=False)) == 4403


def test_a_deactivated_players_token_stops_without_any_broadcast(connect, ann, bob):
    socket = connect(table_of(ann, bob), token=ann.secret)
    Player.objects.update(is_active=False)
    assert close_code(socket) == 4403
    assert refusal(ann.get("me/")) == (401, "bad_token")


def test_a_read_only_token_only_watches(connect, ann, bob):
    game, reader = table_of(ann, bob), Caller(ann.player, can_play=False)
    game.do(commands.Deal())
    socket = connect(game, token=reader.secret)
    frame = reader.read(f"tables/{game.id}/view/", after=0)
    assert socket.view["me"] is frame["view"]["me"] is None
    assert {event["audience"] for event in socket.hello["log"] + frame["events"]} == {None}
    assert socket.send("leave")["code"] == "read_only"
    for route in ("join", *(f"{game.id}/{verb}" for verb in ("join", "act", "leave", "commands"))):
        assert refusal(reader.post(f"tables/{route}/")) == (403, "read_only")
