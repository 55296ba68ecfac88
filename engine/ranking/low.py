"""Lowball: the worst high hand wins."""

from collections.abc import Sequence
from itertools import combinations

from engine.cards import STANDARD
from engine.ranking.high import High
from engine.ranking.names import Category, describe_low
from engine.ranking.patterns import best_sets
from engine.ranking.scores import (
    CEILING,
    HAND_SIZE,
    RANK_WEIGHTS,
    RankedHand,
    arrange,
    low_rank_of,
    pack,
    shared,
    unpack,
)

_ORDER = tuple(Category)
_WEIGHTS = {card: RANK_WEIGHTS[low_rank_of(card)] for card in STANDARD}


def score_sets(ranks: Sequence[int]) -> int:
    """A high score in which straights and flushes do not count."""
    category, played = best_sets(ranks)
    return pack(_ORDER.index(category) + 1, played)


class AceToFive:
    """Aces are low, and straights and flushes do not count."""

    def __init__(self) -> None:
        self._by_ranks: dict[int, int] = {}

    def score(self, cards: Sequence[str]) -> int:
        key = 0
        for card in cards:
            key += _WEIGHTS[card]
        score = self._by_ranks.get(key)
        if score is None:
            # One of each rank from the bottom up, and only then the lowest seconds, thirds and fourths.
            ranks = sorted(map(low_rank_of, cards))
            copies = sorted((place - ranks.index(rank), rank) for place, rank in enumerate(ranks))
            score = self._by_ranks[key] = shared(CEILING - score_sets([rank for _, rank in copies[:HAND_SIZE]]))
        return score

    def best(self, cards: Sequence[str]) -> RankedHand:
        score = self.score(cards)
        tier, ranks = unpack(CEILING - score)
        category = _ORDER[tier - 1]
        return RankedHand(score, category.value, arrange(cards, ranks), describe_low(category, ranks))

    def describe(self, score: int) -> str:
        tier, ranks = unpack(CEILING - score)
        return describe_low(_ORDER[tier - 1], ranks)


class DeuceToSeven:
    """Aces are high only, and straights and flushes count against the hand."""

    def __init__(self) -> None:
        self.high = High(wheel=None)

    def score(self, cards: Sequence[str]) -> int:
        if len(cards) > HAND_SIZE:
            return max(map(self.score, combinations(cards, HAND_SIZE)))
        return CEILING - self.high.score(cards)

    def best(self, cards: Sequence[str]) -> RankedHand:
        five = max(combinations(cards, min(len(cards), HAND_SIZE)), key=self.score)
        score = self.score(five)
        category, ranks = self.high.read(CEILING - score)
        return RankedHand(score, category.value, arrange(five, ranks), describe_low(category, ranks))

    def describe(self, score: int) -> str:
        return describe_low(*self.high.read(CEILING - score))


ACE_LOW = AceToFive()
DEUCE_LOW = DeuceToSeven()
EIGHT_OR_BETTER = CEILING - score_sets([8, 7, 6, 5, 4])
