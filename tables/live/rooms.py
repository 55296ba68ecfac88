"""Fan-out. A process subscribes once to each table that it has sockets at, and keeps them in step with the database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from typing import Any, Protocol, cast
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer
from django.db import DatabaseError
from redis import RedisError

from engine.table.commands import Command
from tables import metrics
from tables.actions import seeds
from tables.actions.broadcast import SITE_GROUP, table_group
from tables.actions.write_path import Order, Outcome, perform_together
from tables.live.arrival import Scene, scene_at
from tables.live.bulletin import Bulletin, Listener
from tables.live.database import Batches, in_database, on_arrival
from tables.queries import tokens, updates
from tables.queries.updates import Stored, Update

HEARTBEAT_SECONDS = 2.0
HEARTBEAT_PARTS = 20  # Pinging thousands of sockets in one go would hold up every action.

log = logging.getLogger(__name__)


class Viewer(Listener, Protocol):
    @property
    def player_id(self) -> str | None: ...
    @property
    def token_id(self) -> int | None: ...
    def show(self, update: Update) -> None: ...
    def beat(self, *, database_is_up: bool) -> None: ...
    def sign_out(self) -> None: ...


class Room:
    """Hands updates to one table's sockets in order. Broadcasts can overtake each other, or be lost."""

    def __init__(self, table_id: int, version: int, actions: Batches[Order, Outcome | None]) -> None:
        self.table_id = table_id
        self.viewers: set[Viewer] = set()
        self.version = version
        self.is_halted = False
        self._actions = actions
        self._last_seen: Stored | None = None
        self._scene: asyncio.Task[Scene] | None = None
        self._in_order = asyncio.Lock()
        self.subscribed = asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    async def scene(self, version: int) -> Scene:
        """Those who arrive together share one reading of the database, for as long as nothing happens."""
        if self._scene is None or version > self.version:
            self._scene = asyncio.create_task(on_arrival(scene_at, self.table_id))
        return await asyncio.shield(self._scene)

    async def act(self, command: Command, command_id: str) -> Update | None:
        """Commits it with other tables' actions. None means that nothing was done, and that it must go by itself."""
        last_seen = self._last_seen if self._last_seen and self._last_seen.version >= self.version else None
        outcome = await self._actions.add(Order(self.table_id, command, command_id, last_seen))
        self._last_seen = outcome.stored if outcome else None
        return outcome.update if outcome else None

    def beat(self, *, database_is_up: bool) -> None:
        self._scene = None
        for viewer in list(self.viewers):
            viewer.beat(database_is_up=database_is_up)

    async def deliver(self, update: Update) -> None:
        async with self._in_order:
            if update["since"] > self.version:
                update = await self._fill_gap(update)
            if (update["version"], update["public"]["halted"]) == (self.version, self.is_halted):
                return
            if update["version"] >= self.version:
                self.version, self.is_halted = update["version"], update["public"]["halted"]
                self._scene = None
                for viewer in list(self.viewers):
                    viewer.show(update)

    async def _fill_gap(self, update: Update) -> Update:
        try:
            return await in_database(updates.catch_up, self.table_id, self.version)
        except DatabaseError:
            return update

    async def _listen(self) -> None:
        async for message in _subscription(table_group(self.table_id), self.subscribed):
            if message["type"] == "update":
                await self.deliver(cast(Update, message))
            else:
                self._scene = None
                for viewer in list(self.viewers):
                    viewer.tell(message)


class Rooms:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.seeds = Batches(seeds.keep)
        self._actions = Batches(perform_together)
        self._tasks: list[asyncio.Task[None]] = []

    def enter(self, table_id: int, version: int, viewer: Viewer) -> Room:
        if not self.rooms:
            self.bulletin = Bulletin(self._viewers)
            chores: list[Coroutine[None, None, None]] = [self._beat(), self._hear_sign_outs()]
            self._tasks = [asyncio.create_task(chore) for chore in chores]
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id, version, self._actions)
        self.rooms[table_id].viewers.add(viewer)
        metrics.socket_opened(viewer, viewer.player_id)
        return self.rooms[table_id]

    def leave(self, room: Room, viewer: Viewer) -> None:
        room.viewers.discard(viewer)
        metrics.socket_closed(viewer)
        if not room.viewers:
            del self.rooms[room.table_id]
            for task in (room.listening, *(() if self.rooms else self._tasks)):
                task.cancel()

    def _viewers(self) -> list[Viewer]:
        return [viewer for room in self.rooms.values() for viewer in room.viewers]

    async def _beat(self) -> None:
        """A slow look at the database must not silence the pings, or every client would think itself cut off."""
        checking, is_up = asyncio.create_task(self._check_versions()), True
        try:
            while True:
                for part in range(HEARTBEAT_PARTS):
                    await asyncio.sleep(HEARTBEAT_SECONDS / HEARTBEAT_PARTS)
                    for room in [room for table_id, room in self.rooms.items() if table_id % HEARTBEAT_PARTS == part]:
                        room.beat(database_is_up=is_up)
                is_up = checking.done() and checking.result()
                if checking.done():
                    checking = asyncio.create_task(self._check_versions())
        finally:
            checking.cancel()

    async def _check_versions(self) -> bool:
        try:
            for table_id, (version, is_halted) in (await in_database(updates.versions, list(self.rooms))).items():
                room = self.rooms.get(table_id)
                if room and (version > room.version or is_halted != room.is_halted):
                    await room.deliver(await in_database(updates.catch_up, table_id, room.version))
            await self.bulletin.look()
            await self._check_tokens()
        except DatabaseError:
            return False
        return True

    async def _check_tokens(self) -> None:
        """For a player who was deactivated, or a revocation whose broadcast was lost."""
        if in_use := {viewer.token_id for viewer in self._viewers() if viewer.token_id}:
            self._revoke(await in_database(tokens.revoked, in_use))

    def _revoke(self, token_ids: set[int]) -> None:
        for viewer in self._viewers():
            if viewer.token_id in token_ids:
                viewer.sign_out()

    async def _hear_sign_outs(self) -> None:
        """A token outlives its player's logins."""
        async for message in _subscription(SITE_GROUP, asyncio.Event()):
            if message["type"] == "bulletin":
                await self.bulletin.look()
                continue
            if message["type"] == "revoked":
                self._revoke({message["token"]})
                continue
            for viewer in self._viewers():
                if viewer.player_id == message["player"] and viewer.token_id is None:
                    viewer.sign_out()


async def _subscription(group: str, subscribed: asyncio.Event) -> AsyncIterator[dict[str, Any]]:
    """Waits for Redis if it is away. Meanwhile the heartbeat keeps the tables moving."""
    layer: Any = get_channel_layer()
    channel = None
    try:
        while True:
            try:
                channel = channel or await layer.new_channel()
                await layer.group_add(group, channel)
                subscribed.set()
                break
            except (RedisError, OSError):
                await asyncio.sleep(HEARTBEAT_SECONDS)
        while True:
            yield await layer.receive(channel)
    finally:
        try:
            await layer.group_discard(group, channel)
        except (RedisError, OSError):
            log.warning("Could not unsubscribe from Redis.")


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, Rooms] = WeakKeyDictionary()


def rooms() -> Rooms:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        _by_loop[loop] = Rooms()
    return _by_loop[loop]
