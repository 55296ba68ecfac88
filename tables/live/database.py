"""Database work from the event loop."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar, TypeVarTuple

from django.db import connection

Arguments = TypeVarTuple("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 100


class DatabaseThreads:
    """A pool of threads for one kind of database work, so that a locked row or a burst of connections does not delay
    other kinds.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)

    async def __call__(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def run() -> Result:
            try:
                return work(*arguments)
            finally:
                connection.close()  # This returns the connection to the pool.

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


in_database = DatabaseThreads("database", 6)


class Batches(Generic[Item, Result]):
    """Runs database work in batches. Items that arrive while one batch is running go in the next, so each item costs
    less as the site gets busier. Given a batch's size, `gap` says how soon after its start the next may start.
    """

    def __init__(self, work: Callable[[list[Item]], Sequence[Result]], gap: Callable[[int], float]) -> None:
        self._work, self._gap = work, gap
        self._thread = ThreadPoolExecutor(1, "batch")
        self._next_at = 0.0
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._running: asyncio.Task[None] | None = None

    async def add(self, item: Item) -> Result:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        self._running = self._running or asyncio.create_task(self._run())
        return await answer

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            wait = self._next_at - time.monotonic()
            if wait > 0 and len(self._waiting) < MAX_BATCH:
                await asyncio.sleep(wait)
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            self._next_at = time.monotonic() + self._gap(len(batch))
            try:
                results = await loop.run_in_executor(self._thread, self._run_batch, [item for item, _ in batch])
            except Exception as failure:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(failure)
            else:
                for (_, answer), result in zip(batch, results, strict=True):
                    if not answer.cancelled():
                        answer.set_result(result)
        self._running = None

    def _run_batch(self, items: list[Item]) -> Sequence[Result]:
        """The thread keeps its connection while batches follow each other, since that one has their plans."""
        try:
            return self._work(items)
        finally:
            if connection.errors_occurred or not self._waiting:
                connection.close()
