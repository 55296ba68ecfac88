from collections.abc import Mapping
from itertools import accumulate, combinations_with_replacement
from typing import Any

from django.db import models
from django.db.models.lookups import GreaterThan

from tables.models.hands import Hand
from tables.models.narrow_columns import CodedField, NarrowPlayerKey
from tables.models.players import Player

# What the coded columns of `Result` can hold. Stored rows depend on the order, so only ever append.
_GAME_KEYS = (
    *("holdem", "holdem-jokers", "short-deck", "pineapple", "crazy-pineapple", "omaha", "omaha8", "omaha5", "omaha5-8"),
    *("omaha6", "courchevel", "courchevel8", "stud", "stud8", "razz", "chicago", "black-mariah", "draw", "draw-deuces"),
    *("draw-jokers", "27-single", "27-triple", "a5-single", "a5-triple", "badugi", "badacey", "badeucy"),
)
CODED_GAMES = [f"{game}:{limit}" for game in _GAME_KEYS for limit in ("no-limit", "pot-limit", "fixed-limit")]
CODED_KINDS = ["house", "home", "tournament"]
CODED_POSITIONS = ["", "EP", "MP", "CO", "BTN", "SB", "BB"]
CODED_STARTING_HANDS = [""] + [
    high + low + suits
    for high, low in combinations_with_replacement("AKQJT98765432", 2)
    for suits in ([""] if high == low else "so")
]

# The counts that share the column `bits`, and how many bits each has, from the lowest. Stored rows depend on the order.
_WIDTHS = {
    **dict.fromkeys(("vpip", "vpip_chances", "pfr", "pfr_chances", "three_bet", "three_bet_chances"), 1),
    **dict.fromkeys(("fold_to_three_bet", "fold_to_three_bet_chances", "steal", "steal_chances"), 1),
    **dict.fromkeys(("fold_to_steal", "fold_to_steal_chances", "c_bet", "c_bet_chances"), 1),
    **dict.fromkeys(("fold_to_c_bet", "fold_to_c_bet_chances", "turn_c_bet", "turn_c_bet_chances"), 1),
    **dict.fromkeys(("fold_to_turn_c_bet", "fold_to_turn_c_bet_chances"), 1),
    **dict.fromkeys(("folds", "saw_flop", "showdown", "won_showdown"), 1),
    **dict.fromkeys(("check_raise", "check_raise_chances"), 3),  # Once a round at most.
}
_SHIFTS = dict(zip(_WIDTHS, accumulate(_WIDTHS.values(), initial=0), strict=False))
_MASKS = {name: (2**width - 1) << _SHIFTS[name] for name, width in _WIDTHS.items()}


def count_columns(counts: Mapping[str, int]) -> dict[str, int]:
    """The columns of a `Result` that hold these counts."""
    bits = sum(counts[name] << shift for name, shift in _SHIFTS.items())
    return {"bits": bits, "bets": counts["bets"], "calls": counts["calls"]}


def has_count(name: str) -> models.Q:
    """The condition on a `Result` that this count is not zero."""
    return models.Q(GreaterThan(models.F("bits").bitand(_MASKS[name]) if name in _MASKS else models.F(name), 0))


def sum_of(name: str) -> models.Expression:
    """The total of a count or a column of `Result`."""
    if name not in _MASKS:
        return models.Sum(name)
    return models.Sum(models.F("bits").bitand(_MASKS[name])).bitrightshift(_SHIFTS[name])


class UncountedHand(models.Model):
    """A finished hand that is queued for a worker to count into `Result` rows."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class Result(models.Model):
    """A player's seat in a counted hand, and what it adds to their statistics. It repeats the hand's columns that a
    profile needs, to avoid joins. The widest columns come first, so that none is padded.
    """

    pk = models.CompositePrimaryKey("player", "audience", "serial")
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="+")
    serial = models.BigIntegerField()
    at = models.DateTimeField(null=True, help_text="When the hand ended. Null marks a row to be counted again.")
    big_blind = models.PositiveBigIntegerField()
    pot = models.PositiveBigIntegerField()
    starting_stack = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    luck = models.FloatField(help_text="Chips won beyond their equity in an all-in.")

    player = NarrowPlayerKey(Player, models.PROTECT, related_name="+", db_index=False)
    bits = models.PositiveIntegerField(help_text="The counts that have no column of their own.")
    bets = models.PositiveSmallIntegerField(help_text="With raises. Like calls and folds, after the first round.")
    calls = models.PositiveSmallIntegerField()
    street = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    decimals = models.PositiveSmallIntegerField()
    kind = CodedField(CODED_KINDS)
    game = CodedField(CODED_GAMES, help_text="With its limit.")
    position = CodedField(CODED_POSITIONS)
    starting_hand = CodedField(CODED_STARTING_HANDS, help_text="Only its own player may learn this.")
    all_in = models.BooleanField()
    audience = models.CharField(max_length=32, db_collation="C")

    class Meta:
        indexes = [
            models.Index(fields=["player", "at"], name="results_by_time"),
            models.Index(fields=["hand"], condition=models.Q(at=None), name="results_to_recount"),
        ]

    def __str__(self) -> str:
        return f"Result of hand {self.hand_id}"

    def value_of(self, name: str) -> Any:
        """A count or a column."""
        return (self.bits & _MASKS[name]) >> _SHIFTS[name] if name in _MASKS else getattr(self, name)
