"""The faults that can be injected. Each function returns when the part that it broke is running again."""

import asyncio
import random
import time
from contextlib import suppress
from typing import cast

import psutil

from benchmarks.faults import network
from benchmarks.faults.games import Games
from benchmarks.faults.plan import TARGETS, Fault
from benchmarks.faults.site import Site
from benchmarks.socket_client import SocketClient
from pokersite.server.service import wait_until

FLOOD = 50_000
EFFECT_SECONDS = 10  # A fault that only hits writes goes on until it has hit one, for this long at most.


async def inject(fault: Fault, site: Site, games: Games, rng: random.Random) -> None:
    verb, _, target = fault.name.partition(" ")
    if target == "clients":
        return await _disturb_clients(verb, games, fault.short_seconds)
    if verb == "upgrade":
        while not any(client.view.get("turn") for client in games.clients.values()):
            await asyncio.sleep(0.01)
    return await asyncio.to_thread(_break, verb, target, site, fault.seconds, rng)


def _break(verb: str, target: str, site: Site, seconds: float, rng: random.Random) -> None:
    match verb:
        case "kill" | "restart" | "freeze":
            _BREAKS[verb](site, rng.choice(TARGETS[target]), seconds)
        case "upgrade":
            site.upgrade()
        case "jump":
            _jump(site, target, seconds, rng)
        case "fill":
            with site.full_disk():
                _wait_for_effect(site, "writes_without_room", seconds)
        case "lose":
            with site.links_in("lose", site.ROLES, "postgres"):
                _wait_for_effect(site, "lost_replies", seconds)
        case _:
            server = target.split()[-1]
            roles = site.ROLES if target.startswith("every") else [rng.choice(site.ROLES)]
            with site.links_in(cast(network.Mode, verb), roles, server, rng.uniform(0.02, 0.3) * (verb == "delay")):
                time.sleep(seconds)


def _wait_for_effect(site: Site, effect: str, seconds: float) -> None:
    before = site.seen(effect)
    time.sleep(seconds)
    wait_until(lambda: site.seen(effect) > before, EFFECT_SECONDS)


def _jump(site: Site, target: str, seconds: float, rng: random.Random) -> None:
    assert site.clocks
    jump = rng.choice([2, 10, 300]) * rng.uniform(1, 2)
    if target == "every clock forward":
        site.clocks.move_on(jump)
    elif target == "every clock back":
        site.clocks.put_wrong(site.ROLES, -jump)  # They stay wrong until play has resumed.
    else:
        site.clocks.put_wrong([rng.choice(site.ROLES)], rng.choice([jump, -jump]))
        time.sleep(seconds)
        site.clocks.put_right()


def _kill(site: Site, services: tuple[str, ...], seconds: float) -> None:
    for service in services:
        site.kill(service)
    time.sleep(seconds)
    _start(site, services)


def _restart(site: Site, services: tuple[str, ...], seconds: float) -> None:
    for service in services:
        site.stop(service)
    _start(site, services)


def _start(site: Site, services: tuple[str, ...]) -> None:
    """A server is back when it answers. The site's own processes count as back from their launch."""
    for service in services:
        site.start(service)


def _freeze(site: Site, services: tuple[str, ...], seconds: float) -> None:
    processes = [process for service in services for process in site.processes(service)]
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
    assert websocket.protocol is not None
    websocket.protocol.send_text(b'{"type": "wallet", "id": "again"}')
    websocket.transport.write(b"".join(websocket.protocol.data_to_send()) * FLOOD)
    await asyncio.sleep(seconds)
    websocket.drop()
