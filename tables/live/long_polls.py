"""Waiting over plain HTTP for a table to change.

Django keeps a thread for as long as it has a request, even for an async view. So the waiting is done here, outside
it: a view that has nothing new says so, its response is dropped, and it is asked again when there is something.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.middleware import BaseMiddleware
from django.db import DatabaseError
from django.http import HttpRequest

from tables.live.database import in_database
from tables.live.rooms import rooms
from tables.models import Player
from tables.play import snapshots
from tables.play.updates import Update
from tables.shared.protocol import ServerMessage

# A client that polls is back at once, so its room is kept meanwhile.
LINGER_SECONDS = 1.0

_VIEW = re.compile(r"/api/v1/tables/[^/]+/view/")


@dataclass
class Poll:
    """Shared with the view through the request's scope."""

    awaited: tuple[int, int, float] | None = None
    has_waited: bool = False


def ask_again_later(request: HttpRequest, table_id: int, version: int, seconds: float) -> None:
    """When the table is past this version, or the time is up. Only the first asking counts."""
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
    """Whether the client is still there."""
    waiter = _Waiter(version)
    room = rooms().enter(table_id, version, waiter)

    async def change() -> None:
        if len(room.viewers) == 1:  # The room is new, and has not heard what came since the view looked.
            await rooms().until_listening()
            with suppress(DatabaseError):  # The heartbeat makes up for it.
                if (await in_database(snapshots.pulses, [table_id]))[table_id].version > version:
                    return
        if room.version <= version:
            await waiter.changed.wait()

    changed = asyncio.create_task(change())
    try:
        done, _ = await asyncio.wait([changed, hung_up], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        return hung_up not in done
    finally:
        changed.cancel()
        hung_up.cancel()
        asyncio.get_running_loop().call_later(LINGER_SECONDS, rooms().leave, room, waiter)


class _Waiter:
    """A room's viewer that is shown nothing. The view checks its caller again before it answers."""

    player: Player | None = None
    player_id = token_id = session_key = None

    def __init__(self, version: int) -> None:
        self.version = version
        self.changed = asyncio.Event()

    def show(self, update: Update) -> None:
        if update["version"] > self.version:
            self.changed.set()

    def tell(self, message: ServerMessage) -> None:
        pass

    def ping(self, message: bytes) -> None:
        pass

    def sign_out(self) -> None:
        pass

    def ban(self) -> None:
        pass
