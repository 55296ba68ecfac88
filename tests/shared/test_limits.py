"""Throttles, sizes and headers, on the real web application."""

from http.client import HTTPConnection

import pytest
from django.db import OperationalError
from django.test import Client
from pytest_django.asserts import assertContains
from websockets.exceptions import InvalidStatus

from tables.live import socket_limits
from tables.models import Player, Table
from tables.shared import redis_client, throttles
from tests.live.test_access import close_code
from tests.shared.games import home_game
from tests.shared.visitors import PASSWORD, guest, member, who
from tests.stack import eventually

pytestmark = pytest.mark.django_db

NEW_GAME = {"game": "holdem", "small_blind": "5", "big_blind": "10"}


def visitor(address="203.0.113.5"):
    return Client(REMOTE_ADDR=address)


@pytest.fixture
def alone(settings):
    """Limits by address are then those of one person."""
    settings.CROWD = 1


@pytest.fixture
def no_redis(settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/nothing"
    redis_client.client.cache_clear()
    yield
    redis_client.client.cache_clear()


@pytest.mark.slow
def test_forty_friends_behind_one_router_meet_no_limit():
    for number in range(40):
        friend, name = visitor(), f"Friend {number}"
        friend.post("/new/", NEW_GAME | {"name": name})
        friend.post("/signup/", {"username": name, "password": PASSWORD})
        friend.post("/logout/")
        for password in ("a slip", "another slip", PASSWORD):
            friend.post("/login/", {"username": name, "password": password})
        assert who(friend).username == name
    assert Table.objects.filter(kind="home").count() == 40


@pytest.mark.parametrize(
    ("path", "fields", "limit"),
    [
        ("/", {"name": "Sam"}, throttles.NEW_GUESTS),
        ("/new/", NEW_GAME | {"name": "Sam"}, throttles.NEW_GAMES_NEARBY),
        ("/signup/", {"username": "Sam {}", "password": PASSWORD}, throttles.SIGN_UPS),
        ("/login/", {"username": "Sam {}", "password": PASSWORD}, throttles.LOGINS),
        ("/admin/login/", {"username": "Sam {}", "password": PASSWORD}, throttles.LOGINS),
    ],
)
def test_one_too_many_is_refused_with_a_time_and_spares_other_addresses(path, fields, limit, alone):
    def send(number, address):
        return visitor(address).post(path, {name: text.format(number) for name, text in fields.items()})

    for number in range(limit.most):
        assert send(number, f"2001:db8::{number}").status_code < 400
    players, refused = Player.objects.count(), send(98, "2001:db8::ffff")
    assertContains(refused, f"Too many {limit.what} from your network. Try again in", status_code=429)
    assert 0 < int(refused["Retry-After"]) <= limit.seconds
    assert Player.objects.count() == players
    assert send(99, "2001:db8:1::1").status_code < 400


def test_a_host_cannot_open_games_without_end(monkeypatch):
    monkeypatch.setattr(throttles.NEW_GAMES, "most", 2)
    host = guest()
    assert [host.post("/new/", NEW_GAME).status_code for _ in range(3)] == [302, 302, 429]


def test_guessing_one_password_from_many_addresses_is_stopped(monkeypatch):
    monkeypatch.setattr(throttles.PASSWORD_TRIES_ANYWHERE, "most", 3)
    member("Ann")
    tries = [visitor(f"203.0.113.{n}").post("/login/", {"username": "Ann", "password": "no"}) for n in range(4)]
    assert [response.status_code for response in tries] == [200, 200, 200, 429]


def test_the_calculator_is_rationed(alone):
    asked = [visitor().get("/odds/", {"hand": ["As"] * 11}) for _ in range(throttles.CALCULATIONS.most + 1)]
    assert [response.status_code for response in asked[-2:]] == [400, 429]


def test_without_redis_people_still_get_in_and_limits_still_hold(no_redis, alone):
    joined = [visitor("203.0.113.77").post("/", {"name": "Sam"}) for _ in range(throttles.NEW_GUESTS.most + 1)]
    assert [response.status_code for response in joined[-2:]] == [302, 429]


def test_without_the_database_a_page_says_that_the_site_is_waiting(client, monkeypatch):
    def away(*_):
        raise OperationalError

    monkeypatch.setattr("tables.home_games.views.lobby.public_tables", away)
    assertContains(client.get("/"), "waiting for its database", status_code=503)


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/v1/docs/", "/api/v1/me/", "/nowhere/"])
def test_every_response_forbids_inline_code_and_framing(client, path):
    policy = client.get(path, headers={"Host": "localhost:8000"})["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} < set(policy.split("; "))
    assert "unsafe" not in policy


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_a_megabyte_is_refused_before_it_has_arrived(web, is_chunked):
    connection = HTTPConnection(web.removeprefix("http://"), timeout=30)
    connection.putrequest("POST", "/login/")
    connection.putheader(*(("Transfer-Encoding", "chunked") if is_chunked else ("Content-Length", str(10**10))))
    connection.endheaders(b"100001\r\n" + b"x" * 0x100001 + b"\r\n" if is_chunked else b"")
    response = connection.getresponse()
    assert (response.status, b"at most 1 MB" in response.read()) == (413, True)
    connection.close()


def test_sockets_are_limited_by_address_and_by_player_until_one_closes(connect, monkeypatch, alone):
    monkeypatch.setattr(throttles.CONNECTIONS, "most", 10**6)
    monkeypatch.setattr(socket_limits, "SOCKETS_A_PERSON", 3)
    monkeypatch.setattr(socket_limits, "SOCKETS_A_PLAYER", 2)
    game = home_game(500)
    first, _ = connect(game, game.players[0]), connect(game, game.players[0])
    assert close_code(connect(game, game.players[0], greeted=False)) == 4429
    eventually(lambda: socket_limits._held["127.0.0.1"] == 2)
    connect(game)
    assert close_code(connect(game, greeted=False)) == 4429
    first.close()
    eventually(lambda: socket_limits._held["127.0.0.1"] == 2)
    assert connect(game, game.players[0]).hello["you"]["name"] == "Ann"


def test_connecting_too_often_is_refused(connect, monkeypatch, alone):
    monkeypatch.setattr(
        throttles, "CONNECTIONS", throttles.Limit("connections", "Too many.", 2, 60, is_by_address=True)
    )
    game = home_game()
    for _ in range(2):
        connect(game).close()
    assert close_code(connect(game, greeted=False)) == 4429


def test_on_an_https_site_no_other_origin_opens_a_socket(connect, web, settings):
    settings.PUBLIC_URL, game = "https://poker.example.com", home_game()
    assert connect(game, origin=settings.PUBLIC_URL).hello
    for origin in ("http://poker.example.com", "https://poker.example.com:444", web):
        with pytest.raises(InvalidStatus, match="403"):
            connect(game, origin=origin)
