"""A table's state, and the forms in which it leaves the database."""

from contextlib import nullcontext, suppress
from typing import Any, Literal, NamedTuple, TypedDict

import orjson
from django.db import connection

from engine import codec
from engine import table as engine
from engine.errors import Malformed
from engine.events import NOBODY, Event, seen_by
from engine.fairness.proofs import with_proofs
from engine.table import rotation
from tables.models import Table

# A reader further behind than this has no use for the events that it missed.
MAX_CATCH_UP = 50
MAX_RECENT_ENTRIES = 400

_LOAD = """
    SELECT id, kind, tournament_id, key, version, xmin::text, is_halted, snapshot::text
    FROM tables_table WHERE id = ANY(%s::bigint[])
"""
_LOG = """
    SELECT version, events::text FROM tables_actionlog
    WHERE table_id = %(table)s AND version + 0 <= %(version)s AND hand_number >= coalesce(%(hand)s, (
        SELECT hand_number FROM tables_actionlog WHERE table_id = %(table)s AND version = %(since)s + 1
    )) AND (version > %(since)s OR events @> '[{"type": "sealed"}]' OR events @> '[{"type": "redealt"}]')
    ORDER BY version + 0  -- The sums keep it off the index by version, which would be read from the table's first day.
"""
_PULSES = "SELECT id, version, is_halted, due_at FROM tables_table WHERE id = ANY(%s::bigint[])"


class Stored(NamedTuple):
    id: int
    kind: str
    tournament: int | None
    key: str
    version: int
    stamp: str  # Changes with any write to the row, even one that goes round the write path.
    is_halted: bool
    state: engine.Table


class Update(TypedDict):
    """What every viewer may see of one version. It stays on the server: `frame` picks out one viewer's part.

    Its parts are JSON already, so that six frames, or a thousand, cost little more than one.
    """

    type: Literal["update"]
    since: int  # The events lead from this version.
    version: int
    key: str
    insiders: list[int]
    is_halted: bool
    events: list[Event]  # Each has only its `audience` and its `json`.
    public: bytes
    own: dict[str, bytes]


class Pulse(NamedTuple):
    version: int
    is_halted: bool
    due_at: int | None


def load(table_id: int) -> Stored:
    if stored := load_all([table_id]).get(table_id):
        return stored
    raise Table.DoesNotExist


def load_all(table_ids: list[int], *, skip_damaged: bool = False) -> dict[int, Stored]:
    """By hand, like the statement that writes them."""
    if not table_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [table_ids])
        rows = cursor.fetchall()
    loaded = {}
    for *columns, snapshot in rows:
        with suppress(Malformed) if skip_damaged else nullcontext():
            loaded[columns[0]] = Stored._make((*columns, codec.load(engine.Table, orjson.loads(snapshot))))
    return loaded


def update_of(stored: Stored, events: list[Event], since: int | None = None) -> Update:
    """`events` have been through `with_proofs`, which drops what is for nobody."""
    state = stored.state
    people = [seat.player for _, seat in state.occupied() if not seat.bot]
    return {
        "type": "update",
        "since": stored.version if since is None else since,
        "version": stored.version,
        "key": stored.key,
        "insiders": insiders(state),
        "is_halted": stored.is_halted,
        "events": packed(events),
        "public": orjson.dumps(engine.public_view(state) | {"halted": stored.is_halted}),
        "own": {player: orjson.dumps(engine.own_view(state, player)) for player in people},
    }


def packed(events: list[Event]) -> list[Event]:
    return [{"audience": event["audience"], "json": orjson.dumps(event)} for event in events]


def events_for(viewer: str | None, events: list[Event]) -> bytes:
    """From packed ones."""
    return b"[%b]" % b",".join([event["json"] for event in seen_by(viewer, events)])


def frame(update: Update, viewer: str | None) -> bytes:
    """The members of a JSON object, without its braces."""
    me = update["own"].get(viewer or NOBODY, b"null")
    parts = (update["since"], update["version"], events_for(viewer, update["events"]), update["public"][:-1], me)
    return b'"since":%d,"version":%d,"events":%b,"view":%b,"me":%b}' % parts


def catch_up(table_id: int, since: int) -> Update:
    stored = load(table_id)
    if not 0 < stored.version - since <= MAX_CATCH_UP:
        return update_of(stored, [])
    return update_of(stored, _told(stored, None, since), since)


def recent_events(stored: Stored) -> list[Event]:
    """Of the hand on the table and the one before it. Show them only through `seen_by`."""
    return _told(stored, stored.state.hand_number - 1, stored.version - MAX_RECENT_ENTRIES)


def pulses(table_ids: list[int]) -> dict[int, Pulse]:
    with connection.cursor() as cursor:
        cursor.execute(_PULSES, ["{" + ",".join(map(str, table_ids)) + "}"])
        return {pk: Pulse(*pulse) for pk, *pulse in cursor.fetchall()}


def insiders(state: engine.Table) -> list[int]:
    """Those who are told of a new link. A player who is being removed is not."""
    seated = [seat.player for seat in state.seats if seat and not seat.bot and not seat.removed]
    return sorted(map(int, {*seated, *state.hosts, *[waiter.player for waiter in state.waiting]}))


def summary(state: engine.Table) -> dict[str, Any]:
    settings = state.settings
    is_bot = [seat.bot for _, seat in state.occupied()]
    return {
        "title": rotation.title(state.game),
        "games": settings.games,
        "dealers_choice": settings.dealers_choice,
        "small_blind": settings.small_blind,
        "big_blind": settings.big_blind,
        "decimals": settings.decimals,
        "seats": settings.seats,
        "people": is_bot.count(False),
        "bots": is_bot.count(True),
        "waiting": len(state.waiting),
        "hands": state.hand_number,
        "paused": state.paused,
    }


def _told(stored: Stored, first_hand: int | None, since: int) -> list[Event]:
    """The events after a version. Their proofs need some earlier ones of the same hand."""
    with connection.cursor() as cursor:
        cursor.execute(_LOG, {"table": stored.id, "hand": first_hand, "since": since, "version": stored.version})
        logs = [(version, orjson.loads(events)) for version, events in cursor.fetchall()]
    known = sum(len(events) for version, events in logs if version <= since)
    return with_proofs([event for _, events in logs for event in events], skip=known)
