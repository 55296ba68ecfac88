"""A WebSocket client with no task of its own, since thousands of them share two cores with what they measure."""

import asyncio
from typing import Any, Protocol, cast

import orjson
from websockets.client import ClientProtocol
from websockets.protocol import CONNECTING, OPEN
from websockets.uri import parse_uri

_WHOLE_TEXT = 0x81
_HEADER_SIZES = {126: 4, 127: 10}  # By a frame's second byte. With any other value the header is 2 bytes.


class Listener(Protocol):
    def on_message(self, data: bytes) -> None: ...
    def on_close(self, code: int | None) -> None: ...


class SocketClient(asyncio.Protocol):
    def __init__(self, url: str, headers: dict[str, str], listener: Listener) -> None:
        self.protocol = ClientProtocol(parse_uri(url))
        self.headers, self.unread = headers, b""
        self.listener: Listener | None = listener

    async def open(self) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, self.protocol.uri.host, self.protocol.uri.port)

    def send(self, message: dict[str, Any]) -> None:
        if self.protocol.state is not OPEN:  # It is closing, and the listener is about to on_message so.
            return
        self.protocol.send_text(orjson.dumps(message))
        self._flush()

    def drop(self) -> None:
        """Drops the connection without a close frame, as when a network fails."""
        self.listener = None
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        request = self.protocol.connect()
        request.headers.update(self.headers)
        self.protocol.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        """Parses whole text messages here, which leaves the site more processor time. The library parses the rest."""
        data = self.unread + data
        while size := self._next_size(data):
            piece, data = data[:size], data[size:]
            if piece[0] == _WHOLE_TEXT and self.listener:
                self.listener.on_message(piece[_HEADER_SIZES.get(piece[1], 2) :])
                continue
            self.protocol.receive_data(piece)
            self.protocol.events_received()
            self._flush()
            if self.protocol.handshake_exc or self.protocol.close_rcvd:
                return self.transport.close()
        self.unread = data
        return None

    def _next_size(self, data: bytes) -> int:
        """The size of the handshake's response or of the next frame, or 0 until all of it has arrived."""
        if self.protocol.state is CONNECTING:
            return (
                data.index(b"\r\n\r\n") + 4 if data.startswith(b"HTTP/1.1 101") and b"\r\n\r\n" in data else len(data)
            )
        if len(data) < 2:
            return 0
        header = _HEADER_SIZES.get(data[1], 2)
        size = header + (data[1] if header == 2 else int.from_bytes(data[2:header]))
        return size if size <= len(data) else 0

    def connection_lost(self, exc: Exception | None) -> None:
        if self.listener:
            self.listener.on_close(self.protocol.close_rcvd.code if self.protocol.close_rcvd else None)

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            self.transport.write(data)
