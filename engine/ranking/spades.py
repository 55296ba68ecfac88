"""The single spade that takes half the pot in Chicago and Black Mariah."""

from collections.abc import Sequence

from engine.cards import SPADES, STANDARD, rank_of, suit_of
from engine.ranking.names import SPADE, word
from engine.ranking.scores import RankedHand


class Spade:
    """The highest spade wins, or `only` that of one rank."""

    def __init__(self, only: int | None = None) -> None:
        self.worth = {
            card: rank_of(card) if suit_of(card) == SPADES and only in (None, rank_of(card)) else 0 for card in STANDARD
        }

    def score(self, cards: Sequence[str]) -> int:
        return max([self.worth[card] for card in cards])

    def best(self, cards: Sequence[str]) -> RankedHand:
        card = max(cards, key=self.worth.__getitem__)
        return RankedHand(self.worth[card], "Spade", (card,), self.describe(rank_of(card)))

    def describe(self, score: int) -> str:
        return SPADE % {"rank": word(score)}
