"""uvicorn's WebSocket protocol, with faster ways to send, and limits that uvicorn has no option for.

`Config(ws=...)` is public, but the methods and attributes of the class extended here are not. So pyproject.toml pins
uvicorn's minor version, and the tests of live play run on this class. Each part was measured against the public way:

- Sending through ASGI wakes a task for each socket. An action at a table of six then takes 0.30 ms of processor time
  to send, against 0.18 ms here. Nor can ASGI send a message that was compressed once for many sockets.
- Pings and fragments never reach an ASGI application, so it cannot limit them. One read can hold 40,000 pings, and
  parsing them stops every table for 0.24 s.
- ASGI can only ask for a close, which waits for ever if the client has stopped reading.
"""

import asyncio
import struct
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.protocol import OPEN

from tables.live.outbox import JOIN_WRITES, WINDOW_BITS, WRITE_DEFLATED, WRITE_NOW

# These count pings and fragments too. They are well above the application's limit, which answers with a refusal.
FRAMES_A_SECOND, FRAME_BURST = 200, 1_000
PIECE_BYTES = 4096
FLOODING = 4429
UNREAD_SECONDS = 20
ENDS_A_ROUND = 8

# Without context takeover a socket holds no compressor. Safari is reported to agree to that and then break, so this is
# offered only to clients that can limit their own window, which Safari cannot.
_DEFLATE = ServerPerMessageDeflateFactory(
    True, True, WINDOW_BITS, require_client_max_window_bits=True, client_max_window_bits=WINDOW_BITS
)
_DEFLATED_PATH = "/ws/v2/"
_TEXT, _DEFLATED_TEXT = 0x81, 0xC1  # The first byte of a frame that holds a whole message.

_unended: WeakKeyDictionary[asyncio.AbstractEventLoop, deque[Callable[[], None]]] = WeakKeyDictionary()


def _end_some(loop: asyncio.AbstractEventLoop) -> None:
    unended = _unended[loop]
    for _ in range(min(len(unended), ENDS_A_ROUND)):
        loop.call_soon(unended.popleft())
    if unended:
        loop.call_soon(_end_some, loop)


class GuardedSocket(WebSocketsSansIOProtocol):
    allowance = float(FRAME_BURST)
    counted_at = 0.0
    unwritten: bytes | None = None
    abort_timer: asyncio.TimerHandle | None = None

    def handle_connect(self, event: Request) -> None:
        self.conn.available_extensions = [_DEFLATE] if event.path.startswith(_DEFLATED_PATH) else []
        super().handle_connect(event)
        if scope := getattr(self, "scope", None):
            extensions: Any = scope["extensions"]
            extensions[WRITE_NOW] = partial(self.write_now, _TEXT)
            extensions[JOIN_WRITES] = self.join_writes
            if any(getattr(each, "local_max_window_bits", 0) == WINDOW_BITS for each in self.conn.extensions):
                extensions[WRITE_DEFLATED] = partial(self.write_now, _DEFLATED_TEXT)

    def write_now(self, first_byte: int, message: bytes) -> bool:
        """Writes a message at once. Returns False if the client is behind or the socket is closing."""
        if self.abort_timer or self.close_sent or self.conn.state is not OPEN or self.transport.is_closing():
            return False
        size = len(message)
        if size < 126:
            header = struct.pack("!BB", first_byte, size)
        elif size < 65_536:
            header = struct.pack("!BBH", first_byte, 126, size)
        else:
            header = struct.pack("!BBQ", first_byte, 127, size)
        if self.unwritten is None:
            self.transport.write(header + message)
        else:
            self.unwritten += header + message
        return True

    @contextmanager
    def join_writes(self) -> Iterator[None]:
        self.unwritten = b""
        try:
            yield
        finally:
            joined, self.unwritten = self.unwritten, None
            if not self.transport.is_closing():
                self.transport.write(joined)

    def data_received(self, data: bytes) -> None:
        """Parses a read in small pieces, so that a flood is noticed before all of it has been parsed."""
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
        self._flush()
        return self.transport.abort()

    def pause_writing(self) -> None:
        """The client has stopped reading. It is dropped unless it reads again within UNREAD_SECONDS."""
        super().pause_writing()
        self.abort_timer = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_abort()

    def connection_lost(self, exc: Exception | None) -> None:
        """Thousands may be lost at once, and ending them all in one round of the loop would hold up every table."""
        self.disconnected = True
        self._cancel_abort()
        unended = _unended.setdefault(self.loop, deque())
        unended.append(partial(self._end, exc))
        if len(unended) == 1:
            self.loop.call_soon(_end_some, self.loop)

    def shutdown(self) -> None:
        if not self.disconnected:
            super().shutdown()

    def _end(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Without these two cycles, the socket's memory is freed at once and needs no garbage collection.
        self.conn.parser.close()
        getattr(self, "scope", {}).pop("extensions", {}).clear()

    def _flush(self) -> None:
        self.transport.write(b"".join(self.conn.data_to_send()))

    def _cancel_abort(self) -> None:
        if self.abort_timer:
            self.abort_timer.cancel()
            self.abort_timer = None
