"""All the table sockets of one process. It subscribes to broadcasts once, and keeps the sockets in step with the
database.
"""

import asyncio
from contextlib import suppress
from itertools import count
from weakref import WeakKeyDictionary

from django.db import DatabaseError

from tables.live.database import Batches, in_database
from tables.live.handshake import admit_together
from tables.live.room import Room, Viewer, act_together
from tables.live.site_messages import Bulletin
from tables.live.subscription import subscription
from tables.play import seeds, snapshots
from tables.shared import broadcast, metrics

SUBSCRIBING_SECONDS = 0.5
HEARTBEAT_SECONDS = 2.0
# Pings and login checks are spread over this many parts, because doing thousands at once would delay every action.
PARTS = 50
LOGIN_PARTS = 10


class Rooms:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.arrivals = Batches(admit_together)
        self.seeds = Batches(seeds.keep)
        self._actions = Batches(act_together)
        self._tasks: list[asyncio.Task[None]] = []

    def enter(self, table_id: int, version: int, viewer: Viewer) -> Room:
        if not self.rooms:
            self.bulletin = Bulletin(lambda: self._viewers(0, 1))
            self._subscribed = asyncio.Event()
            self._tasks = [asyncio.create_task(self._beat()), asyncio.create_task(self._listen())]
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
            for task in () if self.rooms else self._tasks:
                task.cancel()

    async def until_listening(self) -> None:
        """Waits briefly for the subscription, after which no commit is missed. If Redis is down, the heartbeat finds
        the changes instead.
        """
        if not self._subscribed.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._subscribed.wait(), SUBSCRIBING_SECONDS)

    async def _listen(self) -> None:
        async for message in subscription(broadcast.GROUP, self._subscribed):
            if message["type"] != "tables":
                self.bulletin.hear(message)
                continue
            for table_id, news in message["messages"]:
                if room := self.rooms.get(table_id):
                    room.hear(news)

    def _part(self, part: int, parts: int) -> list[Room]:
        return [room for table_id, room in self.rooms.items() if table_id % parts == part % parts]

    def _viewers(self, part: int, parts: int) -> list[Viewer]:
        return [viewer for room in self._part(part, parts) for viewer in room.viewers]

    async def _beat(self) -> None:
        """Sends the pings and starts the database checks. A slow check must not delay the pings, or every client would
        think it was disconnected.
        """
        loop = asyncio.get_running_loop()
        checking, is_up = asyncio.create_task(self._check(0)), True
        try:
            for beat in count(1):
                began = loop.time()
                for part in range(PARTS):
                    await asyncio.sleep(began + HEARTBEAT_SECONDS * (part + 1) / PARTS - loop.time())
                    is_up = checking.result() if checking.done() else is_up
                    for room in self._part(part, PARTS):
                        room.beat(database_is_up=is_up)
                if checking.done():
                    checking = asyncio.create_task(self._check(beat))
                else:
                    is_up = False
        finally:
            checking.cancel()

    async def _check(self, beat: int) -> bool:
        """Reads from the database whatever a lost broadcast would have said. Returns whether the database answered."""
        try:
            for table_id, pulse in (await in_database(snapshots.pulses, list(self.rooms))).items():
                if (room := self.rooms.get(table_id)) and room.is_behind(pulse):
                    room.catch_up()
            await self.bulletin.look(self._viewers(beat, LOGIN_PARTS))
        except DatabaseError:
            return False
        return True


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, Rooms] = WeakKeyDictionary()


def rooms() -> Rooms:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        _by_loop[loop] = Rooms()
    return _by_loop[loop]
