"""Long polls: waiting over plain HTTP for a table to change.

Django holds a thread for as long as it has a request, even for an async view, so the waiting is done in this
middleware. A view that has nothing new calls `ask_again_later`. Its response is dropped, and it is called again when
the table changes.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.middleware import BaseMiddleware
from django.db import DatabaseError
from django.http import HttpRequest

from tables.live.changes import Change
from tables.live.database import in_database
from tables.live.registry import registry
from tables.models import Player
from tables.play import snapshots
from tables.play.updates import Update
from tables.shared.protocol import ServerMessage

_VIEW = re.compile(r"/api/v1/tables/[^/]+/view/")


@dataclass
class Poll:
    """The state of one long poll, which the view reaches through the request's scope."""

    awaited: tuple[int, int, float] | None = None
    has_waited: bool = False


def ask_again_later(request: HttpRequest, table_id: int, version: int, seconds: float) -> None:
    """Has the view called again when the table passes this version or the time is up. A request waits only once."""
    if (poll := getattr(request, "scope", {}).get("poll")) and not poll.has_waited:
        poll.awaited = (table_id, version, seconds)


class LongPolls(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        django: Any = self.inner
        if scope["method"] != "GET" or not _VIEW.fullmatch(scope["path"]):
            return await django(scope, receive, send)
        poll = Poll()

        async def send_if_final(message: Any) -> None:
            if poll.awaited is None:
                await send(message)

        await django({**scope, "poll": poll}, receive, send_if_final)
        if poll.awaited is None or not await _wait(*poll.awaited, hung_up=asyncio.ensure_future(receive())):
            return None
        replayed = [{"type": "http.request"}]

        async def receive_again() -> Any:
            return replayed.pop() if replayed else await receive()

        return await django({**scope, "poll": Poll(has_waited=True)}, receive_again, send)


async def _wait(table_id: int, version: int, seconds: float, hung_up: asyncio.Future[Any]) -> bool:
    """Waits for the table to change, and returns whether the client is still connected."""
    waiter = _Waiter(version)
    is_followed = table_id in registry().by_table
    sockets = registry().enter(table_id, version, waiter)

    async def change() -> None:
        # The process has only now begun to follow this table, so it may have missed a change since the view read it.
        if not is_followed:
            await registry().until_listening(table_id)
            with suppress(DatabaseError):  # If this fails, the next heartbeat finds the change.
                if (await in_database(snapshots.statuses, [table_id]))[table_id].version > version:
                    return
        if sockets.version <= version:
            await waiter.changed.wait()

    changed = asyncio.create_task(change())
    try:
        done, _ = await asyncio.wait([changed, hung_up], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        return hung_up not in done
    finally:
        changed.cancel()
        hung_up.cancel()
        registry().leave(sockets, waiter)


class _Waiter:
    """A long poll, registered like a socket. It is sent nothing, because the view checks access again and builds the
    answer.
    """

    player: Player | None = None
    player_id = token_id = session_key = None
    needs_every_ping = False

    def __init__(self, version: int) -> None:
        self.version = version
        self.changed = asyncio.Event()

    def show(self, update: Update, change: Change | None = None) -> None:
        if update.version > self.version:
            self.changed.set()

    def tell(self, message: ServerMessage) -> None:
        pass

    def ping(self, message: bytes) -> None:
        pass

    def sign_out(self) -> None:
        pass

    def ban(self) -> None:
        pass
