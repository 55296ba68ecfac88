"""The socket on which a page hears that its content has changed. It says nothing else, and takes no messages."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import DatabaseError
from django.http import Http404

from engine.errors import Illegal
from tables.live.consumer import FLOODING, NO_ACCESS, TRY_LATER
from tables.live.handshake import player_by_cookie
from tables.live.outbox import Outbox
from tables.live.socket_limits import SocketQuota
from tables.live.topic_feeds import feeds, for_topics
from tables.models import Player
from tables.shared.topics import Topic

PING_SECONDS = 10.0
PINGS_BETWEEN_ACCESS_CHECKS = 30

Finder = Callable[..., list[Topic]]  # Takes the viewer and the parts of the address. Raises Http404.


async def topic_socket(scope: Any, receive: Any, send: Any) -> None:
    """Serves one page's socket. The route passes a `Finder` as the argument `find`."""
    await receive()
    await send({"type": "websocket.accept"})
    outbox, quota = Outbox(scope, send), SocketQuota()
    serving = asyncio.create_task(_serve(scope, outbox, quota))
    try:
        while (await receive())["type"] != "websocket.disconnect":
            outbox.close(FLOODING)
    finally:
        serving.cancel()
        outbox.abandon()
        quota.give_up()


async def _serve(scope: Any, outbox: Outbox, quota: SocketQuota) -> None:
    topics: list[Topic] = []
    try:
        quota.take_for_address((scope.get("client") or [""])[0])
        player, found = await for_topics(_admit, scope)
        if player:
            quota.take_for_player(player.pk)
        await feeds().follow(topics := found, outbox)
        for pings in count(1):
            await asyncio.sleep(PING_SECONDS)
            outbox.post(b'{"type":"ping"}')
            if pings % PINGS_BETWEEN_ACCESS_CHECKS == 0 and (await for_topics(_admit, scope))[0] != player:
                break  # The login has ended. The page connects again, as whoever it is now.
        outbox.close(TRY_LATER)
    except Illegal:
        outbox.close(FLOODING)
    except Http404:
        outbox.close(NO_ACCESS)
    except DatabaseError:
        outbox.close(TRY_LATER)
    finally:
        feeds().leave(topics, outbox)


def _admit(scope: Any) -> tuple[Player | None, list[Topic]]:
    player = player_by_cookie(dict(scope["headers"]))
    address = dict(scope["url_route"]["kwargs"])
    find: Finder = address.pop("find")
    return player, find(player, **address)
