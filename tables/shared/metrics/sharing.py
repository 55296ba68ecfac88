"""Adds up the counts of every process, on every machine, in Redis.

Each process adds what it has counted since its last flush to shared totals, which outlive it. Its current values, such
as its open sockets, go under its own key, which expires.
"""

import atexit
import os
import threading
import time
import uuid
from collections import Counter
from typing import TypedDict

import orjson
import psutil
from prometheus_client.core import Metric
from prometheus_client.samples import Sample
from redis.client import Pipeline

from tables.shared import redis_client
from tables.shared.metrics import recording

FLUSH_SECONDS, IDLE_FLUSH_SECONDS = 2, 6
PRESENCE_SECONDS = 10
RECENT_MINUTES = 5
TOTALS = "pokersite:metrics:totals"
PROCESSES = "pokersite:metrics:processes"


class Presence(TypedDict):
    role: str
    sockets: int
    players: list[str]
    memory: int


class Flusher:
    def __init__(self, role: str) -> None:
        self.role = role
        self.key = f"pokersite:metrics:process:{uuid.uuid4().hex}"
        self._flushed: dict[str, float] = {}
        self._one_at_a_time = threading.Lock()

    def run(self) -> None:
        while True:
            before = self._flushed
            self.flush()
            time.sleep(FLUSH_SECONDS if recording.sockets or self._flushed != before else IDLE_FLUSH_SECONDS)

    def flush(self) -> None:
        """Sends this process's new counts to Redis. While Redis is down they keep adding up here, in constant
        memory.
        """
        with self._one_at_a_time:
            counts = {series(sample): sample.value for family in _families() for sample in family.samples}
            if redis_client.ask(lambda redis: self._queue_additions(redis, counts), atomic=True):
                self._flushed = counts

    def sign_off(self) -> None:
        self.flush()
        redis_client.ask(lambda redis: redis.delete(self.key))

    def _queue_additions(self, redis: Pipeline, counts: dict[str, float]) -> None:
        now = time.time()
        minute = _minute_key(now)
        for name, count in counts.items():
            if added := count - self._flushed.get(name, 0):
                redis.hincrbyfloat(TOTALS, name, added)
                redis.hincrbyfloat(minute, name, added)
        redis.expire(minute, (RECENT_MINUTES + 1) * 60)
        redis.set(self.key, orjson.dumps(self._presence()), ex=PRESENCE_SECONDS)
        redis.zadd(PROCESSES, {self.key: now})
        # Entries are kept for an hour, because machines' clocks differ.
        redis.zremrangebyscore(PROCESSES, 0, now - 3600)

    def _presence(self) -> Presence:
        owners = list(recording.sockets.copy().values())
        players = list({player for player in owners if player})
        memory = psutil.Process().memory_info().rss
        return {"role": self.role, "sockets": len(owners), "players": players, "memory": memory}


_flushers: dict[int, Flusher] = {}  # Flushers are kept by process id, because a thread does not survive a fork.


def start(role: str) -> Flusher:
    """Share this process's counts from now on."""
    if os.getpid() not in _flushers:
        flusher = _flushers[os.getpid()] = Flusher(role)
        threading.Thread(target=flusher.run, name="metrics", daemon=True).start()
        atexit.register(flusher.sign_off)
    return _flushers[os.getpid()]


def series(sample: Sample) -> str:
    """Encodes a sample's name and labels as one field of a Redis hash."""
    return orjson.dumps([sample.name, sample.labels]).decode()


def totals() -> list[Metric]:
    """The counts of all processes since Redis last started empty. There are none while Redis is down."""
    if (answers := redis_client.ask(lambda redis: redis.hgetall(TOTALS))) is None:
        return []
    counts = _numbers(answers[0])
    families = _families()
    for family in families:
        known = [series(sample) for sample in family.samples]
        # Another process may have counted labels that this one has not seen.
        theirs = [key for key in counts if key not in known and orjson.loads(key)[0] == f"{family.name}_total"]
        family.samples = []
        for key in (*known, *sorted(theirs)):
            name, labels = orjson.loads(key)
            family.add_sample(name, labels, counts.get(key, 0))
    return families


def recent() -> Counter[str]:
    """What was counted in the last few minutes."""
    minutes = [_minute_key(time.time() - ago * 60) for ago in range(RECENT_MINUTES)]
    counts: Counter[str] = Counter()
    for minute in redis_client.ask(lambda redis: [redis.hgetall(key) for key in minutes]) or ():
        counts.update(_numbers(minute))
    return counts


def processes() -> list[Presence] | None:
    """Returns None while Redis is down."""
    if (answers := redis_client.ask(lambda redis: redis.zrange(PROCESSES, 0, -1))) is None:
        return None
    presences = redis_client.ask(lambda redis: [redis.get(key) for key in answers[0]]) or ()
    return [orjson.loads(presence) for presence in presences if presence]


def _families() -> list[Metric]:
    """Returns this process's own counts, without their creation times."""
    families = list(recording.REGISTRY.collect())
    for family in families:
        family.samples = [sample for sample in family.samples if not sample.name.endswith("_created")]
    return families


def _numbers(fields: dict[bytes, bytes]) -> dict[str, float]:
    return {name.decode(): float(value) for name, value in fields.items()}


def _minute_key(now: float) -> str:
    return f"pokersite:metrics:minute:{int(now // 60)}"
