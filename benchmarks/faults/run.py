"""One run on one site: break something, wait for every table to play on, and again."""

import asyncio
import json
import random
import sys
import time
from typing import Any

import uvloop
from django.db import connection

from benchmarks.faults import club_verification, injection
from benchmarks.faults.client import Client, Record
from benchmarks.faults.clubs import Hosts
from benchmarks.faults.games import OPEN_IN_RELEASE, Games, Seating, open_games
from benchmarks.faults.plan import Fault
from benchmarks.faults.site import Site
from benchmarks.faults.verification import verify
from pokersite.server import registry
from pokersite.server.service import wait_until
from tables.models import ActionLog, Table
from tables.play import uptime
from tables.shared import broadcast, redis_client

STUCK_SECONDS = 30
CALM_SECONDS = 2


class Run:
    def __init__(self, site: Site, seed: int, *, plants: bool) -> None:
        self.site, self.seed, self.plants = site, seed, plants
        self.rng = random.Random(f"faults {seed}")
        self.hosts = Hosts(list(site.ports.values()), seed)
        self.recoveries: list[tuple[str, float]] = []
        self.stuck: set[int] = set()

    def measure(self, faults: list[Fault]) -> dict[str, Any]:
        seating = json.loads(self.site.in_release(OPEN_IN_RELEASE)) if self.site.release else open_games()
        connection.close()
        uvloop.run(self._play(seating, faults))
        for role in self.site.ROLES:  # Nothing may write to the database while it is checked.
            self.site.kill(role)
        if self.plants:
            _lose_a_write(self.games.records)
            club_verification.plant(self.hosts.evenings[0], self.site.chat.posts)
        return {
            "faults": len(self.recoveries),
            **verify(self.games.records),
            **club_verification.verify(self.hosts.evenings, self.site.chat.posts),
            "stuck_tables": len(self.stuck),
            **{effect: self.site.seen(effect) for effect in ("lost_replies", "writes_without_room")},
            "recoveries": self.recoveries,
        }

    async def _play(self, seating: Seating, faults: list[Fault]) -> None:
        self.games = games = Games(list(self.site.urls.values()), random.Random(f"players {self.seed}"), seating)
        if self.site.release:  # This process can use the database only after the upgrade, which comes first.
            await self._calm()
            await self._suffer(faults.pop(0))
        seats = asyncio.create_task(games.keep_clients_seated())
        hosting = asyncio.create_task(asyncio.to_thread(self.hosts.hold_evenings))
        try:
            await self._calm()
            for fault in faults:
                await self._suffer(fault)
                for task in filter(asyncio.Task.done, (seats, hosting)):
                    task.result()
        finally:
            self.hosts.is_last = True
        await hosting
        if self.plants:
            await asyncio.to_thread(_leak_cards)
        await self._calm()
        seats.result() if seats.done() else seats.cancel()
        for client in games.clients.values():
            client.leave()

    async def _calm(self) -> None:
        await asyncio.sleep(CALM_SECONDS)
        self.stuck |= (await _recovery(self.games))[1]

    async def _suffer(self, fault: Fault) -> None:
        await injection.inject(fault, self.site, self.games, self.rng)
        seconds, stuck = await _recovery(self.games)
        await asyncio.to_thread(self.site.settle)
        self.recoveries.append((fault.name, seconds))
        self.stuck |= stuck
        line = f"seed {self.seed} {len(self.recoveries):4} {fault.name:40}{seconds:5.1f} s{'  STUCK' * bool(stuck)}"
        print(line, file=sys.stderr)


async def _recovery(games: Games) -> tuple[float, set[int]]:
    """The seconds until every client has seen its table move, a hand is dealt and a worker has checked for deadlines;
    and the tables that never moved.

    A pause that the rules call for is not counted.
    """
    began, slowest = time.monotonic(), 0.0
    sweep = asyncio.create_task(asyncio.to_thread(_await_sweep))
    latest = await asyncio.to_thread(_versions)
    waiting = dict.fromkeys(games.clients.values(), began)
    hands = {client: client.latest_hand for client in waiting if client.view.get("settings", {}).get("brisk")}
    while (waiting or hands) and time.monotonic() < began + STUCK_SECONDS:
        await asyncio.sleep(0.05)
        now = time.monotonic()
        for client, since in list(waiting.items()):
            if client.task.done() or (client.is_connected and client.version > latest.get(client.record.table, 0)):
                del waiting[client]
                slowest = max(slowest, now - since)
            else:
                waiting[client] = max(since, _rests_until(client, now))
        if any(client.latest_hand > hand for client, hand in hands.items()) or not any(map(_awaits_a_deal, hands)):
            hands = {}
        else:
            slowest = max(slowest, now - began)
    swept_at = await sweep
    stuck = {client.record.table for client in ((*waiting, *hands) if swept_at else games.clients.values())}
    return round(STUCK_SECONDS if stuck or not swept_at else max(slowest, swept_at - began), 2), stuck


def _await_sweep() -> float | None:
    """When the timers next ran. A web process deals some hands itself, so a deal does not show that they do."""

    def last() -> object:
        return (redis_client.ask(lambda redis: redis.hget(uptime.TIMERS, "last")) or [None])[0]

    before = last()
    return time.monotonic() if wait_until(lambda: last() not in (before, None), STUCK_SECONDS) else None


def _versions() -> dict[int, int]:
    """Reads each table's version outside the pool, which may still be waiting to reconnect."""
    with registry.connect() as database:
        return dict(database.execute("SELECT id, version FROM tables_table").fetchall())


def _rests_until(client: Client, now: float) -> float:
    is_held = client.is_connected and client.view["hold"]
    return now if is_held else client.deals_at


def _awaits_a_deal(client: Client) -> bool:
    return client.view["deal_at"] is not None


def _leak_cards() -> None:
    """Broadcasts the bottom of a deck to its table, to show that the check finds a leak."""
    table = Table.objects.filter(tournament=None).earliest("pk")
    hand: Any = table.state().hand
    broadcast.to_table(table.pk, {"type": "chat", "line": {"text": hand.deck.cards[-5:]}})
    connection.close()


def _lose_a_write(records: list[Record]) -> None:
    record = next(record for record in records if record.acknowledged)
    ActionLog.objects.filter(table=record.table, command_id=record.acknowledged[-1][0]).delete()
