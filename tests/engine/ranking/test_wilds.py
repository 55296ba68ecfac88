"""Wild cards, against trying every card in their place."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from random import Random

import phevaluator
import pytest

from engine import ranking
from engine.cards import JOKERS, RANKS, STANDARD
from tests.engine.ranking.hands import assert_same_order, thin_packs

pytestmark = pytest.mark.slow

DEUCES = ("2c", "2d", "2h", "2s")


def brute_force(naturals, wilds):
    """Five of a kind if it can be had, and otherwise phevaluator's best over every way to fill in real cards."""
    counts = Counter(card[0] for card in naturals)
    if fives := [RANKS.index(rank) for rank, count in counts.items() if count + wilds >= 5]:
        return max(fives)
    spare = [card for card in STANDARD if card not in naturals]
    return -min(phevaluator.evaluate_cards(*naturals, *fill) for fill in combinations(spare, wilds))


@pytest.mark.parametrize(
    ("share", "wild", "size", "counts"),
    [
        (ranking.JOKERS_HIGH, JOKERS, 5, [200, 300, 40]),
        (ranking.JOKERS_HIGH, JOKERS, 7, [200, 300, 60]),
        (ranking.DEUCES_WILD_HIGH, DEUCES, 5, [200, 300, 40, 5, 5]),
    ],
    ids=["draw with jokers", "hold'em with jokers", "deuces wild"],
)
def test_wild_cards_make_the_best_hand_there_is(share, wild, size, counts):
    random = Random(size)
    deals = [
        (random.sample([card for card in pack if card not in wild], size - wilds), wilds)
        for pack in thin_packs()
        for wilds, count in enumerate(counts)
        for _ in range(count)
    ]
    ours = [share.score([*naturals, *wild[:wilds]], ()) for naturals, wilds in deals]
    assert_same_order(ours, [brute_force(*deal) for deal in deals])


def test_one_joker_with_every_kind_of_four_cards():
    mixed = [list(map("".join, zip(four, "cdhs", strict=True))) for four in combinations_with_replacement(RANKS, 4)]
    hands = mixed + [[rank + "s" for rank in four] for four in combinations(RANKS, 4)]
    ours = [ranking.JOKERS_HIGH.score([*hand, "Jo1"], ()) for hand in hands]
    assert_same_order(ours, [brute_force(hand, 1) for hand in hands])
