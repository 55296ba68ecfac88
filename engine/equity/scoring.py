"""`Share.score` for many deals at once. Each function scores every hand, so that the board is read only once."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations

import numpy as np

from engine.cards import STANDARD, rank_of, suit_of
from engine.equity.arrays import RANK_OF, Array, Deals, by_card, number
from engine.equity.tables import ByRanks, any_five_table, flush_table, ranks_table, two_and_three_table
from engine.evaluate import faces_up
from engine.ranking import Share
from engine.ranking.badugi import Badugi
from engine.ranking.high import High
from engine.ranking.low import AceToFive, DeuceToSeven
from engine.ranking.scores import CEILING
from engine.ranking.shares import two_and_three
from engine.ranking.spades import Spade
from engine.variants import Game

_SUIT_SHIFTS = (0, 16, 32, 48)
_SUIT_COUNTS = by_card(lambda card: 1 << 4 * suit_of(card), STANDARD)


def score_deals(game: Game, share: Share, deals: Deals) -> Array:
    """A row of scores for each hand."""
    kept = [[hand[list(places)] for places in _ways_to_keep(len(hand), game.cards_held)] for hand in deals.hands]
    each = _score(game, share, [hand for ways in kept for hand in ways], deals.board)
    scores = np.empty((len(kept), len(deals.weights)), dtype=np.int32)
    for row, ways in zip(scores, kept, strict=True):
        row[:] = reduce(np.maximum, [next(each) for _ in ways])
    if share.qualifier:
        scores *= scores >= share.qualifier
    return scores


def _ways_to_keep(size: int, limit: int) -> Iterator[tuple[int, ...]]:
    return combinations(range(size), min(size, limit))


def _score(game: Game, share: Share, hands: list[Array], board: Array) -> Iterator[Array]:
    match ranking := share.ranking:
        case High() | AceToFive() if share.selection is two_and_three:
            return _two_and_three(ranking, hands, board)
        case High() | AceToFive():
            return _any_five(ranking, hands, board)
        case DeuceToSeven():
            return (CEILING - high for high in _any_five(ranking.high, hands, board))
        case Badugi():
            return (_badugi(ranking, hand) for hand in hands)
        case Spade():
            worth = by_card(ranking.worth.__getitem__, STANDARD)
            down = ~np.array(faces_up(game))
            return (worth[hand[down[: len(hand)]]].max(axis=0) for hand in hands)
    raise TypeError(f"Equity cannot score a {type(ranking).__name__}.")


@cache
def _suit_bits(ranking: High) -> Array:
    """Sixteen bits for each suit, laid out so that a sum of cards indexes the flush table. Wild cards are in all."""
    bits = by_card(lambda card: 1 << _SUIT_SHIFTS[suit_of(card)] + rank_of(card) - 2, STANDARD)
    wild = by_card(lambda _: sum(1 << shift + 13 for shift in _SUIT_SHIFTS), ranking.wild)
    return np.where(wild, wild, bits)


def _any_five(ranking: ByRanks, hands: list[Array], board: Array) -> Iterator[Array]:
    ranks = ranks_table(ranking)
    on_board = number(ranks[board])
    scores = (
        any_five_table(ranking, len(board) + len(hand)).take(number(ranks[hand], on_board, len(board)))
        for hand in hands
    )
    if not isinstance(ranking, High):
        return scores
    return map(np.maximum, scores, _any_flushes(ranking, hands, board))


def _any_flushes(ranking: High, hands: list[Array], board: Array) -> Iterator[Array]:
    bits, flushes = _suit_bits(ranking), flush_table(ranking)
    on_board = bits[board].sum(axis=0)
    for hand in hands:
        suits = on_board + bits[hand].sum(axis=0)
        yield reduce(np.maximum, [flushes.take(suits >> shift & 0xFFFF) for shift in _SUIT_SHIFTS])


def _two_and_three(ranking: ByRanks, hands: list[Array], board: Array) -> Iterator[Array]:
    table = two_and_three_table(ranking)
    rows = number(RANK_OF[board]) * table.shape[1]
    scores = (
        reduce(np.maximum, [table.take(rows + number(pair)) for pair in combinations(RANK_OF[hand], 2)])
        for hand in hands
    )
    if not isinstance(ranking, High):
        return scores
    return map(np.maximum, scores, _two_and_three_flushes(ranking, hands, board))


def _two_and_three_flushes(ranking: High, hands: list[Array], board: Array) -> Iterator[Array]:
    bits, flushes = _suit_bits(ranking), flush_table(ranking)
    # The bias sets the top bit of a suit's count once it reaches three on the board, or two in the hand.
    three_on_board = _SUIT_COUNTS[board].sum(axis=0) + 0x5555 & 0x8888
    for hand in hands:
        made = three_on_board & _SUIT_COUNTS[hand].sum(axis=0) + 0x6666
        (deals,) = made.nonzero()
        shift = 16 * ((made[deals] > 0x8).astype(np.int64) + (made[deals] > 0x80) + (made[deals] > 0x800))
        held, common = (
            bits[np.broadcast_to(cards, (len(cards), len(made)))[:, deals]] >> shift & 0xFFFF for cards in (hand, board)
        )
        triples = np.array([a | b | c for a, b, c in combinations(common, 3)])
        scores = np.zeros(len(made), dtype=np.int32)
        scores[deals] = reduce(np.maximum, [flushes.take(triples | a | b) for a, b in combinations(held, 2)]).max(
            axis=0
        )
        yield scores


def _badugi(ranking: Badugi, hand: Array) -> Array:
    marks = by_card(ranking.marks.__getitem__, STANDARD).astype(np.int32)[hand]
    # A badugi's score is a sum over its cards: each adds one to the size and takes away the bit of its rank.
    gains = (1 << 16) - (marks >> 4)
    best: Array = gains.max(axis=0)

    def extend(start: int, taken: Array, worth: Array) -> None:
        for card in range(start, len(hand)):
            more = worth + gains[card] * (taken & marks[card] == 0)
            np.maximum(best, more, out=best)
            if card + 1 < len(hand):
                extend(card + 1, taken | marks[card], more)

    for first in range(len(hand) - 1):
        extend(first + 1, marks[first], gains[first])
    return best + 0xFFFF
