"""The one way to reach Redis, apart from Celery's and the sockets' subscription.

Redis holds only what the tables can go on without, so a failure never reaches the caller and seldom keeps it waiting.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import orjson
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

TIMEOUT_SECONDS = 1

# These are called when Redis answers again after a failure.
on_return: list[Callable[[], None]] = []

log = logging.getLogger(__name__)
_has_failed = False
_awaiting_answer = threading.Lock()  # Held while Redis is silent. Callers are then answered at once, without trying.


def ask(queue: Callable[[Pipeline], object], *, atomic: bool = False) -> list[Any] | None:
    """The answers to the commands that `queue` puts in one round trip, or None if Redis is down."""
    global _has_failed
    if _awaiting_answer.locked():
        _has_failed = True
        return None
    pipeline = client().pipeline(transaction=atomic)
    queue(pipeline)
    try:
        answers = pipeline.execute()
    except (redis.RedisError, OSError) as error:
        _has_failed = True
        if isinstance(error, redis.TimeoutError) and _awaiting_answer.acquire(blocking=False):
            threading.Thread(target=_await_answer, name="redis", daemon=True).start()
        log.warning("Redis is away: %s", type(error).__name__, extra={"event": "redis_away"})
        return None
    if _has_failed and not _awaiting_answer.locked():  # Until then, what `on_return` asks of Redis would be dropped.
        _has_failed = False
        for call in on_return:
            call()
    return answers


def _await_answer() -> None:
    """Ends as soon as Redis answers or refuses, since neither keeps a caller waiting."""
    try:
        with suppress(redis.RedisError, OSError):
            while True:
                with suppress(redis.TimeoutError):
                    client().ping()
                    break
    finally:
        _awaiting_answer.release()
    ask(lambda redis: redis.ping())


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
