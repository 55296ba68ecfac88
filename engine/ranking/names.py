"""What hands are called."""

from collections.abc import Sequence
from enum import StrEnum

from engine.cards import ACE, RANK_WORDS, RANKS
from engine.ranking.scores import LOW_ACE


class Category(StrEnum):
    """From worst to best in ordinary high poker."""

    HIGH_CARD = "High Card"
    PAIR = "Pair"
    TWO_PAIR = "Two Pair"
    TRIPS = "Three of a Kind"
    STRAIGHT = "Straight"
    FLUSH = "Flush"
    FULL_HOUSE = "Full House"
    QUADS = "Four of a Kind"
    STRAIGHT_FLUSH = "Straight Flush"
    FIVE_OF_A_KIND = "Five of a Kind"


_WORDS = {rank: name.title() for rank, name in [(LOW_ACE, "ace"), *enumerate(RANK_WORDS, 2)]}
_PLURALS = {rank: "Sixes" if rank == 6 else name + "s" for rank, name in _WORDS.items()}
# They are given the top rank's name, its plural, and the plural of the second set.
_DESCRIPTIONS = {
    Category.HIGH_CARD: "{0} High",
    Category.PAIR: "Pair of {1}",
    Category.TWO_PAIR: "Two Pair, {1} and {2}",
    Category.TRIPS: "Three of a Kind, {1}",
    Category.STRAIGHT: "Straight, {0} High",
    Category.FLUSH: "Flush, {0} High",
    Category.FULL_HOUSE: "Full House, {1} over {2}",
    Category.QUADS: "Four of a Kind, {1}",
    Category.STRAIGHT_FLUSH: "Straight Flush, {0} High",
    Category.FIVE_OF_A_KIND: "Five of a Kind, {1}",
}


def word(rank: int) -> str:
    return _WORDS[rank]


def plural(rank: int) -> str:
    return _PLURALS[rank]


def figures(ranks: Sequence[int]) -> str:
    """Writes ranks the way that low hands are read out: 8-6-4-2-A."""
    return "-".join("10" if rank == 10 else RANKS[_place(rank)] for rank in ranks)


def describe(category: Category, ranks: Sequence[int]) -> str:
    top = ranks[0]
    if top == ACE and category is Category.STRAIGHT_FLUSH:
        return "Royal Flush"
    return _DESCRIPTIONS[category].format(_WORDS[top], _PLURALS[top], _PLURALS[ranks[3]] if len(ranks) > 3 else "")


def describe_low(category: Category, ranks: Sequence[int]) -> str:
    return f"{figures(ranks)} Low" if category is Category.HIGH_CARD else describe(category, ranks)


def _place(rank: int) -> int:
    return (ACE if rank == LOW_ACE else rank) - 2
