"""Redis, for what the tables can go on without. A failure never reaches the caller, and seldom keeps it waiting."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

PATIENCE_SECONDS = 1
# After Redis has kept one caller waiting, the next ones do not wait for it too.
SHUN_SECONDS = 2

log = logging.getLogger(__name__)

_shunned_until = 0.0


def ask(queue: Callable[[Pipeline], object]) -> list[Any] | None:
    """The answers to the commands that `queue` puts in one round trip, or None if Redis is away."""
    global _shunned_until
    if time.monotonic() < _shunned_until:
        return None
    pipeline = _redis().pipeline(transaction=False)
    queue(pipeline)
    try:
        return pipeline.execute()
    except (redis.RedisError, OSError) as error:
        if isinstance(error, redis.TimeoutError):
            _shunned_until = time.monotonic() + SHUN_SECONDS
        log.warning("Redis is away: %s", type(error).__name__, extra={"event": "redis_away"})
        return None


@cache
def _redis() -> redis.Redis:
    once_more = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))  # Redis may have restarted.
    patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    return redis.Redis.from_url(settings.REDIS_URL, retry=once_more, **patience)
