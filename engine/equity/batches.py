"""`score` for many hands at once.

As in `engine.ranking.high`, a hand's weights add up to its counts of each rank and suit. Here the sum must fit 64 bits,
and the rank counts are looked up in two halves, so that the tables are small enough for the processor's cache.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from engine.cards import STANDARD, rank_of, suit_of
from engine.equity.arrays import BATCH, WILD, Array, by_card, encode, multisets
from engine.equity.tables import any_five_table, flush_table
from engine.errors import Malformed
from engine.evaluate import score
from engine.ranking.high import FLUSH_BITS, STANDARD_HIGH, SUIT_BIAS

_FROM_TEXT = np.full(1 << 16, len(STANDARD), dtype=np.uint8)  # From a card's two bytes to its code.
_FROM_TEXT[[int.from_bytes(card.encode()) for card in STANDARD]] = encode(STANDARD)

_LOW_RANKS = 7
_LOW_SHIFT, _HIGH_SHIFT = 16, 33
_RANK_WEIGHTS = np.array(
    [5**rank << _LOW_SHIFT if rank < _LOW_RANKS else 5 ** (rank - _LOW_RANKS) << _HIGH_SHIFT for rank in range(WILD)]
)
_WEIGHTS = by_card(lambda card: _RANK_WEIGHTS[rank_of(card) - 2] + (1 << 4 * suit_of(card)), STANDARD)
_PAIR_WEIGHTS = np.add.outer(_WEIGHTS, _WEIGHTS).ravel()
_SUIT_BITS = by_card(lambda card: 1 << 16 * suit_of(card) + rank_of(card) - 2, STANDARD)


def score_hands(hands: Any) -> Array:
    if isinstance(hands, np.ndarray) and hands.dtype.kind not in "UO":
        return _score_numbers(hands)
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise Malformed("wrong_hand_count", "Hands come as a list, or as an array with a row for each.")
    hands = list(hands)
    codes = _read_plain(hands)
    scores = np.zeros(len(hands), dtype=np.int32) if codes is None else _score_codes(codes)
    for row in (scores == 0).nonzero()[0].tolist():
        scores[row] = _score_one(row, hands[row])
    return scores


def _score_numbers(hands: Array) -> Array:
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        message = f"Each row of the array is a hand of five to seven cards, but its shape is {hands.shape}."
        raise Malformed("wrong_card_count", message)
    if hands.dtype.kind not in "iu" or (hands.size and not 0 <= hands.min() <= hands.max() < len(STANDARD)):
        raise Malformed("unknown_card", "Card numbers are integers from 0 to 51.")
    scores = _score_codes(hands)
    if not scores.all():
        row = int(scores.argmin())
        _score_one(row, [STANDARD[code] for code in hands[row]])  # Raises the error that names the card.
    return scores


def _read_plain(hands: list[Any]) -> Array | None:
    """The codes, if the hands are all written alike in canonical cards: as lists, as `AsKd...` or as `As Kd ...`."""
    try:
        is_text = isinstance(hands[0], str)
        if not is_text and len(set(map(len, hands))) > 1:
            return None
        text = "\n".join(hands if is_text else map(" ".join, hands)) + "\n"
        lines = np.frombuffer(text.encode("ascii"), dtype=np.uint8).reshape(len(hands), -1)
    except (IndexError, TypeError, ValueError):
        return None
    step = 3 if text[2:3] == " " else 2
    size, spare = divmod(lines.shape[1] + step - 3, step)
    if spare or not 5 <= size <= 7 or not (is_text or size == len(hands[0])):
        return None
    if (lines[:, -1] != ord("\n")).any() or (step == 3 and (lines[:, 2:-1:3] != ord(" ")).any()):
        return None
    codes = _FROM_TEXT.take(lines[:, :-1:step] * np.uint16(256) + lines[:, 1::step])
    return codes if codes.max() < len(STANDARD) else None


def _score_one(row: int, cards: Any) -> int:
    try:
        return score(cards)
    except Malformed as error:
        raise Malformed(error.code, f"In hand {row}: {error.message}", hand=row, **error.context) from None


def _score_codes(hands: Array) -> Array:
    """A hand that has a card twice scores 0."""
    scores = np.empty(len(hands), dtype=np.int32)
    for start in range(0, len(hands), BATCH):
        scores[start : start + BATCH] = _score(hands[start : start + BATCH].T.astype(np.uint8, order="C"))
    return scores


def _score(cards: Array) -> Array:
    size = len(cards)
    total = (_WEIGHTS * (size % 2) + SUIT_BIAS).take(cards[-1])  # The last card counts here if it is in no pair.
    for first, second in zip(cards[::2], cards[1::2], strict=False):
        total += _PAIR_WEIGHTS.take(first * np.uint16(len(_WEIGHTS)) + second)
    low, high = _halves(total)
    steps, starts = _numbering(size)
    # Repeated cards can lead anywhere, so the look-ups are kept within their tables.
    numbers = steps.take(low, mode="clip") + starts.take(high, mode="clip")
    scores: Array = any_five_table(STANDARD_HIGH, size).take(numbers, mode="clip")

    (flushes,) = (total & FLUSH_BITS != 0).nonzero()
    suits = np.bitwise_or.reduce(_SUIT_BITS.take(cards.take(flushes, axis=1)))
    by_suit = flush_table(STANDARD_HIGH).take(suits >> np.arange(0, 64, 16)[:, None] & 0xFFFF)
    scores[flushes] = by_suit.max(axis=0)  # Seven cards cannot hold both a flush and a full house.

    for place in range(1, size):
        if (repeats := cards[:place] == cards[place]).any():
            scores[repeats.any(axis=0)] = 0
    return scores


def _halves(total: Array) -> tuple[Array, Array]:
    return total >> _LOW_SHIFT & (1 << _HIGH_SHIFT - _LOW_SHIFT) - 1, total >> _HIGH_SHIFT


@cache
def _numbering(size: int) -> tuple[Array, Array]:
    """`multisets` lists together the collections that share their high ranks, and in each group the low ranks come in
    the same order. So a collection's number is the start of its group plus a step that its low ranks decide.
    """
    ranks = multisets(size)
    (numbers,) = ((ranks[0] != WILD) & (ranks[4:] != ranks[:-4]).all(axis=0)).nonzero()
    low, high = _halves(_RANK_WEIGHTS[ranks[:, numbers]].sum(axis=0))
    steps, starts = np.zeros(low.max() + 1, dtype=np.int32), np.full(high.max() + 1, numbers[-1], dtype=np.int32)
    np.minimum.at(starts, high, numbers)
    steps[low] = numbers - starts[high]
    return steps, starts
