"""Seeded, so each statistic is the same on every run. The bounds are four standard deviations of a chi-square."""

from collections import Counter
from math import sqrt

from engine.cards import STANDARD
from engine.fairness import scheme
from engine.fairness.sealed_deck import SealedDeck

DEALS = 5_200


def is_uniform(counts, cells, freedom=None):
    expected, freedom = sum(counts.values()) / cells, freedom or cells - 1
    statistic = sum((count - expected) ** 2 for count in counts.values()) / expected + (cells - len(counts)) * expected
    return abs(statistic - freedom) < 4 * sqrt(2 * freedom)


def cards_fall_evenly(decks):
    placed = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in zip(deck[::2], deck[1::2], strict=True))
    return is_uniform(placed, 52 * 52, 51 * 52) and is_uniform(neighbours, 52 * 51)


def keys(count):
    return [scheme.key_of("0" * 64, [f"{number:064x}", None]) for number in range(count)]


def test_one_honest_seed_makes_the_deal_uniform_whatever_the_dealer_sealed():
    deck = SealedDeck(STANDARD, "the same every time")
    assert cards_fall_evenly([deck.in_order(key).cards for key in keys(DEALS)])


def test_an_honest_dealer_makes_it_uniform_whatever_the_players_send():
    assert cards_fall_evenly([SealedDeck(STANDARD, f"{number}").in_order("0" * 64).cards for number in range(DEALS)])


def test_every_order_of_five_is_as_likely():
    assert is_uniform(Counter(tuple(scheme.order_of(key, 5)) for key in keys(24_000)), 120)


def test_the_statistic_sees_the_bias_of_keeping_every_byte():
    def careless(key):
        order, stream = list(range(52)), scheme._stream(key)
        for last in range(51, 0, -1):
            other = next(stream) % (last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    assert not cards_fall_evenly([careless(key) for key in keys(3 * DEALS)])
