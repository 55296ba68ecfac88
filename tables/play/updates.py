"""The update that a commit broadcasts to the web processes, and how a process that missed one rebuilds it
from the log.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Literal, TypedDict

import orjson

from engine import table as engine
from engine.events import Event
from engine.fairness.proofs import with_proofs
from engine.table.view import view_without_play
from tables.access.tables import insiders, watchers
from tables.play import log
from tables.play.snapshots import StoredTable, load

# A client that is more versions behind than this gets the current view without the events that it missed.
MAX_CATCH_UP = 50
MAX_RECENT_ENTRIES = 400


class Packed(TypedDict):
    """An event as JSON text, with its audience beside it for `seen_by`."""

    audience: str | None
    json: bytes


class Update(TypedDict):
    """Everything that any viewer may see of one version. It stays on the server, where `frame` picks out one viewer's
    part.

    Its parts are already JSON, so that a thousand frames cost little more than one.
    """

    type: Literal["update"]
    since: int  # The events lead from this version.
    version: int
    hand: int
    key: str
    insiders: list[int]
    shut_out: Sequence[str]
    watchers: list[int] | None
    is_halted: bool
    events: list[Packed]
    public: bytes
    without_play: bytes  # For those who are not among `watchers`. It is empty if anyone may watch.
    own: dict[str, bytes]


def update_of(stored: StoredTable, events: list[Event], since: int | None = None) -> Update:
    """`events` must have been through `with_proofs`, which drops the events that no viewer may see."""
    state = stored.state
    people = [seat.player for _, seat in state.occupied() if not seat.bot]
    watching = watchers(state)
    return {
        "type": "update",
        "since": stored.version if since is None else since,
        "version": stored.version,
        "hand": state.hand_number,
        "key": stored.key,
        "insiders": insiders(state),
        "shut_out": state.shut_out,
        "watchers": watching,
        "is_halted": stored.is_halted,
        "events": packed(events),
        "public": orjson.dumps({**engine.public_view(state), "halted": stored.is_halted}),
        "without_play": b""
        if watching is None
        else orjson.dumps({**view_without_play(state), "halted": stored.is_halted, "hidden": True}),
        "own": {player: _json(engine.own_view(state, player)) for player in people},
    }


def packed(events: list[Event]) -> list[Packed]:
    return [{"audience": event["audience"], "json": _json(event)} for event in events]


def packed_in_runs(events: list[Event]) -> list[Packed]:
    """Like `packed`, but neighbours with the same audience share one text, with commas between them."""
    runs = groupby(events, itemgetter("audience"))
    return [{"audience": audience, "json": orjson.dumps(list(run))[1:-1]} for audience, run in runs]


def _json(value: object) -> bytes:
    """Copies the text, because orjson leaves 4 KB of room behind it, and a process keeps each table's last update."""
    return bytes(memoryview(orjson.dumps(value)))


def catch_up(table_id: int, since: int) -> Update:
    stored = load(table_id)
    if not 0 < stored.version - since <= MAX_CATCH_UP:
        return update_of(stored, [])
    return update_of(stored, _proved(*log.since(table_id, since, stored.version)), since)


def recent_events(tables: Sequence[StoredTable]) -> list[list[Event]]:
    """The events of each table's current hand and the one before it. Show them only through `seen_by`."""
    return [_proved(*events) for events in log.of_last_hands(tables, MAX_RECENT_ENTRIES)]


def _proved(earlier: list[Event], events: list[Event]) -> list[Event]:
    """Building the events' proofs needs some earlier events of the same hand."""
    return with_proofs(earlier + events, skip=len(earlier))
