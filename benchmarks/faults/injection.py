"""The faults that can be injected. Each function returns when the part that it broke is running again."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.faults.games import ACTION_SECONDS, Games
from benchmarks.socket_client import SocketClient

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


async def inject(name: str, cluster: Any, games: Games, rng: random.Random) -> None:
    verb, _, target = name.partition(" ")
    is_long, seconds, web = rng.random() < 0.2, rng.uniform(0.2, 2.5), rng.choice(["web-1", "web-2"])
    if target == "clients":
        return await _disturb_clients(verb, games, seconds)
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


async def _disturb_clients(verb: str, games: Games, seconds: float) -> None:
    if verb == "flood":
        return await _flood(games, seconds)
    victims = games.rng.sample(list(games.clients.values()), len(games.clients) // 2)
    for client in victims:
        if verb == "stall":
            client.stall(seconds)
        client.sends_twice = verb == "duplicate"
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        for client in games.rng.sample(victims, len(victims) // 2) if verb == "cut" else ():
            client.cut()
    for client in victims:
        client.sends_twice = False
    return None


class _Flooder:
    def __init__(self) -> None:
        self.is_connected = asyncio.Event()

    def on_message(self, data: bytes) -> None:
        self.is_connected.set()

    def on_close(self, code: int | None) -> None:
        self.is_connected.set()


async def _flood(games: Games, seconds: float) -> None:
    """A stranger sends as fast as they can, and reads nothing."""
    flooder = _Flooder()
    websocket = SocketClient(games.rng.choice(games.address(next(iter(games.cash_places.values())))), {}, flooder)
    await websocket.open()
    await flooder.is_connected.wait()
    websocket.transport.pause_reading()
    websocket.protocol.send_text(b'{"type": "wallet", "id": "again"}')
    websocket.transport.write(b"".join(websocket.protocol.data_to_send()) * FLOOD)
    await asyncio.sleep(seconds)
    websocket.drop()
