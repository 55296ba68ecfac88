"""Telling one process's pages that their topics have changed, slowly enough that their fetches never pile up."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DatabaseError

from tables.live.database import DatabaseThreads
from tables.live.outbox import Outbox
from tables.live.subscription import Subscription
from tables.shared.topics import GROUP, Reading, Topic

CHANGED = b'{"type":"changed"}'

log = logging.getLogger(__name__)
for_topics = DatabaseThreads("topics", 2)  # Topics have their own threads, so that pages never delay play.


class Feed:
    """One topic, and the pages that follow it."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.pages: set[Outbox] = set()
        self.has_read = asyncio.Event()
        self._reading = Reading(None, ())
        self._was_named = asyncio.Event()
        self._untold: dict[Outbox, None] = {}  # A queue that holds each page at most once.
        self._has_untold = asyncio.Event()
        self._tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self._tell())]

    def hear(self, subjects: set[str]) -> None:
        if not subjects.isdisjoint(self._reading.subjects):
            self._was_named.set()

    def queue(self, pages: Collection[Outbox]) -> None:
        self._untold |= dict.fromkeys(pages)
        self._has_untold.set()

    def remove(self, page: Outbox) -> None:
        self.pages.discard(page)
        self._untold.pop(page, None)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _watch(self) -> None:
        """A broadcast counts even if the reading is the same, since a page may have fetched a state in between."""
        await self._read()
        self.has_read.set()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.topic.check_seconds):
                    await self._was_named.wait()
            was_named, before = self._was_named.is_set(), self._reading.facts
            self._was_named.clear()
            await self._read()
            if was_named or self._reading.facts != before:
                self.queue(self.pages)
                await asyncio.sleep(self.topic.gap_seconds)

    async def _read(self) -> None:
        """A failure, such as losing the database, counts as a change, so that the pages find out and say so."""
        try:
            self._reading = await for_topics(self.topic.read)
        except Exception as failure:
            if not isinstance(failure, DatabaseError):
                log.exception("A topic could not be read.")
            self._reading = self._reading._replace(facts=None)

    async def _tell(self) -> None:
        while await self._has_untold.wait():
            while self._untold:
                page = next(iter(self._untold))
                del self._untold[page]
                page.post(CHANGED)
                await asyncio.sleep(1 / self.topic.pages_a_second)
            self._has_untold.clear()


class Feeds:
    """A process subscribes once, for as long as any page follows any topic."""

    def __init__(self) -> None:
        self.by_name: dict[str, Feed] = {}

    async def follow(self, topics: list[Topic], page: Outbox) -> None:
        """Subscribes a page. It is told of a change at once, in case it missed one while it was loading or
        disconnected.
        """
        if not self.by_name:
            self._subscription = Subscription()
            self._subscription.add(GROUP, self._hear)
        for topic in topics:
            if topic.name not in self.by_name:
                self.by_name[topic.name] = Feed(topic)
            self.by_name[topic.name].pages.add(page)
        await self._subscription.confirmed(GROUP)  # If Redis is down, the regular readings find the changes instead.
        for topic in topics:
            await self.by_name[topic.name].has_read.wait()
        self.by_name[topics[0].name].queue([page])

    def leave(self, topics: list[Topic], page: Outbox) -> None:
        for topic in topics:
            feed = self.by_name[topic.name]
            feed.remove(page)
            if not feed.pages:
                self.by_name.pop(topic.name).stop()
        if topics and not self.by_name:
            self._subscription.close()

    def _hear(self, message: dict[str, Any]) -> None:
        subjects = set(message["subjects"])
        for feed in self.by_name.values():
            feed.hear(subjects)


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, Feeds] = WeakKeyDictionary()


def feeds() -> Feeds:
    return _by_loop.setdefault(asyncio.get_running_loop(), Feeds())
