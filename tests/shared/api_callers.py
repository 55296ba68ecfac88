"""Calling the API, and finishing hands for it to list."""

import json

from asgiref.sync import async_to_sync
from django.test import Client

from engine.table import Settings, commands
from tables.accounts.actions import tokens
from tables.accounts.actions.players import create_guest
from tables.home_games.actions.opening import open_home_game
from tests.shared.games import Game


class Caller:
    """A player with a token. Given a name, it is a new player."""

    def __init__(self, player="Stranger", *, can_play=True):
        self.player = create_guest(player) if isinstance(player, str) else player
        self.secret = tokens.issue(self.player, "Test", can_play=can_play)
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(headers=self.headers, enforce_csrf_checks=True)

    def get(self, path, **query):
        return self.client.get(path if "://" in path else f"/api/v1/{path}", query or None)

    def post(self, path, **fields):
        return self.client.post(f"/api/v1/{path}", fields, "application/json")

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def ids(self, path="hands/", **query):
        return ids(self.read(path, **query))

    def export(self, **query):
        async def gather(response):
            return b"".join([chunk async for chunk in response]).decode()

        return async_to_sync(gather)(self.get("hands/export/", **query))

    def exported_ids(self, **query):
        return [json.loads(line)["id"] for line in self.export(**query).splitlines()]


def ids(page):
    return [row["id"] for row in page["results"]]


def refusal(response):
    """The status and the code, once the shape is checked."""
    assert response["Content-Type"] == "application/json"
    assert response.json().keys() == {"code", "message", "context"}
    return response.status_code, response.json()["code"]


def table_of(*callers, public=False, **settings):
    """The first of them hosts. Nothing is dealt until a test deals."""
    settings = Settings(manual=True, **settings)
    game = Game(open_home_game(callers[0].player, "Back room", settings, is_public=public))
    for caller in callers:
        game.do(commands.Sit(caller.player.person, 1_000))
    return game


def walk(game):
    """Deal, and fold round. Returns the hand's id."""
    game.do(commands.Deal())
    return fold_round(game)


def fold_round(game):
    while game.state.live_hand:
        game.act("fold" if "fold" in game.view(game.to_act)["me"]["legal"]["actions"] else "bring_in")
    return game.table.hands.latest("number").pk
