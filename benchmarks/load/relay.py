"""The baseline: a Channels consumer that passes a ready-made frame to a table's sockets, with no rules or database.

It subscribes to the channel layer once for each table, and skips Channels' switch to a thread for each message.
`python -m benchmarks.load.relay FD` takes the frame on standard input.
"""

import asyncio
import socket
import sys
from collections import defaultdict
from functools import cache
from typing import Any, cast

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from benchmarks.load.clients import SEATS
from pokersite.server import roles

_sockets: defaultdict[str, list["Relay"]] = defaultdict(list)
_listening: dict[str, asyncio.Task[None]] = {}


@cache
def _template() -> str:
    return sys.stdin.read()


def template_of(sample: bytes, size: int) -> bytes:
    """A real frame with blanks for what changes, and padded or trimmed to the mean size of the real ones."""
    frame = orjson.loads(sample)
    frame |= {"since": "<since>", "version": "<version>", "events": [], "padding": ""}
    frame["view"]["turn"] |= {"id": "<version>", "seat": "<seat>"}
    while len(orjson.dumps(frame)) > size and frame["view"]["settings"]:
        frame["view"]["settings"].popitem()
    frame["padding"] = " " * (size - len(orjson.dumps(frame)))
    return orjson.dumps(frame).replace(b"%", b"%%").replace(b'"<', b"%(").replace(b'>"', b")d")


def _frame(version: int) -> str:
    return _template() % {"since": version - 1, "version": version, "seat": version % SEATS}


class Relay(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.layer = cast(Any, get_channel_layer())
        self.group = "relay." + self.scope["path"].split("/")[-2]
        await self.accept()
        _sockets[self.group].append(self)
        if len(_sockets[self.group]) == 1:
            channel = await self.layer.new_channel()
            await self.layer.group_add(self.group, channel)
            _listening[self.group] = asyncio.create_task(self._listen(channel))
        await self.send(_frame(1))

    async def disconnect(self, code: int) -> None:
        _sockets[self.group].remove(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command = orjson.loads(text_data or "")
        await self.layer.group_send(self.group, {"type": "frame", "text": _frame(command["turn"] + 1)})
        await self.send(orjson.dumps({"type": "ack", "id": command["id"]}).decode())

    async def _listen(self, channel: str) -> None:
        while True:
            message = await self.layer.receive(channel)
            for relay in _sockets[self.group]:
                await relay.send(message["text"])


if __name__ == "__main__":
    _template()
    roles.web(socket.socket(fileno=int(sys.argv[1])), Relay.as_asgi())
