"""Celery beat's scheduler, which sends a periodic task only when it has work."""

import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psycopg
import redis
from celery import beat
from django.conf import settings

from pokersite.celery import SWEEP
from pokersite.server import registry
from tables.shared import redis_client
from tables.waiting_work import tasks_with_work

TICK_SECONDS = 0.25
ANSWER_SECONDS = 0.02
# A task is sent this often even without work. A sweep is what shows that the timers are alive.
IDLE_SWEEP_TICKS, IDLE_TASK_TICKS = 12, 240
TICKS_UNTIL_IDLE = 20


class Broadcasts:
    """Listens to all of the site's broadcasts, until the first one."""

    def __init__(self) -> None:
        self._listener: Any = redis_client.client().pubsub()

    def wait(self, seconds: float) -> bool:
        """Returns whether anything may have changed. The wait that starts to listen ends at once."""
        with suppress(redis.RedisError, OSError):
            if not self._listener.subscribed:
                self._listener.psubscribe(f"{settings.BROADCAST_PREFIX}*")
            message = self._listener.get_message(timeout=seconds)
            if message is None or message["type"] == "psubscribe":
                return False
        self.stop()
        return True

    def stop(self) -> None:
        self._listener.reset()


class Scheduler(beat.Scheduler):
    """Counts ticks in memory. The default one's file is corrupted by kill -9, and it stops if the clock is set back."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._ticks = self._busy_at = 0
        self._sent_at = Counter({SWEEP: -IDLE_SWEEP_TICKS})
        entries: dict[str, Any] = settings.CELERY_BEAT_SCHEDULE
        self._periods = [(name, each["task"], round(each["schedule"] / TICK_SECONDS)) for name, each in entries.items()]
        self._database: psycopg.Connection | None = None
        self._asker = ThreadPoolExecutor(1, "beat")
        self._asking: Future[list[str]] | None = None
        self._broadcasts = Broadcasts()
        super().__init__(*arguments, **options)

    def tick(self, *_: Any, **__: Any) -> float:
        began, before = time.monotonic(), self._ticks
        self._advance()
        names = {task: name for name, task, period in self._periods if self._ticks // period > before // period}
        with_work = self._with_work(list(names))
        # With work the ticks go on. Listening stops then, or a busy site's broadcasts would pile up unread.
        if with_work:
            self._busy_at = self._ticks
            self._broadcasts.stop()
        for task, name in names.items():
            longest_pause = IDLE_SWEEP_TICKS if task == SWEEP else IDLE_TASK_TICKS
            if task in with_work or self._ticks - self._sent_at[task] >= longest_pause:
                self._sent_at[task] = self._ticks
                self.apply_entry(self.schedule[name], producer=self.producer)
        return max(began + TICK_SECONDS - time.monotonic(), 0)

    def _advance(self) -> None:
        """An idle site skips to its next sweep. It waits less if a table changes, since every commit is broadcast."""
        if self._ticks - self._busy_at < TICKS_UNTIL_IDLE:
            self._ticks += 1
            return
        skipped = self._sent_at[SWEEP] + IDLE_SWEEP_TICKS - self._ticks
        self._ticks += skipped
        if self._broadcasts.wait(skipped * TICK_SECONDS):
            self._busy_at = self._ticks

    def _with_work(self, tasks: list[str]) -> list[str]:
        """All of them if the database does not answer at once, since a worker on another machine may still reach it."""
        if self._asking is None or self._asking.done():
            try:
                self._asking = self._asker.submit(self._ask, tasks)
            except RuntimeError:  # Under `serve` this is a thread of the worker, and Python has begun to exit.
                raise SystemExit from None  # Celery takes that as the order to stop.
            with suppress(psycopg.Error, TimeoutError):
                return self._asking.result(ANSWER_SECONDS)
        return tasks

    def _ask(self, tasks: list[str]) -> list[str]:
        if self._database is None or self._database.closed:
            self._database = registry.connect()
            self._database.prepare_threshold = 0  # Django turns prepared statements off.
        return tasks_with_work(self._database, tasks)
