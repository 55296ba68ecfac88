"""The rows that outline each hand. They are written by hand, so that a deal and a result cost one round trip each."""

from datetime import datetime

from django.db import connection

from engine.events import Event
from tables import clock
from tables.models.hands import EVERYONE, SERIAL_LOCK_OFFSET, SERIALS
from tables.queries.updates import Stored, insiders

EVENTS = ("hand_start", "hand_end")

_BEGIN = f"""
    WITH hand AS (
        INSERT INTO tables_hand (
            table_id, tournament_id, number, game, "limit", big_blind, started_at, pot, rake, audience
        )
        SELECT t.id, e.id, %(number)s, %(game)s, %(limit)s, %(big_blind)s, %(at)s, 0, 0, CASE
            WHEN t.is_public OR e.is_public THEN '{EVERYONE}'
            WHEN e.id IS NOT NULL THEN 'e' || e.id
            ELSE 't' || t.id || '.' || cardinality(t.former_keys)
        END
        FROM tables_table t LEFT JOIN tables_tournament e ON e.id = t.tournament_id
        WHERE t.id = %(table)s
        RETURNING id, tournament_id, audience
    ), admitted AS (
        INSERT INTO tables_admission (player_id, audience, table_id)
        SELECT unnest(%(present)s::bigint[]), audience, %(table)s FROM hand
        WHERE audience <> '{EVERYONE}' AND tournament_id IS NULL
        ON CONFLICT DO NOTHING
    )
    INSERT INTO tables_participant (hand_id, audience, player_id, seat, starting_stack)
    SELECT id, audience, dealt.*
    FROM hand, unnest(%(players)s::bigint[], %(seats)s::smallint[], %(stacks)s::bigint[]) dealt
"""

# The lock comes before the serial, and is shared: it holds back no other table. See `hand_pages.horizon`.
_END = f"""
    SELECT pg_advisory_xact_lock_shared({SERIAL_LOCK_OFFSET} + coalesce(pg_sequence_last_value('{SERIALS}'), 0));
    WITH hand AS (
        UPDATE tables_hand SET ended_at = %(at)s, pot = %(pot)s, rake = %(rake)s, serial = nextval('{SERIALS}')
        WHERE table_id = %(table)s AND number = %(number)s
        RETURNING id, serial
    ), queued AS (
        INSERT INTO tables_uncountedhand SELECT id FROM hand
    )
    UPDATE tables_participant p SET finishing_stack = ended.stack, serial = hand.serial
    FROM hand, unnest(%(seats)s::smallint[], %(stacks)s::bigint[]) ended (seat, stack)
    WHERE p.hand_id = hand.id AND p.seat = ended.seat
"""


def record(table: Stored, events: list[Event], now: int) -> None:
    for event in events:
        if event["type"] == "hand_start":
            _begin(table, event, clock.as_datetime(now))
        elif event["type"] == "hand_end":
            _end(table, event, events, clock.as_datetime(now))


def _begin(table: Stored, start: Event, at: datetime) -> None:
    players = [int(dealt["player"]) for dealt in start["players"]]
    values = {
        "table": table.id,
        "number": start["hand"],
        "game": start["game"],
        "limit": start["limit"],
        "big_blind": start["big_blind"],
        "at": at,
        "present": sorted({*players, *insiders(table.state)}),
        "players": players,
        "seats": [dealt["seat"] for dealt in start["players"]],
        "stacks": [dealt["stack"] for dealt in start["players"]],
    }
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN, values)


def _end(table: Stored, end: Event, events: list[Event], at: datetime) -> None:
    rake = sum(event["amount"] for event in events if event["type"] == "rake")
    won = sum(event["amount"] for event in events if event["type"] == "award")
    values = {
        "table": table.id,
        "number": end["hand"],
        "at": at,
        "pot": won + rake,
        "rake": rake,
        "seats": [ended["seat"] for ended in end["stacks"]],
        "stacks": [ended["stack"] for ended in end["stacks"]],
    }
    with connection.cursor() as cursor:
        cursor.execute(_END, values)
