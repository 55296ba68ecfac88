"""The baseline: a Channels consumer that passes a ready-made frame to a table's sockets, with no rules or database.

It subscribes to the channel layer once for each table, and skips Channels' switch to a thread for each message.
`python -m benchmarks.load.relay FD` takes a frame's size and a player's view on standard input.
"""

import asyncio
import socket
import sys
from collections import defaultdict
from functools import cache
from typing import Any

import django
import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings

from benchmarks.load.clients import SEATS
from pokersite.server import roles

_sockets: defaultdict[str, list["Relay"]] = defaultdict(list)
_listening: dict[str, asyncio.Task[None]] = {}


@cache
def _size_and_view() -> tuple[int, Any]:
    size, _, view = sys.stdin.read().partition(" ")
    return int(size), orjson.loads(view)


def _turn(version: int) -> dict[str, int]:
    return {"id": version, "seat": version % SEATS}


def _first_frame() -> str:
    view = _size_and_view()[1] | {"turn": _turn(1)}
    return orjson.dumps({"type": "frame", "now": 0, "since": 1, "version": 1, "events": [], "view": view}).decode()


def _change(version: int) -> str:
    """It passes the turn on, and is padded to the mean length of the real frames' text."""
    change = {"type": "change", "now": 0, "version": version, "events": [], "view": {"turn": _turn(version)}}
    return orjson.dumps(change).decode().ljust(_size_and_view()[0])


@cache
def _layer() -> Any:
    return RedisPubSubChannelLayer(hosts=[settings.REDIS_URL])


class Relay(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.layer = _layer()
        self.group = "relay." + self.scope["path"].split("/")[-2]
        await self.accept()
        _sockets[self.group].append(self)
        if len(_sockets[self.group]) == 1:
            channel = await self.layer.new_channel()
            await self.layer.group_add(self.group, channel)
            _listening[self.group] = asyncio.create_task(self._listen(channel))
        await self.send(_first_frame())

    async def disconnect(self, code: int) -> None:
        _sockets[self.group].remove(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command = orjson.loads(text_data or "")
        await self.layer.group_send(self.group, {"type": "frame", "text": _change(command["turn"] + 1)})
        await self.send(orjson.dumps({"type": "ack", "id": command["id"]}).decode())

    async def _listen(self, channel: str) -> None:
        while True:
            message = await self.layer.receive(channel)
            for relay in _sockets[self.group]:
                await relay.send(message["text"])


if __name__ == "__main__":
    django.setup()
    _size_and_view()
    roles.web(socket.socket(fileno=int(sys.argv[1])), Relay.as_asgi())
