"""Hearing the broadcasts of any number of groups over one connection to Redis."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgpack
from django.conf import settings
from redis import RedisError
from redis.asyncio import Connection, ConnectionPool

from tables.shared import broadcast

SUBSCRIBING_SECONDS = 0.5
RETRY_SECONDS = 0.2
PING_SECONDS = 1.0
SILENT_SECONDS = 5.0

log = logging.getLogger(__name__)


class _Group(NamedTuple):
    hear: Callable[[dict[str, Any]], None]
    is_confirmed: asyncio.Event


class Subscription:
    """If Redis goes away it keeps trying. It calls `on_return` once it hears again, since something may be lost."""

    def __init__(self, on_return: Callable[[], None] = lambda: None) -> None:
        self.is_lost = False
        self._on_return = on_return
        self._groups: dict[bytes, _Group] = {}
        self._unsent: asyncio.Queue[tuple[bytes, ...]] = asyncio.Queue()
        self._listening = asyncio.create_task(self._keep_listening())

    def add(self, group: str | int, hear: Callable[[dict[str, Any]], None]) -> None:
        channel = broadcast.channel(group).encode()
        self._groups[channel] = _Group(hear, asyncio.Event())
        self._unsent.put_nowait((b"SUBSCRIBE", channel))

    def remove(self, group: str | int) -> None:
        channel = broadcast.channel(group).encode()
        del self._groups[channel]
        self._unsent.put_nowait((b"UNSUBSCRIBE", channel))

    async def confirmed(self, group: str | int) -> None:
        """Waits until no later broadcast to the group can be missed, but only briefly."""
        is_confirmed = self._groups[broadcast.channel(group).encode()].is_confirmed
        if not is_confirmed.is_set() and not self.is_lost:
            with suppress(TimeoutError):
                async with asyncio.timeout(SUBSCRIBING_SECONDS):
                    await is_confirmed.wait()

    def close(self) -> None:
        self._listening.cancel()

    async def _keep_listening(self) -> None:
        pool = ConnectionPool.from_url(settings.REDIS_URL, protocol=2, socket_timeout=None)
        while True:
            redis: Connection = pool.make_connection()  # type: ignore[no-untyped-call]
            try:
                async with asyncio.timeout(SILENT_SECONDS) as silence, asyncio.TaskGroup() as tasks:
                    await redis.connect()  # type: ignore[no-untyped-call]
                    tasks.create_task(self._write(redis))
                    await self._read(redis, silence)
            except* (RedisError, OSError):
                self.is_lost = True
            finally:
                await redis.disconnect(nowait=True)
            await asyncio.sleep(RETRY_SECONDS)
            self._unsent = asyncio.Queue()
            self._unsent.put_nowait((b"SUBSCRIBE", *self._groups))

    async def _write(self, redis: Connection) -> None:
        while True:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    commands = [await self._unsent.get()]
            except TimeoutError:
                commands = [(b"PING",)]
            commands += [self._unsent.get_nowait() for _ in range(self._unsent.qsize())]
            await redis.send_packed_command(redis.pack_commands(commands), check_health=False)

    async def _read(self, redis: Connection, silence: asyncio.Timeout) -> None:
        while True:
            kind, channel, *data = await redis.read_response()
            if kind != b"message":
                silence.reschedule(asyncio.get_running_loop().time() + SILENT_SECONDS)
            if self.is_lost:
                self.is_lost = False
                self._on_return()
            if group := self._groups.get(channel):
                if kind == b"subscribe":
                    group.is_confirmed.set()
                elif kind == b"message":
                    _tell(group, data[0])


def _tell(group: _Group, message: bytes) -> None:
    try:
        group.hear(msgpack.unpackb(message))
    except Exception:  # One table's fault must not deafen the others.
        log.exception("A broadcast could not be passed on.")
