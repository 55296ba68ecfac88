"""How long players have been able to act without a break. Nobody is timed out for the server's absence.

A break is a gap between sweeps, as when the worker, beat, Redis or Postgres stops; a web process falling silent; or a
commit that the database could not take.
"""

import uuid

from redis.client import Pipeline

from tables.shared import redis_client

TIMERS, WEBS = "pokersite:uptime", "pokersite:uptime:webs"
BREAK_MS = 1_500
# While others live, the players of a web process that has gone have this long to move to them.
MOVING_MS = 30_000

_this_process = uuid.uuid4().hex


def note_alive(now: int) -> None:
    """By each sweep."""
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
    """By each web process, twice a second. One that is new, or back, takes the place of one that has fallen silent."""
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
