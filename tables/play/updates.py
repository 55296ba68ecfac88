"""The update that a commit broadcasts to the web processes, and how a process that missed one rebuilds it
from the log.
"""

from collections.abc import Sequence
from copy import copy
from itertools import groupby
from operator import itemgetter
from typing import Any, TypedDict, cast

import orjson
from django.utils.functional import cached_property

from engine import table as engine
from engine.events import Event
from engine.fairness.proofs import with_proofs
from engine.table.view import moved_seats, public_view_after_move, view_without_play
from engine.table.view_types import OwnView, PublicView
from tables.access.tables import watchers
from tables.play import log
from tables.play.snapshots import StoredTable, load, snapshot_of, state_of

# A client that is more versions behind than this gets the current view without the events that it missed.
MAX_CATCH_UP = 50
MAX_RECENT_ENTRIES = 400


class Packed(TypedDict):
    """An event as JSON text, with its audience beside it for `seen_by`."""

    audience: str | None
    json: bytes


class Update:
    """One version of a table, and the events that lead there from the version `since`. It holds every card, so it
    stays on the server, where `frame` picks out one viewer's part. Each view is made once, when it is first needed.
    """

    def __init__(self, stored: StoredTable, events: list[Packed], since: int) -> None:
        self.stored, self.events, self.since = stored, events, since
        self.version, self.is_halted, self.key = stored.version, stored.is_halted, stored.key
        self.shut_out, self.watchers = stored.state.shut_out, watchers(stored.state)

    @cached_property
    def public(self) -> PublicView:
        return cast(PublicView, {**engine.public_view(self.stored.state), "halted": self.is_halted})

    @cached_property
    def own(self) -> dict[str, OwnView | None]:
        """By player, for each person who has a seat."""
        state = self.stored.state
        return {seat.player: engine.own_view(state, seat.player) for seat in state.seats if seat and not seat.bot}

    @cached_property
    def public_json(self) -> bytes:
        return _json(self.public)

    @cached_property
    def json_without_play(self) -> bytes:
        """The view for those who are not among `watchers`."""
        return _json({**view_without_play(self.stored.state), "halted": self.is_halted, "hidden": True})

    def reuse_views(self, before: "Update") -> None:
        """Most updates are one move, which leaves most of every view as it was."""
        state = self.stored.state
        if self.is_halted == before.is_halted and (moved := moved_seats(before.stored.state, state)):
            self.public, self.own = public_view_after_move(before.public, state, moved), before.own.copy()
            for seat in map(state.seat, moved):
                if not seat.bot:
                    self.own[seat.player] = engine.own_view(state, seat.player)

    def without_events(self) -> "Update":
        bare = copy(self)
        bare.events, bare.since = [], self.version
        return bare

    def as_broadcast(self, snapshot: bytes = b"") -> dict[str, Any]:
        """It holds the snapshot, so a process that hears it can take the table's next action without a read."""
        table = self.stored._asdict() | {"state": snapshot or snapshot_of(self.stored.state)}
        return {"type": "update", "table": table, "events": self.events, "since": self.since}


def update_of(stored: StoredTable, events: list[Event], since: int | None = None) -> Update:
    """`events` must have been through `with_proofs`, which drops the events that no viewer may see."""
    return Update(stored, packed(events), stored.version if since is None else since)


def from_broadcast(message: dict[str, Any]) -> Update:
    table = message["table"]
    return Update(StoredTable(**table | {"state": state_of(table["state"])}), message["events"], message["since"])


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
