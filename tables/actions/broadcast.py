"""Telling every web process what has been committed."""

import logging
import time
from collections.abc import Mapping
from functools import cache
from typing import Any

import redis
from channels.layers import get_channel_layer
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

SITE_GROUP = "site"
PATIENCE_SECONDS = 1
# After Redis has kept one commit waiting, the next ones do not wait for it too.
SHUN_SECONDS = 2

Message = Mapping[str, object]

log = logging.getLogger(__name__)


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def to_table(table_id: int, message: Message) -> None:
    to_tables({table_id: message})


def to_tables(messages: Mapping[int, Message]) -> None:
    _publisher().send({table_group(table_id): message for table_id, message in messages.items()})


def to_site(message: Message) -> None:
    _publisher().send({SITE_GROUP: message})


class _Publisher:
    """Writes to the channel layer's groups. Its own `group_send` needs an event loop, and a round trip a message."""

    def __init__(self) -> None:
        self._layer: Any = get_channel_layer()
        self._prefix = settings.CHANNEL_LAYERS["default"]["CONFIG"]["prefix"]  # type: ignore[index]
        once_more = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))  # Redis may have restarted.
        patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
        self._redis = redis.Redis.from_url(settings.REDIS_URL, retry=once_more, **patience)
        self._shunned_until = 0.0

    def send(self, messages: Mapping[str, Message]) -> None:
        """A failure must not reach the caller, whose change is committed. Sockets catch up from the database."""
        if time.monotonic() < self._shunned_until:
            return
        pipeline = self._redis.pipeline(transaction=False)
        for group, message in messages.items():
            pipeline.publish(f"{self._prefix}__group__{group}", self._layer.serialize(message))
        try:
            pipeline.execute()
        except (redis.RedisError, OSError) as error:
            if isinstance(error, redis.TimeoutError):
                self._shunned_until = time.monotonic() + SHUN_SECONDS
            log.warning("A broadcast was lost: %s", type(error).__name__)


_publisher = cache(_Publisher)
