"""Streaming many hands as one file."""

import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TypeVar

from asgiref.sync import sync_to_async

from engine.history.export import FORMATS, Format, Inexpressible
from engine.history.played import PlayedHand
from tables.histories.queries.filters import Filters
from tables.histories.queries.hand_pages import Selection
from tables.histories.queries.hands import filled_in
from tables.models import Player
from tables.shared.transactions import return_connection

T = TypeVar("T")

BATCH = 200
# This process also serves the tables. The lock limits all exports together to one thread and one database connection.
_writing = threading.Lock()


async def stream(selection: Selection, viewer: Player, format: Format) -> AsyncIterator[bytes]:
    """This generator is asynchronous, because under ASGI Django reads an ordinary one to its end before it sends
    anything.
    """
    after: int | None = 0
    while after is not None:
        text, after = await one_at_a_time(partial(_batch, selection, viewer, format, after))
        yield text


def stream_own_hands(player: Player) -> AsyncIterator[bytes]:
    return stream(Selection(player, Filters(players=(player.pk,))), player, FORMATS["ndjson"])


async def one_at_a_time(write: Callable[[], T]) -> T:
    """Writes one part of a download."""

    def alone() -> T:
        with _writing:
            try:
                return write()
            finally:
                return_connection()

    return await sync_to_async(alone)()


def _batch(selection: Selection, viewer: Player, format: Format, after: int) -> tuple[bytes, int | None]:
    """Returns one batch of the file, and the serial to continue from if there may be more."""
    hands = selection.after(after, BATCH)
    text = "".join([_entry(hand, format) for hand in filled_in(hands, viewer)])
    return text.encode(), hands[-1].serial if len(hands) == BATCH else None


def _entry(hand: PlayedHand, format: Format) -> str:
    try:
        return format.entry(hand)
    except Inexpressible as refusal:
        return format.notice(hand.id, refusal.reason)
