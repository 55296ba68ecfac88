"""All the table sockets of one process. It hears its tables' broadcasts, and keeps them in step with the database."""

import asyncio
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DatabaseError

from tables.live.database import Batches, in_database
from tables.live.greetings import Greeter, read_extras, read_greetings
from tables.live.handshake import admit_together
from tables.live.site_messages import SiteMessages
from tables.live.subscription import Subscription
from tables.live.table_sockets import TableSockets, Viewer, act_together
from tables.play import seeds, snapshots
from tables.shared import broadcast, metrics

HEARTBEAT_SECONDS = 2.0
LINGER_SECONDS = 10.0  # A table is followed this long after its last socket, since clients mostly come straight back.
BROADCAST_SECONDS = 0.1  # A commit's broadcast is given this long to arrive before the log is read instead.
# Pings and login checks are spread over this many parts, because doing thousands at once would delay every action.
PARTS = 50
LOGIN_PARTS, MOST_TABLES_A_LOGIN_CHECK = 10, 30
# Most of a commit's cost is the same for one action as for ten. So the more tables a process has, the longer it lets
# actions gather after the start of one commit.
GAP_SECONDS_A_TABLE, MAX_GAP_SECONDS = 0.000_012, 0.02
# When thousands connect at once, they are accepted a few at a time, and must gather too.
GAP_SECONDS_AN_ARRIVAL, MAX_ARRIVALS_GAP_SECONDS = 0.01, 0.12


def _arrivals_gap(arrivals: int) -> float:
    return min(arrivals * GAP_SECONDS_AN_ARRIVAL, MAX_ARRIVALS_GAP_SECONDS)


class SocketRegistry:
    def __init__(self) -> None:
        self.by_table: dict[int, TableSockets] = {}
        self.arrivals = Batches(admit_together, _arrivals_gap)
        self._greetings = Batches(read_greetings, _arrivals_gap)
        self._extras = Batches(read_extras, _arrivals_gap)
        self.seeds = Batches(seeds.keep, self._commit_gap)
        self._actions = Batches(act_together, self._commit_gap)
        self._dropping: dict[int, asyncio.TimerHandle] = {}
        self._rounds = count()
        self._has_missed = False

    def enter(self, table_id: int, version: int, viewer: Viewer) -> TableSockets:
        if not self.by_table:
            self.site_messages = SiteMessages(lambda: self._viewers(0, 1))
            self._subscription = Subscription(on_return=self._check_now)
            self._subscription.add(broadcast.SITE, self._hear_site)
            self._check_now()
            self._beating = asyncio.create_task(self._heartbeat())
        if table_id not in self.by_table:
            greeter = Greeter(table_id, self._greetings, self._extras)
            self.by_table[table_id] = TableSockets(table_id, version, self._actions, greeter)
            self._subscription.add(table_id, self.by_table[table_id].hear)
        if dropping := self._dropping.pop(table_id, None):
            dropping.cancel()
        self.by_table[table_id].add(viewer)
        metrics.socket_opened(viewer, viewer.player_id)
        return self.by_table[table_id]

    def leave(self, sockets: TableSockets, viewer: Viewer) -> None:
        sockets.discard(viewer)
        metrics.socket_closed(viewer)
        if not sockets.viewers:
            loop = asyncio.get_running_loop()
            self._dropping[sockets.table_id] = loop.call_later(LINGER_SECONDS, self._drop, sockets.table_id)

    def _drop(self, table_id: int) -> None:
        del self.by_table[table_id], self._dropping[table_id]
        self._subscription.remove(table_id)
        if not self.by_table:
            self._subscription.close()
            self._beating.cancel()

    async def until_listening(self, table_id: int) -> None:
        """After this no commit to the table is missed, unless Redis is down. Then the heartbeat finds the changes."""
        await self._subscription.confirmed(table_id)

    def _hear_site(self, message: dict[str, Any]) -> None:
        if message["type"] != "missed":
            self.site_messages.hear(message)
        elif not self._has_missed:  # However many report it, one check follows the one that may be running.
            self._has_missed = True
            self._checking.add_done_callback(lambda _: self._check_now())

    def _commit_gap(self, _actions: int) -> float:
        return min(len(self.by_table) * GAP_SECONDS_A_TABLE, MAX_GAP_SECONDS)

    def _viewers(self, part: int, parts: int) -> list[Viewer]:
        tables = (sockets for table_id, sockets in self.by_table.items() if table_id % parts == part % parts)
        return [viewer for sockets in tables for viewer in sockets.viewers]

    async def _heartbeat(self) -> None:
        """Sends the pings and starts the database checks. A slow check must not delay the pings, or every client would
        think it was disconnected.
        """
        loop = asyncio.get_running_loop()
        is_up = True
        while True:
            began, tables = loop.time(), list(self.by_table.values())
            for part in range(PARTS):
                await asyncio.sleep(began + HEARTBEAT_SECONDS * (part + 1) / PARTS - loop.time())
                is_up = self._checking.result() if self._checking.done() else is_up
                for sockets in tables[part::PARTS]:
                    sockets.ping_all(database_is_up=is_up)
            if self._checking.done():
                self._check_now()
            elif self._checked_at <= began:
                is_up = False

    def _check_now(self) -> None:
        self._has_missed = False
        self._checked_at = asyncio.get_running_loop().time()
        self._checking = asyncio.create_task(self._check(next(self._rounds)))

    async def _check(self, round_number: int) -> bool:
        """Reads from the database whatever a lost broadcast would have said. Returns whether the database answered."""
        try:
            statuses = await in_database(snapshots.statuses, list(self.by_table))
            await asyncio.sleep(BROADCAST_SECONDS)
            for table_id, status in statuses.items():
                if (sockets := self.by_table.get(table_id)) and sockets.is_behind(status):
                    sockets.catch_up()
            parts = max(LOGIN_PARTS, len(self.by_table) // MOST_TABLES_A_LOGIN_CHECK)
            await self.site_messages.refresh(self._viewers(round_number, parts))
        except DatabaseError:
            return False
        return True


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, SocketRegistry] = WeakKeyDictionary()


def registry() -> SocketRegistry:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        _by_loop[loop] = SocketRegistry()
    return _by_loop[loop]
