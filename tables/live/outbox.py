"""Sending to one socket without ever waiting, so that a client that does not read cannot slow its table."""

import asyncio
import struct
import zlib
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.utils.functional import cached_property

MAX_UNSENT = 256
TOO_SLOW = 4408

# The site's own server offers a function that writes a message at once, if the client is keeping up. Where the client
# has agreed to compression with this window, it offers another that writes a message which is compressed already.
# A third is a context manager that joins what these write, since each write to a socket costs more than its bytes do.
WRITE_NOW, WRITE_DEFLATED, JOIN_WRITES = "pokersite.write_now", "pokersite.write_deflated", "pokersite.join_writes"
WINDOW_BITS = 12

Write = Callable[[bytes], bool]


class Tail:
    """The end of many sockets' messages, which is compressed once for them all."""

    def __init__(self, text: bytes) -> None:
        self.text = text

    @cached_property
    def deflated(self) -> bytes:
        # A long message is mostly hashes, whose short chance repeats cost more than they save. For a short one, most of
        # the work would be clearing zlib's memory.
        memory, strategy = (7, zlib.Z_FILTERED) if len(self.text) > 4096 else (4, zlib.Z_DEFAULT_STRATEGY)
        deflater = zlib.compressobj(wbits=-WINDOW_BITS, memLevel=memory, strategy=strategy)
        # RFC 7692 leaves out the four bytes that end every flush.
        return (deflater.compress(self.text) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]


class Outbox:
    def __init__(self, scope: Any, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.is_closing = False
        self._send = send
        self._write_now: Write | None = scope.get("extensions", {}).get(WRITE_NOW)
        self._write_deflated: Write | None = scope.get("extensions", {}).get(WRITE_DEFLATED)
        self.in_one_write: Callable[[], AbstractContextManager[None]] = scope.get("extensions", {}).get(
            JOIN_WRITES, nullcontext
        )
        self._unsent: deque[bytes | int] = deque()
        self._writer: asyncio.Task[None] | None = None

    def post(self, message: bytes) -> None:
        if self.is_closing or (self._writer is None and self._write_now and self._write_now(message)):
            return
        if len(self._unsent) >= MAX_UNSENT:
            self._unsent.clear()
            self.close(TOO_SLOW)
        else:
            self._queue(message)

    def post_in_two(self, head: bytes, tail: Tail) -> None:
        """Posts one message. A deflate stream may hold plain blocks, so the head joins the compressed tail as one."""
        if self._write_deflated and self._writer is None and not self.is_closing:
            plain_block = struct.pack("<BHH", 0, len(head), len(head) ^ 0xFFFF) + head
            if self._write_deflated(plain_block + tail.deflated):
                return
        self.post(head + tail.text)

    def close(self, code: int) -> None:
        """Closes the socket after the messages that are already queued."""
        if not self.is_closing:
            self.is_closing = True
            self._queue(code)

    def abandon(self) -> None:
        self.is_closing = True
        if self._writer:
            self._writer.cancel()

    def _queue(self, item: bytes | int) -> None:
        self._unsent.append(item)
        self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._unsent:
                item = self._unsent.popleft()
                if isinstance(item, int):
                    await self._send({"type": "websocket.close", "code": item})
                else:
                    await self._send({"type": "websocket.send", "text": item.decode()})
        except (OSError, RuntimeError):
            self.is_closing = True  # The client has gone, and the consumer is about to hear of it.
        self._writer = None
