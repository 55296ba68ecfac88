"""The rows that summarise each hand. They are written in SQL, so that any number of deals costs one round trip."""

from collections.abc import Iterable
from typing import Any

import orjson

from engine.events import Event, HandEndEvent, HandStartEvent
from tables.access.hands import restriction
from tables.access.tables import insiders, watchers
from tables.models.hands import EVERYONE, SERIAL_LOCK_OFFSET, SERIALS
from tables.play.snapshots import StoredTable
from tables.shared import clock
from tables.shared.prepared import execute_prepared

EVENTS = ("hand_start", "hand_end")

_BEGIN = f"""
    WITH dealt AS (
        SELECT * FROM jsonb_to_recordset(%s::jsonb) dealt (
            table_id bigint, number int, game text, "limit" text, big_blind bigint, at timestamptz,
            restriction text, no_spectators bool, present bigint[], players bigint[], seats smallint[], stacks bigint[]
        )
    ), hand AS (
        INSERT INTO tables_hand (
            table_id, tournament_id, number, game, "limit", big_blind, started_at, pot, rake, audience
        )
        SELECT table_id, place.tournament_id, number, game, "limit", big_blind, at, 0, 0, place.audience
        FROM dealt, LATERAL (
            SELECT e.id AS tournament_id, CASE
                WHEN (t.is_public OR e.is_public) AND NOT dealt.no_spectators THEN '{EVERYONE}'
                WHEN e.id IS NOT NULL THEN 'e' || e.id || coalesce('.' || nullif(coalesce((
                    -- The removals so far, or those before that of a player who had been sealed into this hand.
                    SELECT min(place) - 1 FROM unnest(e.removals) WITH ORDINALITY removal (player, place)
                    WHERE player = ANY(dealt.players) AND player = ANY(e.shut_out)
                ), cardinality(e.removals)), 0), '')
                ELSE 't' || t.id || '.' || cardinality(t.former_keys) || dealt.restriction
            END AS audience
            FROM tables_table t LEFT JOIN tables_tournament e ON e.id = t.tournament_id
            WHERE t.id = dealt.table_id LIMIT 1
        ) place
        RETURNING id, table_id, tournament_id, audience
    ), admitted AS (
        INSERT INTO tables_admission (player_id, audience, table_id)
        SELECT unnest(present), audience, table_id FROM hand JOIN dealt USING (table_id)
        WHERE audience <> '{EVERYONE}' AND tournament_id IS NULL
        ON CONFLICT DO NOTHING
    )
    INSERT INTO tables_uncountedseat (hand_id, audience, player_id, seat, starting_stack)
    SELECT id, audience, seated.* FROM hand JOIN dealt USING (table_id), unnest(players, seats, stacks) seated
"""

# This lock is taken before any serial, and is shared, so it blocks no other table. See `hand_pages.horizon`.
HOLD_SERIALS = (
    f"SELECT pg_advisory_xact_lock_shared({SERIAL_LOCK_OFFSET} + coalesce(pg_sequence_last_value('{SERIALS}'), 0))"
)
# Postgres assumes that a JSON list has a hundred rows and would scan a small table, so each LIMIT forces it to use the
# index.
_END = f"""
    WITH held AS MATERIALIZED ({HOLD_SERIALS}), ended AS MATERIALIZED (
        SELECT (SELECT id FROM tables_hand h WHERE (h.table_id, h.number) = (e.table_id, e.number) LIMIT 1) AS id, e.*
        FROM held, jsonb_to_recordset(%s::jsonb) e (
            table_id bigint, number int, at timestamptz, pot bigint, rake bigint, seats smallint[], stacks bigint[]
        )
    ), hand AS (
        UPDATE tables_hand h SET ended_at = at, pot = ended.pot, rake = ended.rake, serial = nextval('{SERIALS}')
        FROM ended WHERE h.id = ANY(ARRAY(SELECT id FROM ended)) AND h.id = ended.id
        RETURNING h.id, serial, seats, stacks
    ), queued AS (
        INSERT INTO tables_uncountedhand SELECT id FROM hand
    )
    UPDATE tables_uncountedseat p SET finishing_stack = stacks[array_position(seats, p.seat)], serial = hand.serial
    FROM hand WHERE p.hand_id = ANY(ARRAY(SELECT id FROM ended)) AND p.hand_id = hand.id
"""


def record(commits: Iterable[tuple[StoredTable, list[Event], int]]) -> None:
    """Each commit starts at most one hand and ends at most one. If it does both, they are the same hand."""
    begun, ended = [], []
    for table, events, now in commits:
        place = {"table_id": table.id, "at": clock.as_datetime(now)}
        for event in events:
            if event["type"] == "hand_start":
                begun.append(place | _beginning(table, event))
            elif event["type"] == "hand_end":
                ended.append(place | _ending(event, events))
    for statement, rows in ((_BEGIN, begun), (_END, ended)):
        if rows:
            execute_prepared(statement, [orjson.dumps(rows).decode()])


def _beginning(table: StoredTable, start: HandStartEvent) -> dict[str, Any]:
    players = [int(dealt["player"]) for dealt in start["players"]]
    watching = watchers(table.state)
    return {
        "number": start["hand"],
        "game": start["game"],
        "limit": start["limit"],
        "big_blind": start["big_blind"],
        "restriction": restriction(table.state, players),
        "no_spectators": watching is not None,
        "present": sorted({*players, *(insiders(table.state) if watching is None else watching)}),
        "players": players,
        "seats": [dealt["seat"] for dealt in start["players"]],
        "stacks": [dealt["stack"] for dealt in start["players"]],
    }


def _ending(end: HandEndEvent, events: list[Event]) -> dict[str, Any]:
    rake = sum(event["amount"] for event in events if event["type"] == "rake")
    won = sum(event["amount"] for event in events if event["type"] == "award")
    return {
        "number": end["hand"],
        "pot": won + rake,
        "rake": rake,
        "seats": [ended["seat"] for ended in end["stacks"]],
        "stacks": [ended["stack"] for ended in end["stacks"]],
    }
