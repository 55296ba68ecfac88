"""uvicorn's WebSocket, with a short way to send, and limits on what never reaches the application."""

import asyncio
import struct
import time
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import OPEN

from tables.live.outbox import WRITE_NOW

# Well above the application's own limit, which answers politely. These count pings and fragments too.
FRAMES_A_SECOND, FRAME_BURST = 200, 1_000
PIECE_BYTES = 4096
FLOODING = 4429
UNREAD_SECONDS = 20

_TEXT = 0x81


class GuardedSocket(WebSocketsSansIOProtocol):
    allowance = float(FRAME_BURST)
    counted_at = 0.0
    giving_up: asyncio.TimerHandle | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if scope := getattr(self, "scope", None):
            extensions: Any = scope["extensions"]
            extensions[WRITE_NOW] = self.write_now

    def write_now(self, text: bytes) -> bool:
        """An action sends seven messages, and going through ASGI would wake a task for each."""
        if self.giving_up or self.close_sent or self.conn.state is not OPEN or self.transport.is_closing():
            return False
        size = len(text)
        if size < 126:
            header = struct.pack("!BB", _TEXT, size)
        else:
            header = struct.pack("!BBH", _TEXT, 126, size) if size < 2**16 else struct.pack("!BBQ", _TEXT, 127, size)
        self.transport.write(header + text)
        return True

    def data_received(self, data: bytes) -> None:
        """A piece at a time: one read can hold forty thousand frames."""
        for start in range(0, len(data), PIECE_BYTES):
            if not self.transport.is_closing():
                super().data_received(data[start : start + PIECE_BYTES])

    def handle_events(self) -> None:
        now = time.monotonic()
        earned = (now - self.counted_at) * FRAMES_A_SECOND
        self.allowance, self.counted_at = min(self.allowance + earned, FRAME_BURST) - len(self.conn.events), now
        if self.allowance >= 0:
            return super().handle_events()
        self.conn.fail(FLOODING)
        self.close_sent = True
        self.transport.write(b"".join(self.conn.data_to_send()))
        return self.transport.abort()

    def pause_writing(self) -> None:
        """Closing would wait for ever for the client to read what is left."""
        super().pause_writing()
        self.giving_up = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self.giving_up:
            self.giving_up.cancel()
            self.giving_up = None
