"""One socket at one table."""

import time
from typing import Any, cast
from urllib.parse import parse_qsl

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http import Http404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from engine.errors import Illegal, PokerError
from tables.access.removal import ShutOut, is_shut_out
from tables.access.tables import insiders, may_watch
from tables.access.tokens import card_viewer
from tables.live import frames, messages
from tables.live.changes import Change
from tables.live.database import in_database
from tables.live.greetings import Greeting
from tables.live.handshake import BadToken, connection_request
from tables.live.outbox import Outbox
from tables.live.registry import registry
from tables.live.socket_limits import SocketQuota
from tables.live.table_sockets import TableSockets
from tables.models import Player, Table
from tables.play.updates import Update
from tables.shared import clock, metrics
from tables.shared.languages import supported
from tables.shared.protocol import AckFacts, AckMessage, HelloMessage, NoticeView, ServerMessage, TableKind

TRY_LATER, SIGNED_OUT, BAD_TOKEN, NO_ACCESS, BANNED, FLOODING = 4503, 4401, 4403, 4404, 4410, 4429

MESSAGES_A_SECOND = 50
BURST = 100


class TableConsumer(AsyncWebsocketConsumer):
    table: Table
    player: Player | None = None
    # This is the player whose cards the socket is shown. It is None for a read-only token.
    player_id: str | None = None
    token_id: int | None = None
    session_key: str | None = None
    sockets: TableSockets | None = None
    has_seat = False
    may_watch = False
    shown: Update | None = None  # The update whose whole view the client holds, so that a change can follow it.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' dispatch loop, which costs a task and a thread switch for each message. The registry
        hears the broadcasts, for all sockets.
        """
        self.scope, self.base_send = scope, send
        self.outbox, self.quota = Outbox(scope, send), SocketQuota()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await (self.connect() if message["type"] == "websocket.connect" else self.receive(message.get("text")))
        finally:
            self.outbox.abandon()
            self.quota.give_up()
            if self.sockets:
                registry().leave(self.sockets, self)

    async def connect(self) -> None:
        self.early: list[Update] | None = []  # Updates that arrive while the greeting is being read.
        self.early_messages: list[ServerMessage] = []  # Changes that the greeting may be too old to hold.
        self.allowance, self.counted_at = float(BURST), time.monotonic()
        self.key, self.protocol = (self.scope["url_route"]["kwargs"][name] for name in ("key", "protocol"))
        self.language = supported(dict(parse_qsl(self.scope["query_string"].decode("latin-1"))).get("language", ""))
        translation.activate(self.language)  # This holds for the socket's task, and not for any database thread.
        await self.accept()
        try:
            await self._admit()
            self.sockets = registry().enter(self.table.pk, self.table.version, self)
            await registry().until_listening(self.table.pk)
            greeting = await self.sockets.greeting(self.table.version)
            notice = await registry().site_messages.notice()
        except Illegal:
            return self.outbox.close(FLOODING)
        except BadToken:
            return self.outbox.close(BAD_TOKEN)
        except ShutOut:
            return self._shut_out()
        except Http404:
            return self.outbox.close(NO_ACCESS)
        except DatabaseError:
            return self.outbox.close(TRY_LATER)
        if is_shut_out(greeting.present.shut_out, self.player, greeting.present.own):
            return self._shut_out()
        self.may_watch = may_watch(greeting.present.watchers, self.player)
        self._post(self._hello(greeting, notice))
        self.version = greeting.present.version
        early, self.early = self.early, None
        for update in (greeting.present, *(each for each in early if each is not greeting.present)):
            self.show(update)
        for message in self.early_messages:
            self.tell(message)
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.outbox.is_closing or self.sockets is None:
            return None
        request, began = None, time.perf_counter()
        try:
            is_allowed = self._spend_allowance()
            request = messages.read(text_data)
            if not is_allowed:
                raise Illegal("rate_limited", _("At most %(most)s messages a second.") % {"most": MESSAGES_A_SECOND})
            if self.player and not self.player_id:
                raise messages.read_only()
            facts, update = await self._carry_out(request, self.sockets)
        except PokerError as refusal:
            self._refuse(request, refusal)
        except DatabaseError:
            self.sockets.note_failure()
            self._refuse(request, Illegal("unavailable", _("The database is away. Send the same message again.")))
        else:
            ack: AckMessage = {"type": "ack", "id": request.id, **facts}
            if update is None:
                return self._post(ack)
            with self.outbox.in_one_write():
                self.sockets.deliver(update)
                is_shown = self.sockets.is_caught_up
                if is_shown:
                    self._post(ack)
            if not is_shown:  # The frame must arrive before its acknowledgement.
                await self.sockets.caught_up()
                self._post(ack)
            metrics.ACTION_SECONDS.observe(time.perf_counter() - began)
        return None

    def show(self, update: Update, change: Change | None = None) -> None:
        if self.early is not None:
            return self.early.append(update)
        if update.version < self.version:
            return None
        if update.shut_out and is_shut_out(update.shut_out, self.player, update.own):
            return self._shut_out()
        if update.key != self.key:
            if self.player is None or self.player.pk not in insiders(update.stored.state):
                return self._shut_out() if self.player_id in update.shut_out else self.outbox.close(NO_ACCESS)
            self.key = update.key
            if self.player_id:  # A read-only token is not told a key.
                self._post({"type": "link", "key": self.key, "path": reverse("table", args=[self.key])})
        since, shown = self.version, self.shown
        self.version, self.has_seat = update.version, self.player_id in update.own
        self.may_watch = may_watch(update.watchers, self.player)
        self.shown = update if self.may_watch and self.protocol > 1 else None
        if self.shown and change and update.since == since and change.follows(shown) and change.tail:
            return self.outbox.post_in_two(change.head_for(self.player_id), change.tail)
        if update.since < since:  # The client has seen some of these events, so it gets only the view.
            update = update.without_events()
        frame = frames.frame(update, self.player, self.player_id)
        return self.outbox.post(b'{"type":"frame","now":%d,%b}' % (clock.now(), frame))

    def tell(self, message: ServerMessage) -> None:
        if message["type"] == "presence_check" and (self.token_id or message["player"] != self.player_id):
            return
        if self.early is None:
            if self.may_watch or message["type"] not in ("chat", "reaction"):
                self._post(message)
        elif message["type"] in ("avatars", "voice_call"):
            self.early_messages.append(message)

    @property
    def needs_every_ping(self) -> bool:
        """Protocol 1 promises a ping even just after a frame."""
        return bool(self.protocol == 1)

    def ping(self, message: bytes) -> None:
        if self.early is None:
            self.outbox.post(message)

    def sign_out(self) -> None:
        self.outbox.close(BAD_TOKEN if self.token_id else SIGNED_OUT)

    def ban(self) -> None:
        self.outbox.close(BANNED)

    def _shut_out(self) -> None:
        self._post({"type": "removed"})
        self.outbox.close(NO_ACCESS)

    async def _admit(self) -> None:
        self.quota.take_for_address((self.scope.get("client") or [""])[0])
        arrival = await registry().arrivals.add(connection_request(self.key, dict(self.scope["headers"])))
        if isinstance(arrival, Exception):
            raise arrival
        self.table, player, token, self.session_key = arrival
        if player:
            self.quota.take_for_player(player.pk)
            self.player, self.token_id = player, token.pk if token else None
            self.player_id = card_viewer(player, token)

    def _hello(self, greeting: Greeting, notice: NoticeView | None) -> HelloMessage:
        table, (_, (earlier, events), extras) = self.table, greeting
        log: Any = orjson.Fragment(frames.events_for(self.player_id, earlier + events if self.may_watch else []))
        return {
            "type": "hello",
            "protocol": self.protocol,
            "release": settings.RELEASE,
            "table": {
                "id": table.pk,
                "name": table.name,
                "kind": cast(TableKind, table.kind),
                "public": table.is_public,
            },
            "you": {"id": self.player.person.id, "name": self.player.person.name} if self.player else None,
            "log": log,
            "chat": extras.chat if self.may_watch else [],
            "avatars": extras.avatars,
            "voice_call": extras.has_voice_call,
            "notice": notice,
        }

    async def _carry_out(self, request: messages.Request, sockets: TableSockets) -> tuple[AckFacts, Update | None]:
        """Carries out one message. Seeds and actions are the most common, so they are batched with other sockets'
        messages.
        """
        if request.type == "seed" and self.player and self.has_seat:
            await registry().seeds.add(messages.seed_submission(request, self.table, self.player))
            return {}, None
        if request.type == "act" and self.player:
            update = await sockets.act(messages.command_of(request, self.player), request.id)
            if update is not None:
                return {"version": update.version}, update
        carry_out = translation.override(self.language)(messages.carry_out)
        return await in_database(carry_out, request, self.table, self.player)

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        self.allowance = min(self.allowance + (now - self.counted_at) * MESSAGES_A_SECOND, BURST) - 1
        self.counted_at = now
        if self.allowance < -BURST:
            self.outbox.close(FLOODING)
        return self.allowance >= 0

    def _refuse(self, request: messages.Request | None, refusal: PokerError) -> None:
        self._post(
            {
                "type": "refused",
                "id": request.id if request else None,
                "code": refusal.code,
                "message": refusal.message,
                "context": refusal.context,
            }
        )

    def _post(self, message: ServerMessage) -> None:
        self.outbox.post(orjson.dumps(message))
