"""A site with many hands: a few are played, and their rows are copied in SQL."""

import random
from dataclasses import dataclass
from unittest.mock import patch

from django.db import connection, transaction
from django.db.models import Model

from benchmarks.histories.night import play_night
from engine.table import Settings, commands
from tables.accounts.actions import players
from tables.histories.actions.counting import count_hands
from tables.home_games.actions.opening import open_home_game
from tables.home_games.actions.simulation import play_out
from tables.models import (
    ActionLog,
    Admission,
    Hand,
    PackedHand,
    Player,
    Result,
    Table,
    Tournament,
    UncountedHand,
    UncountedSeat,
)
from tables.models.hands import EVERYONE
from tables.play.log_packing import pack_batch
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.actions.simulation import simulate_tournament

NIGHT = 200  # Hands at each table.
OF_A_HAND = (PackedHand, ActionLog, Hand, Result, UncountedSeat, UncountedHand)

_FIRST_PLAYER = 10_000
_A_WEEK_MS = 7 * 24 * 3_600_000
_FIRST_ID = 1_000_000  # The copies' first id, which is above every id of the originals.
_TABLE = f"{_FIRST_ID} + copy"
_HAND = f"{_FIRST_ID} + copy * {NIGHT} + nth"
# Of each 500 tables the older half is public, so that an outsider's page lies behind 50,000 hands that are hidden.
_IS_PUBLIC = "mod(copy, 500) < 250"
_AUDIENCE = f"CASE WHEN {_IS_PUBLIC} THEN '{EVERYONE}' ELSE 't' || {_TABLE} || '.0' END"
_TIME = "dealt_at + copy * interval '6 hours'"  # So each table is a session.


@dataclass(frozen=True)
class Originals:
    night: Table  # The table that is copied, where six people play hold'em.
    regular: Player  # One of them, and so in every copy. Was a bot at the small table and in the tournament.
    newcomer: Player  # Played ten hands of razz, before all the rest.
    small_table: Table
    tournament: Tournament


def play_originals() -> Originals:
    newcomer = players.create_guest("Newcomer")
    small = open_home_game(newcomer, "Razz", Settings(games=("razz",), manual=True))
    perform(small.pk, commands.Sit(newcomer.person, 100_000))
    perform(small.pk, commands.AddBot(None, players.bots()))
    for _ in range(10):
        perform(small.pk, commands.Deal())
        play_out(small.pk, random.Random())
    tournament = simulate_tournament(("holdem",), 6, lambda _: None)
    with connection.cursor() as cursor:  # Ids are stored in each hand, so they are as long as a busy site's.
        cursor.execute(f"SELECT setval('tables_player_id_seq', {_FIRST_PLAYER})")
    regular = Player.objects.get(pk=players.bots()[0].id)
    regular.is_bot = False
    regular.save(update_fields=["is_bot"])
    night = play_night(regular, NIGHT)
    while UncountedHand.objects.exists():
        count_hands()
    with patch.object(clock, "now", return_value=clock.now() + _A_WEEK_MS):
        while pack_batch(wait=True):
            pass
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    return Originals(night, regular, newcomer, small, tournament)


def grow(originals: Originals, hands: int, *, logged: int | None = None) -> None:
    """With `logged`, only that many of the latest tables get a log, which is most of the work."""
    copies = range(Table.objects.filter(pk__gte=_FIRST_ID).count(), hands // NIGHT)
    night = originals.night.pk
    of_table = f"WHERE original.table_id = {night}"
    of_hand = f"JOIN tables_hand hand ON hand.id = original.hand_id WHERE hand.table_id = {night}"
    itself = f"JOIN tables_hand hand USING (id) {of_table}"
    placed = {"audience": _AUDIENCE, "serial": _HAND}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No check of each copied foreign key.
        _copy(Table, copies, f"WHERE id = {night}", id=_TABLE, key="left(md5(copy::text), 16)", is_public=_IS_PUBLIC)
        _copy(Admission, copies, of_table, f"NOT {_IS_PUBLIC}", table_id=_TABLE, audience=_AUDIENCE)
        _copy(Hand, copies, itself, id=_HAND, table_id=_TABLE, started_at=_TIME, ended_at=_TIME, **placed)
        _copy(Result, copies, of_hand, hand_id=_HAND, at=_TIME, **placed)
        for model in (ActionLog, PackedHand):
            _copy(model, copies[-logged:] if logged else copies, of_table, table_id=_TABLE)
        cursor.execute("SELECT setval('tables_hand_serial', max(serial)) FROM tables_hand")
        cursor.execute("UPDATE tables_packingcursor SET serial = currval('tables_hand_serial')")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def _copy(model: type[Model], copies: range, which: str, when: str = "true", **changed: str) -> None:
    """Copies rows one poker table at a time, in the order of real play. A row gets a new id unless one is given."""
    kept = {field.column: f'original."{field.column}"' for field in model._meta.concrete_fields if field.column != "id"}
    columns, table = kept | changed, model._meta.db_table
    of_its_hand = ", hand.number AS nth, hand.started_at AS dealt_at" if which.startswith("JOIN") else ""
    order = "ORDER BY nth" if of_its_hand else ""
    names = ", ".join(f'"{name}"' for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(f"""
            WITH original AS MATERIALIZED (SELECT original.* {of_its_hand} FROM {table} original {which} {order})
            INSERT INTO {table} ({names})
            SELECT copied.* FROM generate_series({copies.start}, {copies.stop - 1}) copy,
                LATERAL (SELECT {", ".join(columns.values())} FROM original WHERE {when} OFFSET 0) copied
        """)
