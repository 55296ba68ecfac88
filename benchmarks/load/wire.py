"""A WebSocket client with no task of its own, since thousands of them share two cores with what they measure."""

import asyncio
from typing import Any, Protocol, cast

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class Listener(Protocol):
    def hear(self, data: bytes) -> None: ...
    def cut_off(self, code: int | None) -> None: ...


class Wire(asyncio.Protocol):
    def __init__(self, url: str, headers: dict[str, str], listener: Listener) -> None:
        self.protocol = ClientProtocol(parse_uri(url))
        self.headers = headers
        self.listener: Listener | None = listener

    async def open(self) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, self.protocol.uri.host, self.protocol.uri.port)

    def send(self, message: dict[str, Any]) -> None:
        self.protocol.send_text(orjson.dumps(message))
        self._flush()

    def drop(self) -> None:
        """With no goodbye, as when a network fails."""
        self.listener = None
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        request = self.protocol.connect()
        request.headers.update(self.headers)
        self.protocol.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self.protocol.receive_data(data)
        self._flush()
        if self.protocol.handshake_exc or self.protocol.close_rcvd:
            return self.transport.close()
        for event in self.protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT and self.listener:
                self.listener.hear(bytes(event.data))
        return None

    def connection_lost(self, exc: Exception | None) -> None:
        if self.listener:
            self.listener.cut_off(self.protocol.close_rcvd.code if self.protocol.close_rcvd else None)

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            self.transport.write(data)
