"""Celery beat's scheduler, which sends a periodic task only when it has work."""

import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psycopg
from celery import beat
from django.conf import settings

from pokersite.celery import SWEEP
from pokersite.server import registry
from tables.waiting_work import tasks_with_work

TICK_SECONDS = 0.25
ANSWER_SECONDS = 0.02
# A task is sent this often even without work. A sweep is what shows that the timers are alive.
IDLE_SWEEP_SECONDS, IDLE_TASK_SECONDS = 2, 60


class Scheduler(beat.Scheduler):
    """Counts ticks in memory. The default one's file is corrupted by kill -9, and it stops if the clock is set back."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._ticks = 0
        self._sent_at = Counter({SWEEP: -_in_ticks(IDLE_SWEEP_SECONDS)})
        entries: dict[str, Any] = settings.CELERY_BEAT_SCHEDULE
        self._periods = [(name, entry["task"], _in_ticks(entry["schedule"])) for name, entry in entries.items()]
        self._database: psycopg.Connection | None = None
        self._asker = ThreadPoolExecutor(1, "beat")
        self._asking: Future[list[str]] | None = None
        super().__init__(*arguments, **options)

    def tick(self, *_: Any, **__: Any) -> float:
        began = time.monotonic()
        self._ticks += 1
        names = {task: name for name, task, period in self._periods if self._ticks % period == 0}
        with_work = self._with_work(list(names))
        for task, name in names.items():
            longest_pause = _in_ticks(IDLE_SWEEP_SECONDS if task == SWEEP else IDLE_TASK_SECONDS)
            if task in with_work or self._ticks - self._sent_at[task] >= longest_pause:
                self._sent_at[task] = self._ticks
                self.apply_entry(self.schedule[name], producer=self.producer)
        return max(began + TICK_SECONDS - time.monotonic(), 0)

    def _with_work(self, tasks: list[str]) -> list[str]:
        """All of them if the database does not answer at once, since a worker on another machine may still reach it."""
        if self._asking is None or self._asking.done():
            self._asking = self._asker.submit(self._ask, tasks)
            with suppress(psycopg.Error, TimeoutError):
                return self._asking.result(ANSWER_SECONDS)
        return tasks

    def _ask(self, tasks: list[str]) -> list[str]:
        if self._database is None or self._database.closed:
            self._database = registry.connect()
            self._database.prepare_threshold = 0  # Django turns prepared statements off.
        return tasks_with_work(self._database, tasks)


def _in_ticks(seconds: float) -> int:
    return max(round(seconds / TICK_SECONDS), 1)
