"""Many Omaha hands on one board. Flushes aside, two ranks score the same in any hand, so each is worked out once."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

from engine.cards import RANKS, STANDARD, SUITS, Cards
from engine.ranking import Share
from engine.ranking.scores import low_rank_of

_WEIGHT = {card: 5 ** RANKS.index(card[0]) for card in STANDARD}
_HIGHEST_LOW = 8


class _ByRanks(dict[int, int]):
    """The score of five cards of mixed suits, by the sum of their weights."""

    def __init__(self, share: Share) -> None:
        self.share = share

    def __missing__(self, total: int) -> int:
        ranks = [rank for place, rank in enumerate(RANKS) for _ in range(total // 5**place % 5)]
        cards = [rank + suit for rank, suit in zip(ranks, SUITS * 2, strict=False)]
        score = self[total] = self.share.score(cards[:2], cards[2:])
        return score


_by_ranks = cache(_ByRanks)


def omaha_scorer(share: Share, board: Cards) -> Callable[[Cards], int]:
    """The same as `share.score(hole, board)`, for a board of three cards or more."""
    is_low = share.qualifier > 0
    playable = [card for card in board if not is_low or low_rank_of(card) <= _HIGHEST_LOW]
    triples = set(map(sum, combinations([_WEIGHT[card] for card in playable], 3)))
    if not triples:
        return lambda hole: 0
    suits = [card[1] for card in board]
    suit = max(suits, key=suits.count)
    flush_board = [] if is_low or suits.count(suit) < 3 else [card for card in board if card[1] == suit]
    by_ranks = _by_ranks(share)
    by_pair: dict[int, int] = {}

    def score(hole: Cards) -> int:
        best = 0
        for first, second in combinations([_WEIGHT[card] for card in hole], 2):
            pair = first + second
            found = by_pair.get(pair)
            if found is None:
                found = by_pair[pair] = max([by_ranks[pair + triple] for triple in triples])
            if found > best:
                best = found
        if flush_board and len(suited := [card for card in hole if card[1] == suit]) > 1:
            return max(best, share.score(suited, flush_board))
        return best

    return score
