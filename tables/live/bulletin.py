"""What the operator has decided, as one process's sockets hear of it: the notice to everyone, and bans."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from django.db import DatabaseError

from tables.live.database import in_database
from tables.models import Player
from tables.queries.notices import Shown, current_notice
from tables.queries.standing import banned_among


class Listener(Protocol):
    player: Player | None

    def tell(self, message: dict[str, Any]) -> None: ...
    def ban(self) -> None: ...


class Bulletin:
    """A broadcast only means "look now". The heartbeat looks too, for one that was lost and a notice that ran out."""

    def __init__(self, listeners: Callable[[], Sequence[Listener]]) -> None:
        self._listeners = listeners
        self._notice: Shown | None = None
        self._has_looked = False
        self._in_order = asyncio.Lock()

    async def notice(self) -> Shown | None:
        """Only a process's first socket waits for the database."""
        if not self._has_looked:
            await self.look()
        return self._notice

    async def look(self) -> None:
        async with self._in_order:
            present = {listener.player.pk for listener in self._listeners() if listener.player}
            with suppress(DatabaseError):
                self._pass_on(*await in_database(lambda: (current_notice(), banned_among(present))))

    def _pass_on(self, notice: Shown | None, banned: set[int]) -> None:
        is_news, self._notice, self._has_looked = notice != self._notice, notice, True
        for listener in self._listeners():
            if listener.player and listener.player.pk in banned:
                listener.ban()
            elif is_news:
                listener.tell({"type": "notice", "notice": notice})
