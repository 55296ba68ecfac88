"""Agreement with two evaluators that were written independently."""

from itertools import combinations

import phevaluator
import pokerkit
import pytest

from engine import ranking
from engine.cards import SHORT_DECK, STANDARD
from engine.evaluate import score
from tests.engine.ranking.hands import assert_same_order, every_kind_of_five, samples, thin_packs

pytestmark = pytest.mark.slow


def test_phevaluator_orders_all_7_462_values_alike():
    hands = list(every_kind_of_five())
    assert_same_order(map(score, hands), [-phevaluator.evaluate_cards(*hand) for hand in hands])


@pytest.mark.parametrize("size", [5, 6, 7])
def test_phevaluator_agrees_on_the_best_five(size):
    hands = [hand for pack in thin_packs() for hand in samples(10_000, size, pack)]
    theirs = [-phevaluator.evaluate_cards(*hand) for hand in hands]
    assert_same_order([ranking.HIGH.score(hand[:2], hand[2:]) for hand in hands], theirs)
    assert_same_order(map(score, hands), theirs)


@pytest.mark.parametrize("held", [4, 5, 6])
def test_phevaluator_agrees_on_omaha(held):
    deals = [deal for pack in thin_packs() for deal in samples(1_000, 5 + held, pack)]
    if held == 4:
        theirs = [-phevaluator.evaluate_omaha_cards(*deal) for deal in deals]
    else:
        # Its wheels are built without the larger Omaha tables, so take the best of each four cards.
        theirs = [
            max(-phevaluator.evaluate_omaha_cards(*deal[:5], *four) for four in combinations(deal[5:], 4))
            for deal in deals
        ]
    assert_same_order([ranking.OMAHA_HIGH.score(deal[5:], deal[:5]) for deal in deals], theirs)


def pokerkit_agrees(share, hand_type, deals, held):
    ours = [share.score(deal[:held], deal[held:]) for deal in deals]
    theirs = [hand_type.from_game_or_none("".join(deal[:held]), "".join(deal[held:])) for deal in deals]
    assert [score > 0 for score in ours] == [hand is not None for hand in theirs]
    assert_same_order(filter(None, ours), [hand for hand in theirs if hand is not None])


@pytest.mark.parametrize(
    ("share", "hand_type", "held", "board", "count"),
    [
        (ranking.HIGH, pokerkit.StandardHighHand, 2, 5, 150),
        (ranking.SHORT_DECK_HIGH, pokerkit.ShortDeckHoldemHand, 2, 5, 150),
        (ranking.OMAHA_HIGH, pokerkit.OmahaHoldemHand, 4, 5, 60),
        (ranking.OMAHA_LOW, pokerkit.OmahaEightOrBetterLowHand, 4, 5, 100),
        (ranking.OMAHA_LOW, pokerkit.OmahaEightOrBetterLowHand, 5, 5, 50),
        (ranking.EIGHT_LOW, pokerkit.EightOrBetterLowHand, 7, 0, 150),
        (ranking.ACE_TO_FIVE, pokerkit.RegularLowHand, 7, 0, 150),
        (ranking.BADUGI, pokerkit.BadugiHand, 4, 0, 300),
        (ranking.BADUGI, pokerkit.BadugiHand, 5, 0, 150),
        (ranking.ACE_HIGH_BADUGI, pokerkit.StandardBadugiHand, 5, 0, 150),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_pokerkit_agrees_on_samples(share, hand_type, held, board, count):
    packs = thin_packs(SHORT_DECK if share is ranking.SHORT_DECK_HIGH else STANDARD)
    pokerkit_agrees(share, hand_type, [deal for pack in packs for deal in samples(count, held + board, pack)], held)


@pytest.mark.parametrize(
    ("share", "hand_type", "ranks"),
    [
        (ranking.HIGH, pokerkit.StandardHighHand, "23456789TJQKA"),
        (ranking.SHORT_DECK_HIGH, pokerkit.ShortDeckHoldemHand, "6789TJQKA"),
        (ranking.EIGHT_LOW, pokerkit.EightOrBetterLowHand, "23456789A"),
        (ranking.ACE_TO_FIVE, pokerkit.RegularLowHand, "23456789TJQKA"),
        (ranking.DEUCE_TO_SEVEN, pokerkit.StandardLowHand, "23456789TJQKA"),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_pokerkit_orders_every_kind_of_five_cards_alike(share, hand_type, ranks):
    pokerkit_agrees(share, hand_type, list(every_kind_of_five(ranks)), 5)
