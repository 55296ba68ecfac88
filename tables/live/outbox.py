"""Sending to one socket without ever waiting, so that a client that does not read cannot slow its table."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

MAX_UNSENT = 256
TOO_SLOW = 4408

# The site's own server offers a function that writes a message at once, if the client is keeping up.
WRITE_NOW = "pokersite.write_now"


class Outbox:
    def __init__(self, scope: Any, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.is_closing = False
        self._send = send
        self._write_now: Callable[[bytes], bool] | None = scope.get("extensions", {}).get(WRITE_NOW)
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
