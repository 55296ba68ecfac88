"""A counted seat was two rows, and becomes one. The log gets a table for packed hands, which the worker fills later.

It all happens in one transaction, so an interrupted upgrade changes nothing.
"""

import json

from django.conf import settings
from django.db import migrations, models

from tables.models.narrow_columns import CodedField, NarrowPlayerKey
from tables.models.statistics import CODED_GAMES, CODED_KINDS, CODED_POSITIONS, CODED_STARTING_HANDS


def code(column: str, words: list[str]) -> str:
    return f"array_position('{{{','.join(map(json.dumps, words))}}}'::text[], {column}::text) - 1"


SET_ASIDE = """
    DROP INDEX hands_of_player, results_by_time, results_to_recount;
    ALTER TABLE tables_result DROP CONSTRAINT tables_result_pkey;
    ALTER TABLE tables_result RENAME TO old_results;
    ALTER TABLE tables_participant RENAME TO old_seats;
"""
MOVE_ROWS = f"""
    INSERT INTO tables_result (
        player_id, hand_id, serial, at, big_blind, pot, starting_stack, net, luck, bits,
        bets, calls, street, seat, decimals, all_in, audience, kind, game, position, starting_hand
    )
    SELECT player_id, hand_id, seat.serial, at, big_blind, pot, starting_stack, finishing_stack - starting_stack, luck,
        vpip + (vpip_chances::int << 1) + (pfr::int << 2) + (pfr_chances::int << 3)
            + (three_bet::int << 4) + (three_bet_chances::int << 5)
            + (fold_to_three_bet::int << 6) + (fold_to_three_bet_chances::int << 7)
            + (steal::int << 8) + (steal_chances::int << 9)
            + (fold_to_steal::int << 10) + (fold_to_steal_chances::int << 11)
            + (c_bet::int << 12) + (c_bet_chances::int << 13)
            + (fold_to_c_bet::int << 14) + (fold_to_c_bet_chances::int << 15)
            + (turn_c_bet::int << 16) + (turn_c_bet_chances::int << 17)
            + (fold_to_turn_c_bet::int << 18) + (fold_to_turn_c_bet_chances::int << 19)
            + (folds::int << 20) + (saw_flop::int << 21) + (showdown::int << 22) + (won_showdown::int << 23)
            + (check_raise::int << 24) + (check_raise_chances::int << 27),
        bets, calls, street, seat, decimals, all_in, seat.audience,
        {code("kind", CODED_KINDS)}, {code("game", CODED_GAMES)},
        {code("position", CODED_POSITIONS)}, {code("starting_hand", CODED_STARTING_HANDS)}
    FROM old_seats seat JOIN old_results USING (player_id, hand_id)
    WHERE seat.serial IS NOT NULL AND finishing_stack IS NOT NULL
    ORDER BY seat.serial, seat;

    INSERT INTO tables_uncountedseat (hand_id, player_id, seat, starting_stack, finishing_stack, audience, serial)
    SELECT hand_id, player_id, seat, starting_stack, finishing_stack, audience, serial FROM old_seats seat
    WHERE serial IS NULL OR finishing_stack IS NULL
    UNION ALL
    SELECT hand_id, player_id, seat, starting_stack, finishing_stack, audience, serial FROM old_seats seat
    WHERE serial IS NOT NULL AND finishing_stack IS NOT NULL
        AND NOT EXISTS (SELECT FROM old_results WHERE (player_id, hand_id) = (seat.player_id, seat.hand_id));

    DROP TABLE old_results, old_seats;

    CREATE VIEW tables_participant AS
    SELECT hand_id, player_id, seat, starting_stack, finishing_stack, audience, serial FROM tables_uncountedseat
    UNION ALL
    SELECT hand_id, player_id, seat, starting_stack, starting_stack + net, audience, serial FROM tables_result;

    ANALYZE tables_result, tables_uncountedseat;
"""


def key(*fields: str) -> models.CompositePrimaryKey:
    return models.CompositePrimaryKey(*fields, blank=True, editable=False, primary_key=True, serialize=False)


def link(to: str, *, db_index: bool = False) -> models.ForeignKey:
    return models.ForeignKey(to, models.PROTECT, related_name="+", db_index=db_index)


def player() -> NarrowPlayerKey:
    return NarrowPlayerKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)


def seat_fields() -> list[tuple[str, models.Field]]:
    return [
        ("pk", key("hand", "seat")),
        ("seat", models.PositiveSmallIntegerField()),
        ("starting_stack", models.PositiveBigIntegerField()),
        ("finishing_stack", models.PositiveBigIntegerField(null=True)),
        ("audience", models.CharField(db_collation="C", max_length=32)),
        ("serial", models.BigIntegerField(null=True)),
    ]


def in_order(name: str, *fields: str, **only: bool) -> list[migrations.operations.base.Operation]:
    condition = models.Q(serial__isnull=False, **only)
    index = models.Index(fields=[*fields, "audience", "serial"], condition=condition, name=name)
    return [migrations.RemoveIndex("hand", name), migrations.AddIndex("hand", index)]


class Migration(migrations.Migration):
    dependencies = [("tables", "0023_webhook_language")]

    operations = [
        migrations.RunSQL(
            SET_ASIDE, state_operations=[migrations.DeleteModel("Result"), migrations.DeleteModel("Participant")]
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("pk", key("player", "audience", "serial")),
                ("hand", link("tables.hand", db_index=True)),
                ("serial", models.BigIntegerField()),
                (
                    "at",
                    models.DateTimeField(
                        help_text="When the hand ended. Null marks a row to be counted again.", null=True
                    ),
                ),
                ("big_blind", models.PositiveBigIntegerField()),
                ("pot", models.PositiveBigIntegerField()),
                ("starting_stack", models.PositiveBigIntegerField()),
                ("net", models.BigIntegerField()),
                ("luck", models.FloatField(help_text="Chips won beyond their equity in an all-in.")),
                ("player", player()),
                ("bits", models.PositiveIntegerField(help_text="The counts that have no column of their own.")),
                (
                    "bets",
                    models.PositiveSmallIntegerField(
                        help_text="With raises. Like calls and folds, after the first round."
                    ),
                ),
                ("calls", models.PositiveSmallIntegerField()),
                ("street", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("decimals", models.PositiveSmallIntegerField()),
                ("kind", CodedField()),
                ("game", CodedField(help_text="With its limit.")),
                ("position", CodedField()),
                ("starting_hand", CodedField(help_text="Only its own player may learn this.")),
                ("all_in", models.BooleanField()),
                ("audience", models.CharField(db_collation="C", max_length=32)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "at"], name="results_by_time"),
                    models.Index(fields=["hand"], condition=models.Q(at=None), name="results_to_recount"),
                ]
            },
        ),
        migrations.CreateModel(
            name="UncountedSeat",
            fields=[("hand", link("tables.hand")), ("player", player()), *seat_fields()],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["player", "audience", "serial"], name="uncounted_seats_of_player")],
            },
        ),
        migrations.RunSQL(MOVE_ROWS),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("hand", models.ForeignKey("tables.hand", models.DO_NOTHING, related_name="participants")),
                ("player", models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, related_name="+")),
                *seat_fields(),
            ],
            options={"default_permissions": (), "managed": False},
        ),
        *in_order("hands_of_audience"),
        *in_order("hands_of_game", "game"),
        *in_order("hands_of_table", "table"),
        *in_order("hands_of_tournament", "tournament", tournament__isnull=False),
        migrations.CreateModel(
            name="PackedHand",
            fields=[
                ("pk", key("table", "hand_number")),
                ("table", link("tables.table")),
                ("first_version", models.PositiveBigIntegerField()),
                ("hand_number", models.PositiveIntegerField()),
                ("format", models.PositiveSmallIntegerField()),
                ("entries", models.BinaryField(help_text="Holds every card.")),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            name="PackingCursor",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("serial", models.BigIntegerField(default=0)),
            ],
            options={"default_permissions": ()},
        ),
    ]
