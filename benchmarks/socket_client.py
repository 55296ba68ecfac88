"""A WebSocket client with no task of its own, since thousands of them share two cores with what they measure."""

import asyncio
import zlib
from functools import lru_cache
from typing import Any, Protocol, cast

import orjson
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.protocol import OPEN
from websockets.uri import parse_uri
from websockets.utils import accept_key, generate_key

_WHOLE_TEXT, _WHOLE_DEFLATED_TEXT = 0x81, 0xC1
_HEADER_SIZES = {126: 4, 127: 10}  # By a frame's second byte. With any other value the header is 2 bytes.
_DEFLATE_OFFER = "permessage-deflate; client_max_window_bits"  # As Chromium's.
_END_OF_BLOCK = b"\x00\x00\xff\xff"

_parse_uri = lru_cache(maxsize=None)(parse_uri)


class Listener(Protocol):
    def on_message(self, data: bytes) -> None: ...
    def on_close(self, code: int | None) -> None: ...


class SocketClient(asyncio.Protocol):
    """It does the handshake and parses whole text messages itself, which leaves the site more processor time. The
    library does the rest.
    """

    def __init__(self, url: str, headers: dict[str, str], listener: Listener) -> None:
        self.uri, self.headers, self.unread = _parse_uri(url), headers, b""
        self.protocol: ClientProtocol | None = None  # Until the handshake is done.
        self.listener: Listener | None = listener
        self.size_as_sent = 0  # Of the latest message, with its header.
        self._key = generate_key()

    async def open(self) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, self.uri.host, self.uri.port)

    def send(self, message: dict[str, Any]) -> None:
        # Otherwise it is closing, and the listener is about to hear so.
        if self.protocol and self.protocol.state is OPEN:
            self.protocol.send_text(orjson.dumps(message))
            self.transport.writelines(self.protocol.data_to_send())

    def drop(self) -> None:
        """Drops the connection without a close frame, as when a network fails."""
        self.listener = None
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, uri = cast(asyncio.Transport, transport), self.uri
        headers = {
            "Host": f"{uri.host}:{uri.port}",
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": self._key,
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Extensions": _DEFLATE_OFFER,
        } | self.headers
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.transport.write(f"GET {uri.resource_name} HTTP/1.1\r\n{lines}\r\n".encode())

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        if self.protocol is None and b"\r\n\r\n" in data:
            response, _, data = data.partition(b"\r\n\r\n")
            if not (response.startswith(b"HTTP/1.1 101") and accept_key(self._key).encode() in response):
                return self.transport.close()
            self.protocol = ClientProtocol(self.uri, state=OPEN)
            if b"permessage-deflate" in response:
                self.protocol.extensions = [PerMessageDeflate(True, True, 15, 9, {"memLevel": 1})]
        while self.protocol and len(data) >= 2:
            header = _HEADER_SIZES.get(data[1], 2)
            size = header + (data[1] if header == 2 else int.from_bytes(data[2:header]))
            if size > len(data):
                break
            if data[0] in (_WHOLE_TEXT, _WHOLE_DEFLATED_TEXT):
                self.size_as_sent, text = size, data[header:size]
                if data[0] == _WHOLE_DEFLATED_TEXT:
                    text = zlib.decompressobj(-zlib.MAX_WBITS).decompress(text + _END_OF_BLOCK)
                if self.listener:
                    self.listener.on_message(text)
            else:
                self.protocol.receive_data(data[:size])
                self.protocol.events_received()
                self.transport.writelines(self.protocol.data_to_send())
                if self.protocol.close_rcvd:
                    return self.transport.close()
            data = data[size:]
        self.unread = data
        return None

    def connection_lost(self, exc: Exception | None) -> None:
        if self.listener:
            closing = self.protocol and self.protocol.close_rcvd
            self.listener.on_close(closing.code if closing else None)
