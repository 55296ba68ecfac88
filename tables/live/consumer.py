"""One socket at one table."""

import asyncio
import time
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http import Http404
from django.urls import reverse

from engine.errors import Illegal, PokerError
from engine.events import seen_by
from tables import clock, metrics
from tables.live import requests
from tables.live.arrival import BadToken, Scene, admit
from tables.live.crowding import Places
from tables.live.database import in_database, on_arrival
from tables.live.rooms import Room, rooms
from tables.models import Player, Table, Token
from tables.queries import updates
from tables.queries.updates import Update

PROTOCOL = 1

TRY_LATER, SIGNED_OUT, BAD_TOKEN, NO_ACCESS, TOO_SLOW, FLOODING = 4503, 4401, 4403, 4404, 4408, 4429
BANNED = 4410

MAX_UNSENT = 256
MESSAGES_A_SECOND = 50
BURST = 100


class TableConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # The room subscribes, once for all its sockets.

    table: Table
    player: Player | None = None
    token: Token | None = None
    room: Room | None = None
    has_seat = False
    writer: asyncio.Task[None] | None = None

    @property
    def player_id(self) -> str | None:
        """Whose cards it is shown. A read-only token watches as a stranger would."""
        return str(self.player.pk) if self.player and not self.is_read_only else None

    @property
    def token_id(self) -> int | None:
        return self.token.pk if self.token else None

    @property
    def is_read_only(self) -> bool:
        return self.token is not None and not self.token.can_play

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.places = Places()
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` after a crash.
            self.places.give_up()
            if self.room:
                rooms().leave(self.room, self)
            if self.writer:
                self.writer.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own hops to a thread for every message, to close connections that this consumer never opens."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.early: list[Update] | None = []  # Updates that arrive while the greeting is being read.
        self.is_closing = False
        self.allowance, self.counted_at = float(BURST), time.monotonic()
        await self.accept()
        self.writer = asyncio.create_task(self._write())
        self.key = self.scope["url_route"]["kwargs"]["key"]
        try:
            self.places.take_for_address((self.scope["client"] or [""])[0])
            self.table, self.player, self.token = await on_arrival(admit, self.key, dict(self.scope["headers"]))
            if self.player:
                self.places.take_for_player(self.player.pk)
            self.room = rooms().enter(self.table.pk, self.table.version, self)
            scene = await self.room.scene(self.table.version)
            notice = await rooms().bulletin.notice()
        except Illegal:
            return self._end(FLOODING)
        except BadToken:
            return self._end(BAD_TOKEN)
        except Http404:
            return self._end(NO_ACCESS)
        except DatabaseError:
            return self._end(TRY_LATER)
        self._post(self._hello(scene) | {"notice": notice})
        self.version = scene.present["version"]
        early, self.early = self.early, None
        for update in (scene.present, *early):
            self.show(update)
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closing or self.room is None:
            return
        request = None
        try:
            is_allowed = self._spend_allowance()
            request = requests.read(text_data)
            if not is_allowed:
                raise Illegal("rate_limited", f"At most {MESSAGES_A_SECOND} messages a second.")
            if self.is_read_only:
                raise requests.read_only()
            with metrics.ACTION_SECONDS.time():
                facts, update = await self._carry_out(request, self.room)
        except PokerError as refusal:
            self._refuse(request, refusal)
        except DatabaseError:
            self._refuse(request, Illegal("unavailable", "The database is away. Send the same message again."))
        else:
            if update is not None:
                await self.room.deliver(update)  # Now, so that the frame comes before its acknowledgement.
            self._post({"type": "ack", "id": request.id, **facts})

    def show(self, update: Update) -> None:
        if self.early is not None:
            return self.early.append(update)
        if update["version"] < self.version:
            return None
        if update["key"] != self.key:
            if self.player is None or self.player.pk not in update["insiders"]:
                return self._end(NO_ACCESS)
            self.key = update["key"]
            self._post({"type": "link", "key": self.key, "path": reverse("table", args=[self.key])})
        frame = updates.frame(update, self.player_id)
        if update["since"] < self.version:  # Some of its events are old news, so it can only be the present.
            frame |= {"since": update["version"], "events": []}
        self.version, self.has_seat = update["version"], self.player_id in update["own"]
        return self._post({"type": "frame", "now": clock.now(), **frame})

    def tell(self, message: dict[str, Any]) -> None:
        if self.early is None:
            self._post(message)

    def beat(self, *, database_is_up: bool) -> None:
        if self.early is None:
            self._post({"type": "ping", "version": self.version, "now": clock.now(), "stalled": not database_is_up})

    def sign_out(self) -> None:
        self._end(BAD_TOKEN if self.token else SIGNED_OUT)

    def ban(self) -> None:
        self._end(BANNED)

    def _hello(self, scene: Scene) -> dict[str, Any]:
        table = self.table
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "release": settings.RELEASE,
            "table": {"id": table.pk, "name": table.name, "kind": table.kind, "public": table.is_public},
            "you": self.player.person._asdict() if self.player else None,
            "log": seen_by(self.player_id, scene.events),
            "chat": scene.chat,
        }

    async def _carry_out(self, request: requests.Request, room: Room) -> tuple[dict[str, Any], Update | None]:
        if request.type == "seed" and self.player and self.has_seat:
            await rooms().seeds.add(requests.handed_in(request, self.table, self.player))
            return {}, None
        if request.type == "act" and self.player:
            update = await room.act(requests.command_of(request, self.player), request.id)
            if update is not None:
                return {"version": update["version"]}, update
        return await in_database(requests.carry_out, request, self.table, self.player)

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        self.allowance = min(self.allowance + (now - self.counted_at) * MESSAGES_A_SECOND, BURST) - 1
        self.counted_at = now
        if self.allowance < -BURST:
            self._end(FLOODING)
        return self.allowance >= 0

    def _refuse(self, request: requests.Request | None, refusal: PokerError) -> None:
        reason = {"code": refusal.code, "message": refusal.message, "context": refusal.context}
        self._post({"type": "refused", "id": request.id if request else None, **reason})

    def _post(self, message: dict[str, Any]) -> None:
        """Never waits, so that a client that does not read cannot slow its table."""
        if self.outbox.qsize() >= MAX_UNSENT:
            self._end(TOO_SLOW)
        if not self.is_closing:
            self.outbox.put_nowait(orjson.dumps(message).decode())

    def _end(self, code: int) -> None:
        if not self.is_closing:
            self.is_closing = True
            self.outbox.put_nowait(code)

    async def _write(self) -> None:
        try:
            while isinstance(item := await self.outbox.get(), str):
                await self.send(item)
            await self.close(item)
        except (OSError, RuntimeError):
            self.is_closing = True  # The client has gone, and `disconnect` is on its way.
