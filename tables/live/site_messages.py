"""What a process's sockets hear from the site as a whole: the notice to everyone, bans, and logins that have ended."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from django.db import DatabaseError

from tables.live.database import in_database
from tables.live.logins import Login, lapsed
from tables.models import Player
from tables.shared.notices import current_notice
from tables.shared.protocol import NoticeView, ServerMessage


class Listener(Protocol):
    player: Player | None

    @property
    def player_id(self) -> str | None: ...
    @property
    def token_id(self) -> int | None: ...
    @property
    def session_key(self) -> str | None: ...
    def tell(self, message: ServerMessage) -> None: ...
    def ban(self) -> None: ...
    def sign_out(self) -> None: ...


class SiteMessages:
    """Acts on site-wide broadcasts. The heartbeat also calls `refresh`, in case a broadcast was lost or a notice
    expired.
    """

    def __init__(self, listeners: Callable[[], Sequence[Listener]]) -> None:
        self._listeners = listeners
        self._notice: NoticeView | None = None
        self._has_refreshed = False
        self._refreshes: set[asyncio.Task[None]] = set()
        self._in_order = asyncio.Lock()

    async def notice(self) -> NoticeView | None:
        """Returns the current notice. Only the process's first socket has to wait for it to be read."""
        if not self._has_refreshed:
            await self.refresh([])
        return self._notice

    def hear(self, message: dict[str, Any]) -> None:
        listeners = self._listeners()
        if message["type"] == "bulletin":
            concerned = [each for each in listeners if each.player and each.player.pk == message.get("player")]
            self._refreshes.add(refresh := asyncio.create_task(self._refresh_if_possible(concerned)))
            refresh.add_done_callback(self._refreshes.discard)
        elif message["type"] == "revoked":
            _sign_out([each for each in listeners if each.token_id == message["token"]])
        else:  # The player logged out. Sockets that use a token stay open, because a token does not depend on a login.
            _sign_out([each for each in listeners if each.player_id == message["player"] and not each.token_id])

    async def _refresh_if_possible(self, concerned: Sequence[Listener]) -> None:
        with suppress(DatabaseError):
            await self.refresh(concerned)

    async def refresh(self, concerned: Sequence[Listener]) -> None:
        """Reads the current notice, and closes those of these sockets whose login has ended."""
        logins = {each: Login(each.player, each.session_key, each.token_id) for each in concerned if each.player}
        async with self._in_order:
            notice, ended = await in_database(lambda: (current_notice(), lapsed(list(logins.values()))))
            is_news, self._notice, self._has_refreshed = notice != self._notice, notice, True
        for listener, login in logins.items():
            if login in ended:
                (listener.ban if ended[login] == "banned" else listener.sign_out)()
        for listener in self._listeners() if is_news else ():
            listener.tell({"type": "notice", "notice": notice})


def _sign_out(listeners: Sequence[Listener]) -> None:
    for listener in listeners:
        listener.sign_out()
