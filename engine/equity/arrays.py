"""Many deals at once. An array of cards has a row for each card and a column for each deal.

A card's code is its place in the pack with jokers, so its rank is `code >> 2`, with the joker as a fourteenth rank.
Past the real cards come suitless ones, which stand for a card of that rank whose suit cannot matter.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import WITH_JOKERS

Array = NDArray[Any]

RANK_COUNT = 14
WILD = 13
SUITLESS = 56
CODES = {card: code for code, card in enumerate(WITH_JOKERS)}
RANK_OF: Array = np.concatenate([np.arange(SUITLESS) >> 2, np.arange(13)])
BATCH = 16_384
"""Deals handled at a time: few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class Deals:
    """Cards that are the same in every deal may have a single column."""

    hands: list[Array]
    board: Array
    weights: Array
    """How many deals each column stands for, times the weight of its hands in their ranges."""


def encode(cards: Iterable[str]) -> Array:
    return np.array([CODES[card] for card in cards], dtype=np.intp)


def by_card(value: Callable[[str], int], cards: Iterable[str]) -> Array:
    """A look-up table from codes, with 0 for every other card."""
    table = np.zeros(len(RANK_OF), dtype=np.int64)
    for card in cards:
        table[CODES[card]] = value(card)
    return table


def choices(count: int, size: int) -> Array:
    """Every way to choose `size` numbers below `count`, a column each, the greatest first."""
    chosen = np.empty((0, 1), dtype=np.int8)
    below = np.array([count])
    for spare in reversed(range(size)):
        options = np.maximum(below - spare, 0)
        below = np.arange(options.sum()) - np.repeat(options.cumsum() - options, options) + spare
        chosen = np.vstack([np.repeat(chosen, options, axis=1), below.astype(np.int8)])
    return chosen


@cache
def multisets(size: int) -> Array:
    """Every collection of `size` ranks, repeats allowed, a column each. Its place here is its number."""
    return choices(RANK_COUNT + size - 1, size) - np.arange(size, dtype=np.int8)[::-1, None]


@cache
def steps(size: int) -> Array:
    """From the number of a collection of `size` ranks, and one more rank, to the number of the larger collection."""
    # Sums of powers of eight are distinct, and they rise in the order in which `multisets` lists them.
    powers = 8 ** np.arange(RANK_COUNT, dtype=np.int64)
    smaller, larger = (powers[multisets(each)].sum(axis=0) for each in (size, size + 1))
    table: Array = np.searchsorted(larger, powers[:, None] + smaller).T.copy()
    return table


def number(ranks: Iterable[Array], start: Array | int = 0, size: int = 0) -> Array:
    """The number of the collection that these ranks make, when added to collection `start` of `size` ranks."""
    reached = np.asarray(start)
    for held, rank in enumerate(ranks, size):
        reached = steps(held).take(reached * RANK_COUNT + rank)
    return reached
