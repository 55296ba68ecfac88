"""What a new socket is sent first: the table as it is, its recent events, and its chat, avatars and voice call."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import Malformed
from engine.events import Event
from tables.live.database import Batches
from tables.play import snapshots, updates, voice_calls
from tables.play.chat import recent_chat
from tables.play.snapshots import StoredTable
from tables.play.updates import Packed, Update
from tables.shared import clock
from tables.shared.avatars import avatars_of
from tables.shared.protocol import AvatarView, ChatLine

# Extras have no version, so a chat line whose broadcast was lost would otherwise never get into them.
EXTRAS_MS = 10_000
# Events that are kept hold names as they were. At a table that has stopped, a deleted player's would stay for ever.
QUIET_MS = 120_000
MOST_EVENTS_A_HAND = 1_000


class Extras(NamedTuple):
    chat: list[ChatLine]
    avatars: dict[str, AvatarView]
    has_voice_call: bool


class Greeting(NamedTuple):
    present: Update
    hands: list[list[Packed]]  # The events of the hand before, and of this one. Filter them for each viewer.
    extras: Extras


class Greeter:
    """Makes one table's greetings. It keeps the events that pass, so that players who reconnect need no reading of the
    log and no new proofs. Sockets that connect together share one reading of whatever is not kept.
    """

    def __init__(
        self, table_id: int, greetings: Batches[int, Greeting | Malformed], extras: Batches[StoredTable, Extras]
    ) -> None:
        self._table_id, self._greeting_batches, self._extras_batches = table_id, greetings, extras
        self._present: Update | None = None
        self._hands: list[list[Packed]] = []
        self._reading: asyncio.Task[Greeting] | None = None
        self._extras: asyncio.Task[Extras] | None = None
        self._followed_at = self._extras_read_at = 0

    async def greeting(self, version: int) -> Greeting:
        """It is of this version, or a later one."""
        if (present := self._kept(version)) is not None:
            if self._extras is None or _has_failed(self._extras) or clock.now() > self._extras_read_at + EXTRAS_MS:
                self._extras = asyncio.create_task(self._extras_batches.add(present.stored))
                self._extras_read_at = clock.now()
            extras = await asyncio.shield(self._extras)
            if (present := self._kept(version)) is not None:
                return Greeting(present.without_events(), [hand.copy() for hand in self._hands], extras)
        while True:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._read())
                return await asyncio.shield(self._reading)
            if (greeting := await asyncio.shield(self._reading)).present.version >= version:
                return greeting

    def follow(self, update: Update) -> None:
        was, self._present, self._reading, self._followed_at = self._present, update, None, clock.now()
        if was is None or was.own.keys() != update.own.keys():
            self._hands, self._extras = [], None
        elif update.since != was.version:
            self._hands = []
        elif update.stored.state.hand_number != was.stored.state.hand_number:
            self._hands = [*self._hands[-1:], update.events.copy()] if update.version == was.version + 1 else []
        elif self._hands and len(self._hands[-1]) < MOST_EVENTS_A_HAND:
            self._hands[-1] += update.events
        else:
            self._hands = []

    def forget_extras(self) -> None:
        self._extras = self._reading = None

    def _kept(self, version: int) -> Update | None:
        is_whole = len(self._hands) == 2 and clock.now() < self._followed_at + QUIET_MS
        return self._present if is_whole and self._present and self._present.version >= version else None

    async def _read(self) -> Greeting:
        greeting = await self._greeting_batches.add(self._table_id)
        if isinstance(greeting, Malformed):
            raise greeting
        if self._present is None or self._present.version == greeting.present.version:
            self._present, self._followed_at = greeting.present, clock.now()
            self._hands = [hand.copy() for hand in greeting.hands]
        return greeting


def _has_failed(task: asyncio.Task[Extras]) -> bool:
    return task.done() and task.exception() is not None


def read_greetings(table_ids: list[int]) -> Sequence[Greeting | Malformed]:
    """A damaged table keeps only its own sockets out."""
    try:
        return _greetings(table_ids)
    except Malformed as damage:
        return [damage] if len(table_ids) == 1 else [read_greetings([table_id])[0] for table_id in table_ids]


def _greetings(table_ids: list[int]) -> list[Greeting]:
    tables = list(snapshots.load_all(table_ids).values())
    greetings = {
        stored.id: Greeting(updates.update_of(stored, []), _by_hand(events), extras)
        for stored, events, extras in zip(tables, updates.recent_events(tables), read_extras(tables), strict=True)
    }
    return [greetings[table_id] for table_id in table_ids]


def _by_hand(events: list[Event]) -> list[list[Packed]]:
    start = max((place for place, event in enumerate(events) if event["type"] == "hand_start"), default=0)
    return [updates.packed_in_runs(events[:start]), updates.packed_in_runs(events[start:])]


def read_extras(tables: list[StoredTable]) -> list[Extras]:
    seated = [[seat.player for _, seat in stored.state.occupied() if not seat.bot] for stored in tables]
    avatars = avatars_of([player for people in seated for player in people])
    chat, with_calls = recent_chat([stored.id for stored in tables]), voice_calls.pinned_at(tables)
    return [
        Extras(
            chat.get(stored.id, []),
            {each: avatars[each] for each in people if each in avatars},
            stored.id in with_calls,
        )
        for stored, people in zip(tables, seated, strict=True)
    ]
