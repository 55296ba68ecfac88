"""Every combo's place in the order of strength, as players judge it before the flop and on a board."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import exp
from operator import itemgetter
from typing import NamedTuple

from engine.bots.strong.combos import COMBOS, COMBOS_WITH, starting_hand
from engine.bots.strong.preflop_equities import EQUITIES
from engine.cards import ACE, Cards, rank_of, suit_of
from engine.ranking.high import STANDARD_HIGH

# Where each tier ends, as the part of all hands that are better. The best hands play the largest pots, so theirs are
# the narrowest.
_TIER_ENDS = (
    *(0.003, 0.01, 0.02, 0.03, 0.045, 0.06, 0.08, 0.1, 0.125, 0.15, 0.18, 0.21),
    *(0.24, 0.28, 0.32, 0.36, 0.4, 0.45, 0.5, 0.56, 0.62, 0.7, 0.8, 0.9),
)
_RANKS = [15 * rank_of(high) + rank_of(low) for high, low in COMBOS]
_SUITS = [4 * suit_of(high) + suit_of(low) for high, low in COMBOS]
_NO_FLUSH, _FLUSH_DRAW, _FLUSH = range(3)


class Tiers(NamedTuple):
    """Combos of about the same strength, with the best in tier 0."""

    of_combo: Sequence[int]
    members: Sequence[Sequence[int]]  # They leave out combos that hold a card of the board.


@lru_cache(maxsize=64)
def board_tiers(board: Cards) -> Tiers:
    """Combos that have the same ranks, and no flush, are judged once."""
    blocked = {index for card in board for index in COMBOS_WITH[card]}
    flushes = [_flush_state(board, (first, second)) for first in range(4) for second in range(4)]
    alike: defaultdict[int, list[int]] = defaultdict(list)
    for index, flush in enumerate(map(flushes.__getitem__, _SUITS)):
        if index not in blocked:
            alike[-index - 1 if flush == _FLUSH else 2 * _RANKS[index] + flush].append(index)
    scored = sorted([(STANDARD_HIGH.score(COMBOS[each[0]] + board), each) for each in alike.values()], reverse=True)
    members: list[list[int]] = [[] for _ in range(len(_TIER_ENDS) + 1)]
    ahead, live, shared = 0, len(COMBOS) - len(blocked), _rank_bits(board)
    for _, equals in groupby(scored, key=itemgetter(0)):
        groups = [group for _, group in equals]
        count = sum(map(len, groups))
        better, ahead = (ahead + count / 2) / live, ahead + count
        for group in groups:
            draws = len(board) < 5 and _outs(COMBOS[group[0]], shared, flushes[_SUITS[group[0]]])
            members[bisect_left(_TIER_ENDS, _with_draw(better, draws, len(board)) if draws else better)] += group
    return _tiers(members)


def outs(cards: Cards, board: Cards) -> int:
    """About how many cards make a straight or a flush that the board alone would not."""
    if not 3 <= len(board) < 5:
        return 0
    return _outs(cards, _rank_bits(board), _flush_state(board, tuple(map(suit_of, cards))))


def _tiers(members: list[list[int]]) -> Tiers:
    of_combo = [0] * len(COMBOS)
    for tier, indexes in enumerate(members):
        for index in indexes:
            of_combo[index] = tier
    return Tiers(of_combo, members)


def _flush_state(board: Cards, suits: tuple[int, ...]) -> int:
    held = [*map(suit_of, board), *suits]
    if max(map(held.count, range(4))) >= 5:
        return _FLUSH
    return _FLUSH_DRAW if len(board) < 5 and any(held.count(suit) == 4 for suit in suits) else _NO_FLUSH


def _rank_bits(cards: Cards) -> int:
    return sum({1 << rank_of(card) for card in cards})


def _outs(cards: Cards, shared: int, flush: int) -> int:
    held = shared | 1 << rank_of(cards[0]) | 1 << rank_of(cards[1])
    ranks = min((_straight_cards(held) & ~_straight_cards(shared)).bit_count(), 2)
    return 9 + 3 * ranks if flush == _FLUSH_DRAW else 4 * ranks


@cache
def _straight_cards(held: int) -> int:
    """The ranks that would fill a straight. Both sets have a bit for each rank, and the ace is also bit 1."""
    held |= held >> ACE << 1
    wanted = 0
    for low in range(1, ACE - 3):
        missing = 0b11111 << low & ~held
        if not missing:
            return 0
        if missing.bit_count() == 1:
            wanted |= missing
    return wanted


def _with_draw(better: float, draws: int, board_size: int) -> float:
    """On the flop, a flush draw is played about as a middle pair is. A pair with a draw is better than either."""
    as_draw = (0.6 if board_size == 3 else 0.85) * exp(-draws * (0.115 if board_size == 3 else 0.095))
    return min(better, as_draw) * (0.6 + 0.4 * max(better, as_draw))


def _preflop_tiers() -> Tiers:
    """Each starting hand is a tier."""
    members: dict[str, list[int]] = {hand: [] for hand in EQUITIES}
    for index, combo in enumerate(COMBOS):
        members[starting_hand(*combo)].append(index)
    return _tiers(list(members.values()))


PREFLOP_TIERS = _preflop_tiers()  # Made at import, so that the first decision is as quick as the rest.
