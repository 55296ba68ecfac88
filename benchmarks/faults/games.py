"""The cash games and tournaments of a run, and the clients that play in them."""

import asyncio
import random
from contextlib import suppress
from typing import TypedDict

from django.db import DatabaseError, connection

from benchmarks.faults.client import Client, Record
from benchmarks.people import Guest, guests
from engine.table import Settings, commands
from engine.tournament import Format, Level
from tables.home_games.actions.opening import open_home_game
from tables.models import Entry, Player, Table, Tournament
from tables.play.write_path import perform
from tables.tournaments.actions import opening
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Register, Start

CASH_GAMES = ("holdem", "omaha8", "stud", "27-triple")
SEATS, STACK = 4, 1_000_000
ENTRANTS, STARTING_STACK = 8, 1_000
LEVELS = tuple(Level(blind // 2, blind, 0, 30) for blind in (50, 100, 200, 400, 800))
# The action clock is shorter than the longest outage, and longer than any fault of a client.
ACTION_SECONDS = 8

Place = tuple[int, str | None]  # A table, and a player or None for its spectator.


class Seating(TypedDict):
    headers: dict[str, dict[str, str]]  # By player.
    entrants: list[int]
    cash: list[tuple[int, str | None, str]]  # Each place, with its table's key.
    tournament: list[tuple[int, str | None, str]]


# This runs in the released commit, whose own fault run opens the same games.
OPEN_IN_RELEASE = """
import json
from benchmarks.faults.room import Room
room = Room([], None)
print(json.dumps({
    "headers": {player: guest.headers for player, guest in room.people.items()},
    "entrants": [guest.player.pk for guest in room.entrants],
    "cash": [(*place, key) for place, key in room.cash_places.items()],
    "tournament": [(*place, key) for place, key in room._places().items() if place not in room.cash_places],
}))
"""


def open_games() -> Seating:
    everyone = guests(len(CASH_GAMES) * SEATS + ENTRANTS)
    tables = [_open_cash_game(game, everyone[ENTRANTS + n * SEATS :][:SEATS]) for n, game in enumerate(CASH_GAMES)]
    return {
        "headers": {guest.player.person.id: guest.headers for guest in everyone},
        "entrants": [guest.player.pk for guest in everyone[:ENTRANTS]],
        "cash": [(*place, key) for places in tables for place, key in places.items()],
        "tournament": [],
    }


class Games:
    def __init__(self, urls: list[str], rng: random.Random, seating: Seating) -> None:
        self.urls, self.rng = urls, rng
        self.clients: dict[Place, Client] = {}
        self.records: list[Record] = []
        self.headers, self.entrants = seating["headers"], seating["entrants"]
        self.cash_places = {(table, player): key for table, player, key in seating["cash"]}
        self._seat(self.cash_places | {(table, player): key for table, player, key in seating["tournament"]})

    async def keep_clients_seated(self) -> None:
        """Keeps a client at every place, as tournaments begin, move their players and end."""
        while True:
            with suppress(DatabaseError):
                self._seat(await asyncio.to_thread(self._places))
            await asyncio.sleep(0.5)

    def address(self, key: str) -> list[str]:
        return [f"{url.replace('http', 'ws', 1)}/ws/v1/tables/{key}/" for url in self.urls]

    def _seat(self, places: dict[Place, str]) -> None:
        for place in self.clients.keys() - places.keys():
            self.clients.pop(place).leave()
        for place in places.keys() - self.clients.keys():
            self.clients[place] = self._client(place, places[place])

    def _client(self, place: Place, key: str) -> Client:
        self.records.append(record := Record(*place))
        headers = self.headers[record.player] if record.player else {}
        return Client(self.address(key), headers, record, random.Random(self.rng.random()))

    def _places(self) -> dict[Place, str]:
        try:
            tournament = Tournament.objects.filter(ended_at=None).first() or self._open_tournament()
            if tournament.started_at is None:
                for player in self.entrants[tournament.entrants :]:
                    perform_in_tournament(tournament.pk, Register(Player.objects.get(pk=player)))
                perform_in_tournament(tournament.pk, Start(None))
            seated = Entry.objects.filter(tournament=tournament, table__isnull=False)
            rows = seated.values_list("table", "player", "table__key")
            return self.cash_places | {(table, str(player)): key for table, player, key in rows}
        finally:
            connection.close()

    def _open_tournament(self) -> Tournament:
        rules = Format(LEVELS, STARTING_STACK, seats=SEATS, action_seconds=ACTION_SECONDS, time_bank_seconds=0)
        return opening.open_tournament(None, "Tournament", rules)


def _open_cash_game(game: str, players: list[Guest]) -> dict[Place, str]:
    settings = Settings((game,), action_seconds=ACTION_SECONDS, time_bank_seconds=0, skip_pauses=game != "holdem")
    table: Table = open_home_game(None, game, settings)
    for guest in players:
        perform(table.pk, commands.Sit(guest.player.person, STACK))
    return {(table.pk, who): table.key for who in (None, *(guest.player.person.id for guest in players))}
