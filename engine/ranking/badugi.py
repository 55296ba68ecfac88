"""Badugi: the most cards of different ranks and suits, and then the lowest."""

from collections.abc import Sequence
from itertools import combinations

from engine.cards import ACE, STANDARD, Cards, rank_of, suit_of
from engine.ranking.names import BADUGIS, figures
from engine.ranking.scores import RankedHand, low_rank_of

BADUGI_SIZE = 4
_CATEGORIES = {size: name.partition(",")[0] for size, name in BADUGIS.items()}


class Badugi:
    """A score's high bits count the cards that play. Its low bits are their ranks, inverted so that low wins."""

    def __init__(self, *, ace_high: bool) -> None:
        self.rank_of = rank_of if ace_high else low_rank_of
        self.marks = {card: 1 << self.rank_of(card) + 4 | 1 << suit_of(card) for card in STANDARD}

    def score(self, cards: Sequence[str]) -> int:
        playable = [0]
        for card in cards:
            mark = self.marks[card]
            playable += [marks | mark for marks in playable if not marks & mark]
        return max([(marks & 15).bit_count() << 16 | 0xFFFF - (marks >> 4) for marks in playable])

    def best(self, cards: Sequence[str]) -> RankedHand:
        score = self.score(cards)
        size = score >> 16
        highest_first = sorted(cards, key=self.rank_of, reverse=True)
        played: Cards = next(some for some in combinations(highest_first, size) if self.score(some) == score)
        return RankedHand(score, _CATEGORIES[size], played, self.describe(score))

    def describe(self, score: int) -> str:
        ranks = [rank for rank in range(ACE, 0, -1) if not score >> rank & 1]
        return BADUGIS[score >> 16] % {"figures": figures(ranks)}
