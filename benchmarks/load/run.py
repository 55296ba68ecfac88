"""One run: seat everybody, measure the site, then measure the relay as a baseline."""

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
from benchmarks.load.clients import SEATS, ClientGroup, Spectator
from benchmarks.load.measurements import Measurements, Reading, between, memory_mb, percentile, services_of
from benchmarks.load.seating import Guests, seat
from benchmarks.people import guests
from engine.table import Settings
from pokersite.server import roles
from tables.shared import redis_client
from tests.stack import ROOT

AT_ONCE = 50  # Tables whose players are arriving.
SETTLE_SECONDS = 5
RELAY_SECONDS = 10
STRETCH_SECONDS = 60
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Plan:
    tables: int
    seconds: float
    think: float
    spectators: int
    reconnect: int


def measure(site: Any, plan: Plan) -> dict[str, Any]:
    roles.allow_many_sockets()
    _say("Seating the players.")
    people = guests(SEATS * plan.tables + plan.spectators)
    # The clock is long enough to outlast the seating. Flat out, a pause after each hand would leave the site idle.
    settings = Settings(action_seconds=3600, free_entry=True, skip_pauses=not plan.think)
    tables = seat(people[: SEATS * plan.tables], settings)
    connection.close()
    services = services_of(site)
    crowd = [guest.headers for guest in people[SEATS * plan.tables :]]

    gc.disable()  # A garbage collection in the clients would be measured as the site's latency.
    figures, template = uvloop.run(_play(site.port, tables, crowd, plan, services))
    _say("Measuring the floor.")
    with _relay(template) as port:
        floor = uvloop.run(_measure_relay(port, tables, min(plan.seconds, RELAY_SECONDS)))
    return figures | {"floor_actions_per_s": floor}


def _say(stage: str) -> None:
    print(time.strftime("%H:%M:%S"), stage, file=sys.stderr)


async def _play(
    port: int, tables: Guests, crowd: list[dict[str, str]], plan: Plan, services: dict[str, psutil.Process]
) -> tuple[dict[str, Any], bytes]:
    measured = Measurements()
    groups = _groups(port, tables, measured, plan.think)
    _say("Connecting them.")
    await _few_at_once([_arrive(group) for group in groups])
    for group in groups:
        group.play()
    await asyncio.sleep(SETTLE_SECONDS)

    _say("Measuring.")
    measured.frames = measured.frame_bytes = measured.frame_text_bytes = measured.missing_seeds = 0
    readings, memory = [Reading(measured, services)], []
    spectators = [Spectator(groups[-1], headers) for headers in crowd]
    connecting = asyncio.create_task(_connect_crowd(groups, spectators, plan.reconnect))
    end = readings[0].at + plan.seconds
    while (left := end - time.perf_counter()) > 0.01:
        await asyncio.sleep(min(left, STRETCH_SECONDS))
        readings.append(await asyncio.to_thread(Reading, measured, services))
        memory.append(await asyncio.to_thread(memory_mb, services))
    all_back = await connecting
    connections = await asyncio.to_thread(_connections)
    await _finish(groups, spectators)

    fullest = max(memory, key=lambda held: sum(held.values()))
    stretches = zip(readings, readings[1:], memory, strict=False)
    figures: dict[str, Any] = between(readings[0], readings[-1], measured) | {
        "rss_mb": sum(fullest.values()),
        "rss_mb_by_process": fullest,
        "connections": connections,
        "errors": measured.errors.total(),
        "errors_by_kind": dict(measured.errors),
        "missing_seeds": measured.missing_seeds,
        "bytes_per_frame": measured.frame_bytes // max(measured.frames, 1),
        "frame_bytes": measured.frame_text_bytes // max(measured.frames, 1),
        "all_back_s": all_back,
        "disturbed_p99_ms": percentile(measured.disturbed_latencies, 0.99),
        "minutes": [between(first, last, measured) | {"rss_mb_by_process": held} for first, last, held in stretches],
    }
    sample = min((player.sample for group in groups for player in group.players if player.sample), key=len)
    return figures, b"%d %b" % (figures["frame_bytes"], sample)


def _connections() -> dict[str, int]:
    """How many each server has, this process's own included."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'")
        (to_postgres,) = cursor.fetchone()
    connection.close()
    (to_redis,) = redis_client.ask(lambda redis: redis.client_list()) or [()]
    return {"postgres": to_postgres, "redis": len(to_redis)}


async def _measure_relay(port: int, tables: Guests, seconds: float) -> float:
    measured = Measurements()
    groups = _groups(port, tables, measured, think=0)
    await _few_at_once([player.connect() for group in groups for player in group.players])
    for group in groups:
        group.play()
    await asyncio.sleep(1)
    first = Reading(measured, {})
    await asyncio.sleep(seconds)
    rate: float = between(first, Reading(measured, {}), measured)["actions_per_s"]
    await _finish(groups, [])
    if measured.errors:
        raise SystemExit(f"The relay failed: {dict(measured.errors)}.")
    return rate


def _groups(port: int, tables: Guests, measured: Measurements, think: float) -> list[ClientGroup]:
    return [
        ClientGroup(f"ws://127.0.0.1:{port}/ws/v2/tables/{key}/?language=en", headers, measured, think, seed)
        for seed, (key, headers) in enumerate(tables.items())
    ]


async def _few_at_once(jobs: Sequence[Awaitable[None]]) -> None:
    queue = iter(jobs)

    async def work() -> None:
        for job in queue:
            await asyncio.wait_for(job, PATIENCE_SECONDS)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def _arrive(group: ClientGroup) -> None:
    await asyncio.gather(*(player.arrive() for player in group.players))


async def _connect_crowd(groups: list[ClientGroup], spectators: list[Spectator], reconnect: int) -> float | None:
    """Seconds until the spectators, and the players who were cut off, all have their first frame."""
    cut_off = [player for group in groups for player in group.players][:reconnect]
    coming = [*cut_off, *spectators]
    if not coming:
        return None
    random.Random(0).shuffle(coming)  # The players of one table should not reconnect together.
    began = time.perf_counter()
    for client in coming:
        client.group.is_disturbed = True
    connecting = []
    for client in coming:
        if client.is_connected.is_set():
            client.websocket.drop()
            client.is_connected.clear()
        connecting.append(asyncio.create_task(client.connect()))
        if len(connecting) % 20 == 0:  # The other players share this process, as real ones would not.
            await asyncio.sleep(0)
    await asyncio.wait_for(asyncio.gather(*connecting), PATIENCE_SECONDS)
    return round(time.perf_counter() - began, 1)


async def _finish(groups: list[ClientGroup], spectators: list[Spectator]) -> None:
    """An action that never reaches all six has no latency, so it counts as an error."""
    for group in groups:
        group.is_playing = False
    give_up_at = time.perf_counter() + 2 * SETTLE_SECONDS
    while any(group.sent for group in groups) and time.perf_counter() < give_up_at:
        await asyncio.sleep(0.05)
    for group in groups:
        group.measured.errors.update(["never seen"] * len(group.sent))
    for client in (*spectators, *(player for group in groups for player in group.players)):
        client.websocket.drop()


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
