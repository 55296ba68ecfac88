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
from tables.live.site_messages import SiteMessages
from tables.live.subscription import subscription
from tables.live.table_sockets import TableSockets, Viewer, act_together
from tables.play import seeds, snapshots
from tables.shared import broadcast, metrics

SUBSCRIBING_SECONDS = 0.5
HEARTBEAT_SECONDS = 2.0
# Pings and login checks are spread over this many parts, because doing thousands at once would delay every action.
PARTS = 50
LOGIN_PARTS = 10


class SocketRegistry:
    def __init__(self) -> None:
        self.by_table: dict[int, TableSockets] = {}
        self.arrivals = Batches(admit_together)
        self.seeds = Batches(seeds.keep)
        self._actions = Batches(act_together)
        self._tasks: list[asyncio.Task[None]] = []

    def enter(self, table_id: int, version: int, viewer: Viewer) -> TableSockets:
        if not self.by_table:
            self.site_messages = SiteMessages(lambda: self._viewers(0, 1))
            self._subscribed = asyncio.Event()
            self._tasks = [asyncio.create_task(self._heartbeat()), asyncio.create_task(self._listen())]
        if table_id not in self.by_table:
            self.by_table[table_id] = TableSockets(table_id, version, self._actions)
        self.by_table[table_id].viewers.add(viewer)
        metrics.socket_opened(viewer, viewer.player_id)
        return self.by_table[table_id]

    def leave(self, sockets: TableSockets, viewer: Viewer) -> None:
        sockets.viewers.discard(viewer)
        metrics.socket_closed(viewer)
        if not sockets.viewers:
            del self.by_table[sockets.table_id]
            for task in () if self.by_table else self._tasks:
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
                self.site_messages.hear(message)
                continue
            for table_id, news in message["messages"]:
                if sockets := self.by_table.get(table_id):
                    sockets.hear(news)

    def _part(self, part: int, parts: int) -> list[TableSockets]:
        return [sockets for table_id, sockets in self.by_table.items() if table_id % parts == part % parts]

    def _viewers(self, part: int, parts: int) -> list[Viewer]:
        return [viewer for sockets in self._part(part, parts) for viewer in sockets.viewers]

    async def _heartbeat(self) -> None:
        """Sends the pings and starts the database checks. A slow check must not delay the pings, or every client would
        think it was disconnected.
        """
        loop = asyncio.get_running_loop()
        checking, is_up = asyncio.create_task(self._check(0)), True
        try:
            for round_number in count(1):
                began = loop.time()
                for part in range(PARTS):
                    await asyncio.sleep(began + HEARTBEAT_SECONDS * (part + 1) / PARTS - loop.time())
                    is_up = checking.result() if checking.done() else is_up
                    for sockets in self._part(part, PARTS):
                        sockets.ping_all(database_is_up=is_up)
                if checking.done():
                    checking = asyncio.create_task(self._check(round_number))
                else:
                    is_up = False
        finally:
            checking.cancel()

    async def _check(self, round_number: int) -> bool:
        """Reads from the database whatever a lost broadcast would have said. Returns whether the database answered."""
        try:
            for table_id, status in (await in_database(snapshots.statuses, list(self.by_table))).items():
                if (sockets := self.by_table.get(table_id)) and sockets.is_behind(status):
                    sockets.catch_up()
            await self.site_messages.refresh(self._viewers(round_number, LOGIN_PARTS))
        except DatabaseError:
            return False
        return True


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, SocketRegistry] = WeakKeyDictionary()


def registry() -> SocketRegistry:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        _by_loop[loop] = SocketRegistry()
    return _by_loop[loop]
