from django.db import models

from tables.models.hands import Hand
from tables.models.players import Player
from tables.models.tables import Table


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
    bets = models.PositiveSmallIntegerField(help_text="With raises. Like calls and folds, after the first round.")
    calls = models.PositiveSmallIntegerField()
    folds = models.PositiveSmallIntegerField()
    saw_flop = models.PositiveSmallIntegerField()
    showdown = models.PositiveSmallIntegerField()
    won_showdown = models.PositiveSmallIntegerField()

    decimals = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=16, choices=Table.Kind)
    game = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"Result of hand {self.hand_id}"
