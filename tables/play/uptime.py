"""Tracks how long the site has been up, so that nobody is timed out because of an outage.

An outage is a gap between sweeps, as when the worker, Celery beat, Redis or Postgres stops. It is also a web process
that stops reporting, or a commit that the database could not store.
"""

import uuid

from redis.client import Pipeline

from tables.shared import redis_client

TIMERS, WEBS = "pokersite:uptime", "pokersite:uptime:webs"
BREAK_MS = 1_500
# If one of several web processes stops, its players have this long to reconnect to another.
MOVING_MS = 30_000

_this_process = uuid.uuid4().hex


def note_alive(now: int) -> None:
    """Records that the timers are running. Every sweep calls this."""
    timers, webs = redis_client.ask(lambda redis: (redis.hget(TIMERS, "last"), redis.hgetall(WEBS))) or (None, {})
    silent = {web: now - int(last) for web, last in webs.items() if now - int(last) > BREAK_MS}
    given_up = [web for web, silence in silent.items() if silence > MOVING_MS and len(silent) < len(webs)]
    is_broken = timers is None or now - int(timers) > BREAK_MS or bool(silent)

    def queue(redis: Pipeline) -> None:
        redis.hset(TIMERS, mapping={"last": now, "since": now} if is_broken else {"last": now})
        if given_up:
            redis.hdel(WEBS, *given_up)

    redis_client.ask(queue)


def note_web_alive(now: int) -> None:
    """Records that this web process is running. Each calls it twice a second. A new or returning process replaces one
    that has stopped reporting.
    """
    is_new, webs = redis_client.ask(lambda redis: (redis.hset(WEBS, _this_process, str(now)), redis.hgetall(WEBS))) or (
        0,
        {},
    )
    if is_new:
        note_break(now)
        silent = [web for web, last in webs.items() if now - int(last) > BREAK_MS]
        redis_client.ask(lambda redis: [redis.hdel(WEBS, web) for web in silent[:1]])


def note_break(now: int) -> None:
    redis_client.ask(lambda redis: redis.hset(TIMERS, "since", str(now)))


def unbroken_since(start: int, now: int) -> bool:
    ((since, last),) = redis_client.ask(lambda redis: redis.hmget(TIMERS, ["since", "last"])) or [(None, None)]
    return bool(since and last and int(since) <= start and now - int(last) <= BREAK_MS)
