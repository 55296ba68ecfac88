"""What hands are called."""

from collections.abc import Sequence
from enum import StrEnum

from engine.cards import ACE, RANKS
from engine.language import gettext_noop
from engine.ranking.scores import LOW_ACE


class Category(StrEnum):
    """From worst to best in ordinary high poker."""

    HIGH_CARD = gettext_noop("High Card")
    PAIR = gettext_noop("Pair")
    TWO_PAIR = gettext_noop("Two Pair")
    TRIPS = gettext_noop("Three of a Kind")
    STRAIGHT = gettext_noop("Straight")
    FLUSH = gettext_noop("Flush")
    FULL_HOUSE = gettext_noop("Full House")
    QUADS = gettext_noop("Four of a Kind")
    STRAIGHT_FLUSH = gettext_noop("Straight Flush")
    FIVE_OF_A_KIND = gettext_noop("Five of a Kind")


_RANK_NAMES = (
    (gettext_noop("Two"), gettext_noop("Twos")),
    (gettext_noop("Three"), gettext_noop("Threes")),
    (gettext_noop("Four"), gettext_noop("Fours")),
    (gettext_noop("Five"), gettext_noop("Fives")),
    (gettext_noop("Six"), gettext_noop("Sixes")),
    (gettext_noop("Seven"), gettext_noop("Sevens")),
    (gettext_noop("Eight"), gettext_noop("Eights")),
    (gettext_noop("Nine"), gettext_noop("Nines")),
    (gettext_noop("Ten"), gettext_noop("Tens")),
    (gettext_noop("Jack"), gettext_noop("Jacks")),
    (gettext_noop("Queen"), gettext_noop("Queens")),
    (gettext_noop("King"), gettext_noop("Kings")),
    (gettext_noop("Ace"), gettext_noop("Aces")),
)
_BY_RANK = {LOW_ACE: _RANK_NAMES[-1], **dict(enumerate(_RANK_NAMES, 2))}
_DESCRIPTIONS = {
    Category.HIGH_CARD: gettext_noop("%(rank)s High"),
    Category.PAIR: gettext_noop("Pair of %(ranks)s"),
    Category.TWO_PAIR: gettext_noop("Two Pair, %(ranks)s and %(other_ranks)s"),
    Category.TRIPS: gettext_noop("Three of a Kind, %(ranks)s"),
    Category.STRAIGHT: gettext_noop("Straight, %(rank)s High"),
    Category.FLUSH: gettext_noop("Flush, %(rank)s High"),
    Category.FULL_HOUSE: gettext_noop("Full House, %(ranks)s over %(other_ranks)s"),
    Category.QUADS: gettext_noop("Four of a Kind, %(ranks)s"),
    Category.STRAIGHT_FLUSH: gettext_noop("Straight Flush, %(rank)s High"),
    Category.FIVE_OF_A_KIND: gettext_noop("Five of a Kind, %(ranks)s"),
}
_ROYAL_FLUSH = gettext_noop("Royal Flush")
# Translators: The figures are ranks, as in "8-6-4-2-A Low".
_LOW = gettext_noop("%(figures)s Low")
BADUGIS = {
    1: gettext_noop("One-Card Hand, %(figures)s"),
    2: gettext_noop("Two-Card Hand, %(figures)s"),
    3: gettext_noop("Three-Card Hand, %(figures)s"),
    4: gettext_noop("Badugi, %(figures)s"),
}
SPADE = gettext_noop("%(rank)s of Spades")
KICKER = gettext_noop("%(rank)s kicker")
HIGHER_HOLE_CARD = gettext_noop("higher hole card")

# Every name that a hand can have, for a program that translates them.
NAMES_WITH_RANKS = (*_DESCRIPTIONS.values(), SPADE, KICKER)
OTHER_NAMES = (_ROYAL_FLUSH, _LOW, *BADUGIS.values(), HIGHER_HOLE_CARD)


def word(rank: int) -> str:
    return _BY_RANK[rank][0]


def plural(rank: int) -> str:
    return _BY_RANK[rank][1]


def figures(ranks: Sequence[int]) -> str:
    """Writes ranks the way that low hands are read out: 8-6-4-2-A."""
    return "-".join("10" if rank == 10 else RANKS[_place(rank)] for rank in ranks)


def describe(category: Category, ranks: Sequence[int]) -> str:
    top = ranks[0]
    if top == ACE and category is Category.STRAIGHT_FLUSH:
        return _ROYAL_FLUSH
    other_ranks = plural(ranks[3]) if len(ranks) > 3 else ""
    return _DESCRIPTIONS[category] % {"rank": word(top), "ranks": plural(top), "other_ranks": other_ranks}


def describe_low(category: Category, ranks: Sequence[int]) -> str:
    return _LOW % {"figures": figures(ranks)} if category is Category.HIGH_CARD else describe(category, ranks)


def _place(rank: int) -> int:
    return (ACE if rank == LOW_ACE else rank) - 2
