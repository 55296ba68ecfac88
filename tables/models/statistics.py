from django.db import models

from tables.models.hands import Hand
from tables.models.players import Player
from tables.models.tables import Table


def _later_count() -> "models.PositiveSmallIntegerField[int, int]":
    """A count that the first release did not keep. It is zero until the hand has been counted again."""
    return models.PositiveSmallIntegerField(db_default=0)


class UncountedHand(models.Model):
    """A finished hand that is queued for a worker to count into `Result` rows."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class Result(models.Model):
    """What one hand adds to one player's statistics. It repeats the hand's columns that a profile needs, to avoid
    joins.
    """

    pk = models.CompositePrimaryKey("player", "hand")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="+")

    big_blind = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    luck = models.FloatField(help_text="Chips won beyond their equity in an all-in.")

    vpip = models.PositiveSmallIntegerField()
    vpip_chances = models.PositiveSmallIntegerField()
    pfr = models.PositiveSmallIntegerField()
    pfr_chances = models.PositiveSmallIntegerField()
    three_bet = models.PositiveSmallIntegerField()
    three_bet_chances = models.PositiveSmallIntegerField()
    fold_to_three_bet = _later_count()
    fold_to_three_bet_chances = _later_count()
    steal = _later_count()
    steal_chances = _later_count()
    fold_to_steal = _later_count()
    fold_to_steal_chances = _later_count()
    c_bet = _later_count()
    c_bet_chances = _later_count()
    fold_to_c_bet = _later_count()
    fold_to_c_bet_chances = _later_count()
    turn_c_bet = _later_count()
    turn_c_bet_chances = _later_count()
    fold_to_turn_c_bet = _later_count()
    fold_to_turn_c_bet_chances = _later_count()
    check_raise = _later_count()
    check_raise_chances = _later_count()
    bets = models.PositiveSmallIntegerField(help_text="With raises. Like calls and folds, after the first round.")
    calls = models.PositiveSmallIntegerField()
    folds = models.PositiveSmallIntegerField()
    saw_flop = models.PositiveSmallIntegerField()
    showdown = models.PositiveSmallIntegerField()
    won_showdown = models.PositiveSmallIntegerField()

    decimals = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=16, choices=Table.Kind)
    game = models.CharField(max_length=32)

    at = models.DateTimeField(null=True, help_text="When the hand ended. Null marks a row to be counted again.")
    serial = models.BigIntegerField(null=True)
    audience = models.CharField(max_length=32, db_collation="C", db_default="")
    pot = models.PositiveBigIntegerField(db_default=0)
    street = _later_count()
    all_in = models.BooleanField(db_default=False)
    position = models.CharField(max_length=3, db_default="")
    starting_hand = models.CharField(max_length=3, db_default="", help_text="Only its own player may learn this.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "at"], name="results_by_time"),
            models.Index(fields=["hand"], condition=models.Q(at=None), name="results_to_recount"),
        ]

    def __str__(self) -> str:
        return f"Result of hand {self.hand_id}"
