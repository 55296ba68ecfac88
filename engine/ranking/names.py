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


def word(rank: int) -> str:
    return RANK_WORDS[_place(rank)].title()


def plural(rank: int) -> str:
    return "Sixes" if rank == 6 else word(rank) + "s"


def figures(ranks: Sequence[int]) -> str:
    """Writes ranks the way that low hands are read out: 8-6-4-2-A."""
    return "-".join("10" if rank == 10 else RANKS[_place(rank)] for rank in ranks)


def describe(category: Category, ranks: Sequence[int]) -> str:
    top = ranks[0]
    match category:
        case Category.HIGH_CARD:
            return f"{word(top)} High"
        case Category.PAIR:
            return f"Pair of {plural(top)}"
        case Category.TWO_PAIR:
            return f"{category}, {plural(top)} and {plural(ranks[2])}"
        case Category.FULL_HOUSE:
            return f"{category}, {plural(top)} over {plural(ranks[3])}"
        case Category.STRAIGHT_FLUSH if top == ACE:
            return "Royal Flush"
        case Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH:
            return f"{category}, {word(top)} High"
        case _:
            return f"{category}, {plural(top)}"


def describe_low(category: Category, ranks: Sequence[int]) -> str:
    return f"{figures(ranks)} Low" if category is Category.HIGH_CARD else describe(category, ranks)


def _place(rank: int) -> int:
    return (ACE if rank == LOW_ACE else rank) - 2
