"""One run: break something, wait for every table to play on, and again."""

import asyncio
import math
import random
import sys
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

import uvloop
from django.db import connection

from benchmarks.faults import injection
from benchmarks.faults.client import Client, Record
from benchmarks.faults.games import Games
from benchmarks.faults.verification import verify
from pokersite.server import registry
from tables.models import ActionLog, Table
from tables.shared import broadcast
from tests.cluster import ROLES

STUCK_SECONDS = 30
CALM_SECONDS = 2


def measure(cluster: Any, names: list[str], faults: int, seed: int, *, plants: bool) -> dict[str, Any]:
    games = Games(list(cluster.urls.values()), random.Random(f"players {seed}"))
    connection.close()
    chosen = list(islice(_in_random_rounds(names, seed), faults))
    recoveries, stuck = uvloop.run(_play(cluster, games, chosen, seed, plants=plants))
    for role in ROLES:  # Nothing may write to the database while it is checked.
        cluster.kill(role)
    if plants:
        _lose_a_write(games.records)
    times = sorted(seconds for _, seconds in recoveries)
    return {
        "faults": len(recoveries),
        **verify(games.records),
        "stuck_tables": len(stuck),
        "recovery_p99_s": times[math.ceil(0.99 * len(times)) - 1] if times else 0.0,
        "slowest_recovery_s": dict(sorted(recoveries, key=lambda recovery: recovery[1])),
    }


def _in_random_rounds(names: list[str], seed: int) -> Iterator[str]:
    """Yields every fault once, in random order, before any is repeated."""
    rng = random.Random(seed)
    while True:
        yield from rng.sample(names, len(names))


async def _play(
    cluster: Any, games: Games, faults: list[str], seed: int, *, plants: bool
) -> tuple[list[tuple[str, float]], set[int]]:
    seating, rng, recoveries = asyncio.create_task(games.keep_clients_seated()), random.Random(f"faults {seed}"), []
    await asyncio.sleep(CALM_SECONDS)
    stuck = (await _recovery(games))[1]
    for number, name in enumerate(faults, 1):
        await injection.inject(name, cluster, games, rng)
        seconds, still = await _recovery(games)
        await asyncio.to_thread(cluster.await_health)
        recoveries.append((name, seconds))
        stuck |= still
        print(f"{number:4} {name:28}{seconds:5.1f} s{'  STUCK' * bool(still)}", file=sys.stderr)
    if plants:
        await asyncio.to_thread(_leak_cards)
    await asyncio.sleep(CALM_SECONDS)
    stuck |= (await _recovery(games))[1]
    if seating.done():
        seating.result()
    seating.cancel()
    for client in games.clients.values():
        client.leave()
    return recoveries, stuck


async def _recovery(games: Games) -> tuple[float, set[int]]:
    """The seconds until every client has seen its table move and a hand is dealt; and the tables that never moved.

    A pause that the rules call for is not counted.
    """
    began, slowest = time.time(), 0.0
    latest = await asyncio.to_thread(_versions)
    waiting = dict.fromkeys(games.clients.values(), began)
    hands = {client: client.latest_hand for client in waiting if client.view.get("settings", {}).get("brisk")}
    while (waiting or hands) and time.time() < began + STUCK_SECONDS:
        await asyncio.sleep(0.05)
        now = time.time()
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
    stuck = {client.record.table for client in (*waiting, *hands)}
    return round(STUCK_SECONDS if stuck else slowest, 2), stuck


def _versions() -> dict[int, int]:
    """Reads each table's version outside the pool, which may still be waiting to reconnect."""
    with registry.connect() as database:
        return dict(database.execute("SELECT id, version FROM tables_table").fetchall())


def _rests_until(client: Client, now: float) -> float:
    is_held = client.is_connected and client.view["hold"]
    return now if is_held else float(client.view.get("deal_at") or 0) / 1000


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
