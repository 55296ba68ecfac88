import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


async def subscription(group: str, subscribed: asyncio.Event) -> AsyncIterator[dict[str, Any]]:
    """Yields a group's broadcasts. If Redis is down it keeps retrying, and meanwhile the heartbeat keeps the sockets up
    to date.
    """
    layer: Any = get_channel_layer()
    channel = None
    try:
        while True:
            try:
                channel = channel or await layer.new_channel()
                await layer.group_add(group, channel)
                subscribed.set()
                break
            except (RedisError, OSError):
                await asyncio.sleep(RETRY_SECONDS)
        while True:
            yield await layer.receive(channel)
    finally:
        try:
            await layer.group_discard(group, channel)
        except (RedisError, OSError):
            log.warning("Could not unsubscribe from Redis.")
