"""The sockets that one process has open at one table."""

import asyncio
import time
from collections.abc import Coroutine, Set
from contextlib import suppress
from typing import Any, Protocol, cast

from django.db import DatabaseError

from engine.table import clocks
from engine.table.commands import Command, Tick
from tables.live.changes import Change
from tables.live.database import Batches, in_database
from tables.live.greetings import Greeter, Greeting
from tables.live.site_messages import Listener
from tables.play import updates, uptime
from tables.play.snapshots import TableStatus
from tables.play.updates import Update
from tables.play.write_path import BatchedCommand, perform_together
from tables.shared import clock
from tables.shared.avatars import avatars_of
from tables.shared.protocol import ServerMessage

OVERDUE_MS = 2_000
QUIET_SECONDS = 3  # Protocol 2 pings only after this long a silence. Pings would otherwise outnumber frames.
# A deal that is due this soon is made here. Otherwise a table without pauses would mostly be waiting for the sweep.
PROMPT_DEAL_MS = 150
# After a failed write the table shows as stalled for this long. A client sends the command again every second or so.
FAILURE_STANDS_MS = 3_000


class Viewer(Listener, Protocol):
    @property
    def needs_every_ping(self) -> bool: ...
    def show(self, update: Update, change: Change | None = None) -> None: ...
    def ping(self, message: bytes) -> None: ...


class TableSockets:
    """Delivers a table's updates to its sockets in order, although broadcasts can arrive out of order or be lost."""

    def __init__(
        self, table_id: int, version: int, actions: Batches["Action", Update | None], greeter: Greeter
    ) -> None:
        self.table_id = table_id
        self.viewers: set[Viewer] = set()
        self._always_pinged: set[Viewer] = set()
        self.version = version
        self.is_halted = False
        self._is_overdue = False
        self._failed_at = 0
        self._actions, self._greeter = actions, greeter
        self.shown: Update | None = None
        self._actions_under_way = 0
        # Broadcasts wait for those actions. Most are their own, which then need not be decoded.
        self._heard: list[dict[str, Any]] = []
        self._sent_at = 0.0  # When all sockets were last sent a sign that the table works.
        self._held: list[Update] = []
        self._seated: Set[str] | None = None  # The people whose avatars the sockets have been sent.
        self._tasks: set[asyncio.Task[None]] = set()
        self._catching_up: asyncio.Task[None] | None = None

    def add(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        if viewer.needs_every_ping:
            self._always_pinged.add(viewer)

    def discard(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._always_pinged.discard(viewer)

    async def greeting(self, version: int) -> Greeting:
        greeting = await self._greeter.greeting(version)
        if self._seated is None:
            self._seated = set(greeting.extras.avatars)
        if self.shown is None:  # Something may have been committed before this process listened.
            self._show(greeting.present)
            self.shown = greeting.present
        return greeting

    async def act(self, command: Command, command_id: str) -> Update | None:
        """Commits the action in a batch with other tables' actions. None means that nothing was done, and the caller
        must perform it alone.
        """
        self._actions_under_way += 1
        try:
            update = await self._actions.add((self, command, command_id))
        finally:
            self._actions_under_way -= 1
            if self._heard:
                asyncio.get_running_loop().call_soon(self._deliver_heard)
        if update and not update.stored.tournament:
            due_at = clocks.dealer_due_at(update.stored.state)
            if due_at is not None and due_at < clock.now() + PROMPT_DEAL_MS:
                self._in_background(self._deal_at(due_at))
        return update

    async def _deal_at(self, due_at: int) -> None:
        """If this fails or comes second, the sweep does it."""
        await asyncio.sleep((due_at + 1 - clock.now()) / 1000)
        with suppress(DatabaseError):
            if update := await self.act(Tick(), ""):
                self.deliver(update)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def note_failure(self) -> None:
        self._failed_at = clock.now()

    def ping_all(self, *, database_is_up: bool) -> None:
        """Pings every socket. The game is stalled while the table cannot be read or written, or its deadline is
        overdue.
        """
        now = clock.now()
        is_stalled = not database_is_up or self._is_overdue or now < self._failed_at + FAILURE_STANDS_MS
        facts = (self.version, now, b"true" if is_stalled else b"false")
        message = b'{"type":"ping","version":%d,"now":%d,"stalled":%b}' % facts
        is_needless = not is_stalled and time.monotonic() < self._sent_at + QUIET_SECONDS
        if not is_needless:
            self._sent_at = 0 if is_stalled else time.monotonic()
        for viewer in list(self._always_pinged if is_needless else self.viewers):
            viewer.ping(message)

    def is_behind(self, status: TableStatus) -> bool:
        is_late = bool(status.due_at and status.due_at < clock.now() - OVERDUE_MS)
        self._is_overdue = is_late and status.version >= self.version
        return status.version > self.version or status.is_halted != self.is_halted

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "update":
            self._heard.append(message)
            if not self._actions_under_way:
                self._deliver_heard()
            return
        self._greeter.forget_extras()
        for viewer in list(self.viewers):
            viewer.tell(cast(ServerMessage, message))

    def _deliver_heard(self) -> None:
        heard, self._heard = self._heard, []
        for message in heard:
            if self._is_news(message["table"]["version"], is_halted=message["table"]["is_halted"]):
                self.deliver(updates.from_broadcast(message))

    def _is_news(self, version: int, *, is_halted: bool) -> bool:
        return version > self.version or (version == self.version and is_halted != self.is_halted)

    def deliver(self, update: Update) -> None:
        if self._catching_up or (self.shown and update.since > self.version):
            self._held.append(update)
            self.catch_up()
        else:
            self._show(update)

    def catch_up(self) -> None:
        self._catching_up = self._catching_up or asyncio.create_task(self._read_the_log())

    @property
    def is_caught_up(self) -> bool:
        return self._catching_up is None

    async def caught_up(self) -> None:
        """Waits until every update that has been delivered so far has been sent to the sockets."""
        while self._catching_up:
            await asyncio.shield(self._catching_up)

    async def _read_the_log(self) -> None:
        try:
            self._show(await in_database(updates.catch_up, self.table_id, self.version))
            hand_on = self.deliver
        except DatabaseError:
            # The log cannot be read, so the held updates are sent even though there is a gap before them.
            hand_on = self._show
        finally:
            held, self._held, self._catching_up = self._held, [], None
        for update in sorted(held, key=lambda update: update.version):
            hand_on(update)

    def _show(self, update: Update) -> None:
        if self._is_news(update.version, is_halted=update.is_halted):
            self.version, self.is_halted = update.version, update.is_halted
            self._is_overdue, self._failed_at, self._sent_at = False, 0, time.monotonic()
            change = Change(self.shown, update, clock.now()) if self.shown else None
            self._greeter.follow(update)
            self.shown = update
            for viewer in list(self.viewers):
                viewer.show(update, change)
            if update.own.keys() != self._seated:
                self._note_seated(set(update.own))

    def _note_seated(self, seated: Set[str]) -> None:
        """Sends the avatars of those who have just sat down. Frames carry none, and so stay small."""
        newcomers, self._seated = seated - (self._seated or set()), seated
        if newcomers:
            self._in_background(self._send_avatars(newcomers))

    async def _send_avatars(self, players: Set[str]) -> None:
        with suppress(DatabaseError):
            avatars = await in_database(avatars_of, players)
            for viewer in list(self.viewers):
                viewer.tell({"type": "avatars", "avatars": avatars})


Action = tuple[TableSockets, Command, str]


def act_together(actions: list[Action]) -> list[Update | None]:
    """Commits a batch of actions. Each starts from the state that its sockets were last shown, which saves a read."""
    batch = [
        BatchedCommand(sockets.table_id, command, command_id, shown.stored if (shown := sockets.shown) else None)
        for sockets, command, command_id in actions
    ]
    outcomes = perform_together(batch, is_broadcast=not uptime.is_only_web())
    return [outcome.update if outcome else None for outcome in outcomes]
