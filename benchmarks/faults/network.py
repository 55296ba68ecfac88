"""TCP proxies on loopback, through which each of the site's processes reaches Postgres and Redis."""

import asyncio
import random
import re
import socket
import struct
import threading
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import uvloop

Mode = Literal["open", "partition", "blackhole", "reset", "delay", "lose"]

_WRITE = re.compile(rb"C\0\0\0.(COMMIT|INSERT|UPDATE)|INSERT INTO", re.DOTALL)  # In a reply, or in a request.
_OUTSIDE_A_TRANSACTION = b"Z\0\0\0\x05I"
_DISK_FULL = b"\0C53100\0"
_QUEUEING = re.compile(rb"BRPOP|LPUSH")


@dataclass(eq=False)
class _Connection:
    writers: list[asyncio.StreamWriter] = field(default_factory=list)
    is_held: bool = False
    is_writing: bool = False

    def reset(self) -> None:
        for writer in self.writers:
            if not writer.is_closing():
                with suppress(OSError):
                    linger = struct.pack("ii", 1, 0)
                    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
                writer.transport.abort()


class Link:
    """One process's way to one server.

    | Mode | Does |
    |---|---|
    | partition | Holds all bytes, and delivers them at the end, as TCP does by sending them again |
    | blackhole | The same, but at the end it resets each connection that had bytes on the way |
    | reset | Resets every connection, and each new one |
    | delay | Delays all bytes |
    | lose | Lets Postgres commit, and half of the time resets the connection in place of the reply |
    """

    def __init__(self, server_socket: Path) -> None:
        self.server_socket = server_socket
        self.mode: Mode = "open"
        self.port, self.delay = 0, 0.0
        self.seen = Counter[str]()
        self._connections: set[_Connection] = set()
        self._is_passable = asyncio.Event()
        self._is_passable.set()

    async def listen(self) -> None:
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]

    async def switch(self, mode: Mode, delay: float = 0) -> None:
        for connection in self._connections:
            if mode == "reset" or (self.mode == "blackhole" and connection.is_held):
                connection.reset()
        self.mode, self.delay = mode, delay
        (self._is_passable.clear if mode in ("partition", "blackhole") else self._is_passable.set)()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connections.add(connection := _Connection([writer]))
        try:
            with suppress(OSError):
                if self.mode != "reset":
                    replies, server = await asyncio.open_unix_connection(self.server_socket)
                    connection.writers.append(server)
                    await asyncio.gather(
                        self._pass_on(connection, reader, server), self._pass_on(connection, replies, writer)
                    )
        finally:
            self._connections.remove(connection)
            connection.reset()

    async def _pass_on(self, connection: _Connection, source: asyncio.StreamReader, to: asyncio.StreamWriter) -> None:
        while True:
            data = b""
            with suppress(OSError):
                data = await source.read(1 << 20)
            if not self._is_passable.is_set():
                connection.is_held = True
                await self._is_passable.wait()
                connection.is_held = False
            if self.delay:
                await asyncio.sleep(self.delay)
            if not data or to.is_closing():
                return to.close()
            if self._loses(connection, data):
                self.seen["lost_replies"] += 1
                return connection.reset()
            self.seen["writes_without_room"] += _DISK_FULL in data
            self.seen["queueing"] += bool(_QUEUEING.search(data))
            to.write(data)

    def _loses(self, connection: _Connection, data: bytes) -> bool:
        if self.mode != "lose":
            return False
        has_written = connection.is_writing or bool(_WRITE.search(data))
        is_over = data.endswith(_OUTSIDE_A_TRANSACTION)
        connection.is_writing = has_written and not is_over
        return has_written and is_over and random.random() < 0.5


def run(work: Coroutine[Any, Any, None]) -> None:
    """Runs a method of a link on the links' own thread, and waits for it."""
    asyncio.run_coroutine_threadsafe(work, _loop()).result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, name="links", daemon=True).start()
    return loop
