"""Tracks how long the site has been up, so that nobody is timed out because of an outage.

An outage is a gap between sweeps, as when the worker, Celery beat, Redis or Postgres stops. It is also a web process
that stops reporting, a commit that the database could not store, or a clock that is set back.
"""

import uuid

from django.db import DatabaseError, connection
from redis.client import Pipeline

from tables.shared import broadcast, clock, redis_client
from tables.shared.transactions import return_connection

TIMERS, WEBS = "pokersite:uptime", "pokersite:uptime:webs"
BREAK_MS = 1_500
# If one of several web processes stops, its players have this long to reconnect to another.
MOVING_MS = 30_000
# A clock that was set back is reported again after this long, for the commits that were under way with its old time.
REPORT_AGAIN_MS = 3_000
# After a restart of Redis, the first web process to report only seems alone. So it waits for this many reports.
REPORTS_ALONE = 6

_this_process = uuid.uuid4().hex
_reports_alone = 0
_set_back_reports: list[int] = []  # When each is due.


def note_alive(now: int) -> bool:
    """Records that the timers are running. Every sweep calls this. Returns whether a clock has been set back."""
    _watch_clock(now)
    answers = redis_client.ask(lambda redis: (redis.hmget(TIMERS, ["last", "set_back"]), redis.hgetall(WEBS)))
    (timers, set_back), webs = answers or ((None, None), {})
    silent = {web: now - int(last) for web, last in webs.items() if now - int(last) > BREAK_MS}
    given_up = [web for web, silence in silent.items() if silence > MOVING_MS and len(silent) < len(webs)]
    is_broken = timers is None or now - int(timers) > BREAK_MS or bool(silent)

    def queue(redis: Pipeline) -> None:
        redis.hset(TIMERS, mapping={"last": now, "since": now} if is_broken else {"last": now})
        if given_up:
            redis.hdel(WEBS, *given_up)

    redis_client.ask(queue)
    return bool(set_back)


def forget_set_back() -> None:
    redis_client.ask(lambda redis: redis.hdel(TIMERS, "set_back"))


def note_web_alive(now: int) -> None:
    """Records that this web process is running. Each calls it twice a second. A new or returning process replaces one
    that has stopped reporting. One that cannot reach the database does not report, since its players cannot act.
    """
    _watch_clock(now)
    if not _reaches_database():
        return
    is_new, webs = redis_client.ask(lambda redis: (redis.hset(WEBS, _this_process, str(now)), redis.hgetall(WEBS))) or (
        0,
        {},
    )
    _note_company(is_alone=len(webs) == 1)
    if is_new:
        note_break(now)
        silent = [web for web, last in webs.items() if now - int(last) > BREAK_MS]
        redis_client.ask(lambda redis: [redis.hdel(WEBS, web) for web in silent[:1]])


def is_only_web() -> bool:
    """If so, nobody would hear a broadcast from this process but itself."""
    return _reports_alone >= REPORTS_ALONE


def _note_company(*, is_alone: bool) -> None:
    global _reports_alone
    was_only = is_only_web()
    _reports_alone = _reports_alone + 1 if is_alone else 0
    if was_only and not is_alone:
        broadcast.note_missed()  # The newcomer has heard nothing from here yet.


def note_web_start(name: str, now: int, *, is_added: bool) -> None:
    """A process with a name replaces the last one of that name. One that is only added has cut nobody off."""
    global _this_process
    _this_process = name
    if not is_added:
        note_break(now)
    redis_client.ask(lambda redis: redis.hset(WEBS, name, str(now)))


def forget_web() -> None:
    """For a web process that ends with no visitors, and so causes no outage."""
    redis_client.ask(lambda redis: redis.hdel(WEBS, _this_process))


def note_break(now: int) -> None:
    redis_client.ask(lambda redis: redis.hset(TIMERS, "since", str(now)))


def unbroken_since(start: int, now: int) -> bool:
    ((since, last),) = redis_client.ask(lambda redis: redis.hmget(TIMERS, ["since", "last"])) or [(None, None)]
    return bool(since and last and int(since) <= start and now - int(last) <= BREAK_MS)


def _watch_clock(now: int) -> None:
    if clock.notice_set_back():
        _set_back_reports[:] = now, now + REPORT_AGAIN_MS
        note_break(now)
    is_due = any(due <= now for due in _set_back_reports)
    if is_due and redis_client.ask(lambda redis: redis.hset(TIMERS, "set_back", "1")):
        del _set_back_reports[:1]


def _reaches_database() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT")
    except DatabaseError:
        return False
    finally:
        return_connection()
    return True
