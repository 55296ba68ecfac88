"""High hands, with or without wild cards.

Every card has a weight, and the sum of a hand's weights holds three fields:

    bits  0-15   a count for each suit, biased so that a flush sets the count's top bit
    bits 16-49   a count for each rank, in base five
    bits 50-     a bit for each card, suit by suit

So a score is one sum and one look-up. The tables fill in as hands are met, which spares everyone a wait for them to
be built. Threads that race only write the same value twice.
"""

from collections.abc import Sequence

from engine.cards import ACE, JOKERS, STANDARD, Cards, rank_of, suit_of
from engine.ranking.names import Category, describe
from engine.ranking.patterns import best_flush, best_sets, best_straight
from engine.ranking.scores import HAND_SIZE, RANK_WEIGHTS, RankedHand, arrange, pack, shared, unpack

SUIT_BIAS = 0x3333
FLUSH_BITS = 0x8888
RANKS_SHIFT = 16
RANKS_MASK = (1 << 34) - 1
CARDS_SHIFT = 50

_FLUSHES = (Category.FLUSH, Category.STRAIGHT_FLUSH)
_WILD = RANK_WEIGHTS[13]
_SUIT_FLAGS = tuple((8 << 4 * suit, CARDS_SHIFT + 13 * suit) for suit in range(4))


def _weight(card: str, wild: Cards) -> int:
    if card in wild:
        return 0x1111 | _WILD << RANKS_SHIFT
    rank, suit = rank_of(card) - 2, suit_of(card)
    return 1 << 4 * suit | RANK_WEIGHTS[rank] << RANKS_SHIFT | 1 << CARDS_SHIFT + 13 * suit + rank


class High:
    """`order` lists the categories from worst to best; `wheel` is the top of the straight that an ace may start."""

    def __init__(self, order: Sequence[Category] = tuple(Category), wheel: int | None = 5, wild: Cards = ()) -> None:
        self.order = tuple(order)
        self.wheel = wheel
        self.wild = wild
        self.weights = {card: _weight(card, wild) for card in (*STANDARD, *wild)}
        self.by_ranks: dict[int, int] = {}
        self._by_flush: dict[int, int] = {}
        self._tier = {category: tier for tier, category in enumerate(order, 1)}

    def score(self, cards: Sequence[str]) -> int:
        weights = self.weights
        total = SUIT_BIAS
        for card in cards:
            total += weights[card]
        key = total >> RANKS_SHIFT & RANKS_MASK
        score = self.by_ranks.get(key)
        if score is None:
            ranks = [rank_of(card) for card in cards if card not in self.wild]
            score = self.by_ranks[key] = shared(self.score_ranks(ranks, key // _WILD))
        if total & FLUSH_BITS:
            for flag, shift in _SUIT_FLAGS:
                if total & flag:
                    score = max(score, self.score_flush(total >> shift & 0x1FFF, key // _WILD))
        return score

    def score_ranks(self, ranks: Sequence[int], wilds: int = 0) -> int:
        """The score of these ranks if they make no flush."""
        category, played = best_sets(ranks, wilds)
        score = pack(self._tier[category], played)
        if straight := best_straight(ranks, wilds, self.wheel):
            return max(score, pack(self._tier[Category.STRAIGHT], straight))
        return score

    def score_flush(self, suited: int, wilds: int = 0) -> int:
        """`suited` has a bit for each rank held in the suit, the deuce lowest. With the wilds they are five or more."""
        key = wilds << 13 | suited
        score = self._by_flush.get(key)
        if score is None:
            ranks = [rank for rank in range(2, ACE + 1) if suited >> rank - 2 & 1]
            category, played = best_flush(ranks, wilds, self.wheel)
            score = self._by_flush[key] = pack(self._tier[category], played)
        return score

    def best(self, cards: Sequence[str]) -> RankedHand:
        score = self.score(cards)
        category, ranks = self.read(score)
        if category in _FLUSHES:
            suits = ([card for card in cards if suit_of(card) == suit or card in self.wild] for suit in range(4))
            cards = next(suited for suited in suits if len(suited) >= HAND_SIZE and self.score(suited) == score)
        return RankedHand(score, str(category), arrange(cards, ranks, self.wild), describe(category, ranks))

    def describe(self, score: int) -> str:
        return describe(*self.read(score))

    def read(self, score: int) -> tuple[Category, list[int]]:
        tier, ranks = unpack(score)
        return self.order[tier - 1], ranks


def _flush_over_full_house() -> list[Category]:
    order = list(Category)
    order.remove(Category.FLUSH)
    order.insert(order.index(Category.QUADS), Category.FLUSH)
    return order


STANDARD_HIGH = High()
SHORT_HIGH = High(_flush_over_full_house(), wheel=9)
JOKERS_WILD = High(wild=JOKERS)
DEUCES_WILD = High(wild=STANDARD[:4])
