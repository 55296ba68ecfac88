"""The best hand that some ranks can make, ignoring suits. Wild cards are passed as a count."""

from collections.abc import Iterable, Sequence

from engine.cards import ACE
from engine.ranking.names import Category
from engine.ranking.scores import HAND_SIZE, LOW_ACE

Pattern = tuple[Category, list[int]]
"""A category and its ranks, most significant first."""

_OF_A_KIND = {1: Category.HIGH_CARD, 2: Category.PAIR, 3: Category.TRIPS, 4: Category.QUADS}


def best_sets(ranks: Sequence[int], wilds: int = 0) -> Pattern:
    """Pairs, trips and the like. Every wild card joins the largest set, which is always its best use here."""
    ranks = sorted(ranks, reverse=True)
    top = max(ranks, key=ranks.count) if ranks else ACE
    size = ranks.count(top) + wilds
    if size >= HAND_SIZE:
        top = next((rank for rank in ranks if ranks.count(rank) + wilds >= HAND_SIZE), ACE)
        return Category.FIVE_OF_A_KIND, [top] * HAND_SIZE
    kickers = [rank for rank in ranks if rank != top]
    pair = max(kickers, key=kickers.count) if len(set(kickers)) < len(kickers) else None
    if pair and size == 3:
        return Category.FULL_HOUSE, [top, top, top, pair, pair]
    if pair and size == 2:
        return Category.TWO_PAIR, [top, top, pair, pair, *(rank for rank in kickers if rank != pair)]
    return _OF_A_KIND[size], [top] * size + kickers


def best_straight(ranks: Iterable[int], wilds: int, wheel: int | None) -> list[int] | None:
    """`wheel` is the top of the straight that an ace may start: five, nine in a short deck, or none."""
    held = 0
    for rank in ranks:
        held |= 1 << rank
    if held.bit_count() + wilds < HAND_SIZE:
        return None
    if wheel and held >> ACE:
        held |= 1 << wheel - 4
    if not wilds and not held & held >> 1 & held >> 2 & held >> 3 & held >> 4:
        return None
    for top in range(ACE, (wheel or 6) - 1, -1):
        if (held >> top - 4 & 0b11111).bit_count() + wilds >= HAND_SIZE:
            return [top, top - 1, top - 2, top - 3, LOW_ACE if top == wheel else top - 4]
    return None


def best_flush(ranks: Sequence[int], wilds: int, wheel: int | None) -> Pattern:
    """For five or more cards of one suit. A wild card is the highest one missing: there is no double-ace flush."""
    if straight := best_straight(ranks, wilds, wheel):
        return Category.STRAIGHT_FLUSH, straight
    missing = [rank for rank in range(ACE, 1, -1) if rank not in ranks]
    return Category.FLUSH, sorted([*ranks, *missing[:wilds]], reverse=True)
