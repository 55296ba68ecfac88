"""The one way to reach Redis, apart from Celery's and Channels' own.

Redis holds only what the tables can go on without, so a failure never reaches the caller and seldom keeps it waiting.
"""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import orjson
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

TIMEOUT_SECONDS = 1
# After one caller has timed out, the next ones are answered at once for this long, without trying.
SKIP_SECONDS = 2

log = logging.getLogger(__name__)
_skip_until = 0.0


def ask(queue: Callable[[Pipeline], object], *, atomic: bool = False) -> list[Any] | None:
    """The answers to the commands that `queue` puts in one round trip, or None if Redis is down."""
    global _skip_until
    if time.monotonic() < _skip_until:
        return None
    pipeline = client().pipeline(transaction=atomic)
    queue(pipeline)
    try:
        return pipeline.execute()
    except (redis.RedisError, OSError) as error:
        if isinstance(error, redis.TimeoutError):
            _skip_until = time.monotonic() + SKIP_SECONDS
        log.warning("Redis is away: %s", type(error).__name__, extra={"event": "redis_away"})
        return None


def remember(key: str, value: object, seconds: int) -> None:
    ask(lambda redis: redis.set(f"pokersite:{key}", orjson.dumps(value), ex=seconds))


def recall(key: str) -> Any:
    (value,) = ask(lambda redis: redis.get(f"pokersite:{key}")) or [None]
    return value and orjson.loads(value)


def forget(key: str) -> bool:
    """Returns whether there was anything to forget."""
    return ask(lambda redis: redis.delete(f"pokersite:{key}")) == [1]


@cache
def client() -> redis.Redis:
    """Returns the raw client, which raises `RedisError`. The health checks use it because they need to know what is
    wrong.
    """
    # One retry replaces a connection that a restart of Redis has closed.
    once_more = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    return redis.Redis.from_url(settings.REDIS_URL, retry=once_more, **timeouts)
