"""The faults. Each returns at the moment when whatever it broke is back."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.faults.room import ACTION_SECONDS, Room
from benchmarks.wire import Wire

TARGETS = {
    "a web process": None,
    "both web processes": ("web-1", "web-2"),
    **{name: (name,) for name in ("worker", "beat", "redis", "postgres")},
}
NAMES = [
    *(f"{verb} {target}" for verb in ("kill", "freeze", "restart") for target in TARGETS),
    *(f"{verb} clients" for verb in ("cut", "stall", "duplicate", "flood")),
]
FLOOD = 50_000


async def inflict(name: str, cluster: Any, room: Room, rng: random.Random) -> None:
    verb, _, target = name.partition(" ")
    is_long, seconds, web = rng.random() < 0.2, rng.uniform(0.2, 2.5), rng.choice(["web-1", "web-2"])
    if target == "clients":
        return await _trouble_clients(verb, room, seconds)
    services = TARGETS[target] or (web,)
    outage = seconds + rng.uniform(0, 2 * ACTION_SECONDS) * is_long
    return await asyncio.to_thread(_BREAKS[verb], cluster, services, outage)


def _kill(cluster: Any, services: tuple[str, ...], seconds: float) -> None:
    for service in services:
        cluster.kill(service)
    time.sleep(seconds)
    _start(cluster, services)


def _restart(cluster: Any, services: tuple[str, ...], seconds: float) -> None:
    for service in services:
        cluster.stop(service)
    _start(cluster, services)


def _start(cluster: Any, services: tuple[str, ...]) -> None:
    """A server is back when it answers. The site's own processes count as back from their launch."""
    for service in services:
        cluster.start(service)


def _freeze(cluster: Any, services: tuple[str, ...], seconds: float) -> None:
    processes = [process for service in services for process in cluster.processes(service)]
    for signal, pause in ((psutil.Process.suspend, seconds), (psutil.Process.resume, 0)):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                signal(process)
        time.sleep(pause)


_BREAKS = {"kill": _kill, "restart": _restart, "freeze": _freeze}


async def _trouble_clients(verb: str, room: Room, seconds: float) -> None:
    if verb == "flood":
        return await _flood(room, seconds)
    victims = room.rng.sample(list(room.clients.values()), len(room.clients) // 2)
    for client in victims:
        if verb == "stall":
            client.stall(seconds)
        client.stutters = verb == "duplicate"
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        for client in room.rng.sample(victims, len(victims) // 2) if verb == "cut" else ():
            client.cut()
    for client in victims:
        client.stutters = False
    return None


class _Flooder:
    def __init__(self) -> None:
        self.is_in = asyncio.Event()

    def hear(self, data: bytes) -> None:
        self.is_in.set()

    def cut_off(self, code: int | None) -> None:
        self.is_in.set()


async def _flood(room: Room, seconds: float) -> None:
    """A stranger sends as fast as they can, and reads nothing."""
    flooder = _Flooder()
    wire = Wire(room.rng.choice(room.address(next(iter(room.cash_places.values())))), {}, flooder)
    await wire.open()
    await flooder.is_in.wait()
    wire.transport.pause_reading()
    wire.protocol.send_text(b'{"type": "wallet", "id": "again"}')
    wire.transport.write(b"".join(wire.protocol.data_to_send()) * FLOOD)
    await asyncio.sleep(seconds)
    wire.drop()
