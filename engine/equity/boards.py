"""Every board before the flop, without dealing each one.

Boards of the same ranks play alike unless they allow a flush, and five cards allow one in at most one suit. So one
suitless board stands for all that allow none, and one board for each set of suited cards and other ranks stands for the
rest. That turns 1,712,304 boards into a few tens of thousands. Matchups that differ only by the names of their suits
are counted once too.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from math import comb

import numpy as np

from engine.cards import STANDARD, SUITS, UNKNOWN, Cards, suit_of
from engine.equity.arrays import (
    BATCH,
    RANK_COUNT,
    RANK_OF,
    SUITLESS,
    Array,
    Deals,
    choices,
    encode,
    multisets,
    number,
)
from engine.equity.matchups import Matchups
from engine.equity.spot import Spot
from engine.ranking.high import High

MAX_MATCHUPS = 300

Hands = tuple[Cards, ...]

_CHOOSE = np.array([[comb(count, size) for size in range(6)] for count in range(5)])


def distinct_matchups(spot: Spot, lists: list[Matchups]) -> dict[Hands, float] | None:
    """The matchups that differ, and the total weight of each. None if this spot's boards cannot be counted by rank."""
    wild = any(isinstance(share.ranking, High) and share.ranking.wild for share in spot.game.shares)
    unknown = any(UNKNOWN in hand for player, hand in enumerate(spot.hands) if player not in spot.ranges)
    if wild or unknown or spot.board.count(UNKNOWN) < 3 or len(lists) > 1 or len(lists[0].used) > MAX_MATCHUPS:
        return None
    renamings = _suit_symmetries(spot)
    matchups: dict[Hands, float] = defaultdict(float)
    for column, weight in zip(lists[0].cards.T.tolist(), lists[0].weights.tolist(), strict=True):
        hands = list(spot.hands)
        for row, player in enumerate(lists[0].players):
            hands[player] = (spot.deck[column[2 * row]], spot.deck[column[2 * row + 1]])
        alike = min(tuple(tuple(sorted(map(new.__getitem__, hand))) for hand in hands) for new in renamings)
        matchups[alike] += weight
    return matchups


def every_board(spot: Spot, matchups: dict[Hands, float]) -> Iterator[Deals]:
    known = encode(card for card in spot.board if card != UNKNOWN)[:, None]
    for hands, weight in matchups.items():
        deck = encode(card for card in spot.deck if not any(card in hand for hand in hands))
        boards, weights = _weighted_boards(deck, spot.board.count(UNKNOWN), _suited_needed(spot, hands))
        held = [encode(hand)[:, None] for hand in hands]
        for start in range(0, len(weights), BATCH):
            batch = boards[:, start : start + BATCH]
            board = np.vstack([known.repeat(batch.shape[1], axis=1), batch])
            yield Deals(held, board, weights[start : start + BATCH] * weight)


def _suit_symmetries(spot: Spot) -> list[dict[str, str]]:
    """The ways to swap suits that leave the board, the deck and each known hand as they are."""
    fixed = [set(cards) - {UNKNOWN} for cards in (spot.board, spot.deck, *spot.hands)]
    renamings = ({card: card[0] + suits[suit_of(card)] for card in STANDARD} for suits in permutations(SUITS))
    return [new for new in renamings if all({new[card] for card in cards} == cards for cards in fixed)]


def _suited_needed(spot: Spot, hands: Hands) -> list[int]:
    """For each suit, the fewest of the cards to come that could make somebody a flush. Two hole cards play at most."""

    def suited(cards: Cards, suit: str) -> int:
        return sum(card[1] == suit for card in cards)

    return [5 - suited(spot.board, suit) - min(2, max(suited(hand, suit) for hand in hands)) for suit in SUITS]


def _weighted_boards(deck: Array, size: int, needed: list[int]) -> tuple[Array, Array]:
    ranks, plain = _collections(deck, size)
    boards, weights = [], []
    for suit, least in enumerate(needed):
        in_suit = deck & 3 == suit
        for count in range(least, size + 1):
            suited = deck[in_suit][choices(in_suit.sum(), count)]
            others, ways = _collections(deck[~in_suit], size - count)
            others, ways = others[:, ways > 0], ways[ways > 0]
            board = np.vstack([suited.repeat(len(ways), axis=1), np.tile(others, suited.shape[1])])
            weight = np.tile(ways, suited.shape[1])
            plain -= np.bincount(number(RANK_OF[board]), weight, minlength=len(plain))
            boards.append(board)
            weights.append(weight)
    return np.hstack([ranks[:, plain > 0], *boards]), np.concatenate([plain[plain > 0], *weights])


def _collections(deck: Array, size: int) -> tuple[Array, Array]:
    """Every collection of ranks as suitless cards, and the number of ways to draw each from the deck."""
    left = np.bincount(RANK_OF[deck], minlength=RANK_COUNT)
    ranks = multisets(size)
    ways = np.ones(ranks.shape[1])
    for rank in range(RANK_COUNT):
        ways *= _CHOOSE[left[rank]].take((ranks == rank).sum(axis=0))
    return ranks.astype(np.intp) + SUITLESS, ways
