"""A share of the pot: which cards may play, how they rank, and what it takes to qualify."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from engine.cards import QUEEN, Cards
from engine.ranking.badugi import Badugi
from engine.ranking.high import DEUCES_WILD, JOKERS_WILD, SHORT_HIGH, STANDARD_HIGH
from engine.ranking.low import ACE_LOW, DEUCE_LOW, EIGHT_OR_BETTER
from engine.ranking.scores import HAND_SIZE, RankedHand, Ranking
from engine.ranking.spades import Spade

Selection = Callable[[Sequence[str], Sequence[str], Sequence[str]], list[Cards]]
"""From a player's cards, the board and the player's upcards to the groups of cards that may be ranked."""


def any_cards(hole: Sequence[str], board: Sequence[str], up: Sequence[str]) -> list[Cards]:
    return [(*hole, *board)]


def two_and_three(hole: Sequence[str], board: Sequence[str], up: Sequence[str]) -> list[Cards]:
    triples = list(combinations(board, min(len(board), 3)))
    return [pair + triple for pair in combinations(hole, min(len(hole), 2)) for triple in triples]


def in_the_hole(hole: Sequence[str], board: Sequence[str], up: Sequence[str]) -> list[Cards]:
    return [tuple(card for card in hole if card not in up)]


@dataclass(frozen=True)
class Share:
    """`hole` is all of a player's cards, and `up` those of them dealt face up. The hand may be unfinished.

    A `qualifier` is the least score that can win. It takes five cards to meet one.
    """

    name: str
    ranking: Ranking
    selection: Selection = any_cards
    qualifier: int = 0

    @cached_property
    def _is_plain(self) -> bool:
        return self.selection is any_cards and not self.qualifier

    def score(self, hole: Sequence[str], board: Sequence[str], up: Sequence[str] = ()) -> int:
        """Higher is better, and 0 does not qualify."""
        if self._is_plain and hole:
            return self.ranking.score((*hole, *board))
        groups = self.selection(hole, board, up)
        if len(groups[0]) < (HAND_SIZE if self.qualifier else 1):
            return 0
        score = self.ranking.score(groups[0]) if len(groups) == 1 else max(map(self.ranking.score, groups))
        return score if score >= self.qualifier else 0

    def best(self, hole: Sequence[str], board: Sequence[str], up: Sequence[str] = ()) -> RankedHand | None:
        """The player's best hand for this share, or None if it does not qualify."""
        if self._is_plain and hole:
            return self.ranking.best((*hole, *board))
        score = self.score(hole, board, up)
        if not score:
            return None
        groups = self.selection(hole, board, up)
        return self.ranking.best(next(cards for cards in groups if self.ranking.score(cards) == score))


HIGH = Share("high", STANDARD_HIGH)
JOKERS_HIGH = Share("high", JOKERS_WILD)
DEUCES_WILD_HIGH = Share("high", DEUCES_WILD)
SHORT_DECK_HIGH = Share("high", SHORT_HIGH)
OMAHA_HIGH = Share("high", STANDARD_HIGH, two_and_three)
OMAHA_LOW = Share("low", ACE_LOW, two_and_three, EIGHT_OR_BETTER)
EIGHT_LOW = Share("low", ACE_LOW, qualifier=EIGHT_OR_BETTER)
ACE_TO_FIVE = Share("low", ACE_LOW)
DEUCE_TO_SEVEN = Share("low", DEUCE_LOW)
BADUGI = Share("badugi", Badugi(ace_high=False))
ACE_HIGH_BADUGI = Share("badugi", Badugi(ace_high=True))
HIGH_SPADE = Share("spade", Spade(), in_the_hole)
QUEEN_OF_SPADES = Share("spade", Spade(only=QUEEN), in_the_hole)


def showing_high(up: Sequence[str]) -> int:
    """The strength of one to four stud upcards, which are too few for a straight or a flush."""
    return STANDARD_HIGH.score(up)


def showing_low(up: Sequence[str]) -> int:
    """The strength of one to four upcards in razz. Higher is better."""
    return ACE_LOW.score(up)
