"""One run: seat everybody, measure the site, then measure the floor."""

import asyncio
import gc
import random
import socket
import subprocess
import sys
import time
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import psutil
import uvloop
from django.db import connection

from benchmarks.load import relay
from benchmarks.load.clients import SEATS, Party, Spectator
from benchmarks.load.tally import Reading, Tally, between, memory_mb, percentile
from benchmarks.people import guests
from engine.table import Settings
from pokersite.server import roles
from tables.home_games.actions.opening import open_home_game
from tests.stack import ROOT, SERVICES

AT_ONCE = 20  # Tables that are being seated, or are running their head start.
SETTLE_SECONDS = 5
FLOOR_SECONDS = 10
STRETCH_SECONDS = 60
PATIENCE_SECONDS = 120

Guests = dict[str, list[dict[str, str]]]  # The headers of each table's six, by its key.


@dataclass(frozen=True)
class Plan:
    tables: int
    seconds: float
    think: float
    spectators: int
    reconnect: int


def measure(site: Any, plan: Plan) -> dict[str, Any]:
    roles.allow_many_sockets()
    people = guests(SEATS * plan.tables + plan.spectators)
    # The clock is long enough to outlast the seating. Flat out, a pause after each hand would leave the site idle.
    settings = Settings(action_seconds=3600, free_entry=True, skip_pauses=not plan.think)
    tables: Guests = {}
    for number in range(plan.tables):
        six = people[SEATS * number : SEATS * (number + 1)]
        tables[open_home_game(six[0].player, f"Table {number}", settings).key] = [guest.headers for guest in six]
    connection.close()
    services = {name: site.process(name) for name in SERVICES} | {"supervisor": psutil.Process(site.supervisor.pid)}
    crowd = [guest.headers for guest in people[SEATS * plan.tables :]]

    gc.disable()  # The clients' pauses would be taken for the site's.
    figures, template = uvloop.run(_play(site.port, tables, crowd, plan, services))
    with _relay(template) as port:
        floor = uvloop.run(_floor(port, tables, min(plan.seconds, FLOOR_SECONDS)))
    return figures | {"floor_actions_per_s": floor}


async def _play(
    port: int, tables: Guests, crowd: list[dict[str, str]], plan: Plan, services: dict[str, psutil.Process]
) -> tuple[dict[str, Any], bytes]:
    tally = Tally()
    parties = _parties(port, tables, tally, plan.think)
    await _few_at_once([_seat(party) for party in parties])
    await _few_at_once([_start(party) for party in parties])
    await asyncio.sleep(SETTLE_SECONDS)

    tally.frames = tally.frame_bytes = tally.missing_seeds = 0
    readings, memory = [Reading(tally, services)], []
    spectators = [Spectator(parties[-1], headers) for headers in crowd]
    rush = asyncio.create_task(_rush(parties, spectators, plan.reconnect))
    end = readings[0].at + plan.seconds
    while (left := end - time.perf_counter()) > 0.01:
        await asyncio.sleep(min(left, STRETCH_SECONDS))
        readings.append(await asyncio.to_thread(Reading, tally, services))
        memory.append(await asyncio.to_thread(memory_mb, services))
    all_back = await rush
    await _finish(parties, spectators)

    fullest = max(memory, key=lambda held: sum(held.values()))
    stretches = zip(readings, readings[1:], memory, strict=False)
    figures: dict[str, Any] = between(readings[0], readings[-1], tally) | {
        "rss_mb": sum(fullest.values()),
        "rss_mb_by_process": fullest,
        "errors": tally.errors.total(),
        "errors_by_kind": dict(tally.errors),
        "missing_seeds": tally.missing_seeds,
        "frame_bytes": tally.frame_bytes // max(tally.frames, 1),
        "all_back_s": all_back,
        "disturbed_p99_ms": percentile(tally.disturbed_latencies, 0.99),
        "minutes": [between(first, last, tally) | {"rss_mb_by_process": held} for first, last, held in stretches],
    }
    sample = min((player.sample for party in parties for player in party.players if player.sample), key=len)
    return figures, relay.template_of(sample, figures["frame_bytes"])


async def _floor(port: int, tables: Guests, seconds: float) -> float:
    tally = Tally()
    parties = _parties(port, tables, tally, think=0)
    await _few_at_once([player.connect() for party in parties for player in party.players])
    for party in parties:
        party.play()
    await asyncio.sleep(1)
    first = Reading(tally, {})
    await asyncio.sleep(seconds)
    rate: float = between(first, Reading(tally, {}), tally)["actions_per_s"]
    await _finish(parties, [])
    if tally.errors:
        raise SystemExit(f"The relay failed: {dict(tally.errors)}.")
    return rate


def _parties(port: int, tables: Guests, tally: Tally, think: float) -> list[Party]:
    return [
        Party(f"ws://127.0.0.1:{port}/ws/v1/tables/{key}/", headers, tally, think, seed)
        for seed, (key, headers) in enumerate(tables.items())
    ]


async def _few_at_once(jobs: Sequence[Awaitable[None]]) -> None:
    queue = iter(jobs)

    async def work() -> None:
        for job in queue:
            await asyncio.wait_for(job, PATIENCE_SECONDS)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def _seat(party: Party) -> None:
    """The game is paused meanwhile, so that the first hand has all six in it."""
    host = party.players[0]
    await asyncio.gather(*(player.connect() for player in party.players))
    host.send({"type": "pause"})
    for player in party.players:
        await player.sit()
    host.send({"type": "resume"})


async def _start(party: Party) -> None:
    while party.players[0].view["turn"] is None:
        await asyncio.sleep(0.05)
    party.play()
    while party.think and party.head_start >= 0 and party.players[0].view["turn"]:
        await asyncio.sleep(0.05)


async def _rush(parties: list[Party], spectators: list[Spectator], reconnect: int) -> float | None:
    """Seconds until the spectators, and the players who were cut off, all have their first frame."""
    cut_off = [player for party in parties for player in party.players][:reconnect]
    coming = [*cut_off, *spectators]
    if not coming:
        return None
    random.Random(0).shuffle(coming)  # Those at one table do not come back side by side.
    began = time.perf_counter()
    for client in coming:
        client.party.is_disturbed = True
    for player in cut_off:
        player.wire.drop()
        player.is_in.clear()
    await asyncio.wait_for(asyncio.gather(*(client.connect() for client in coming)), PATIENCE_SECONDS)
    return round(time.perf_counter() - began, 1)


async def _finish(parties: list[Party], spectators: list[Spectator]) -> None:
    """An action that never reaches all six has no latency, so it counts as an error."""
    for party in parties:
        party.is_playing = False
    give_up_at = time.perf_counter() + 2 * SETTLE_SECONDS
    while any(party.sent for party in parties) and time.perf_counter() < give_up_at:
        await asyncio.sleep(0.05)
    for party in parties:
        party.tally.errors.update(["never seen"] * len(party.sent))
    for client in (*spectators, *(player for party in parties for player in party.players)):
        client.wire.drop()


@contextmanager
def _relay(template: bytes) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        command = [sys.executable, "-m", relay.__name__, str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()], stdin=subprocess.PIPE, cwd=ROOT) as process:
            try:
                assert process.stdin is not None
                process.stdin.write(template)
                process.stdin.close()
                yield listener.getsockname()[1]
            finally:
                process.kill()
