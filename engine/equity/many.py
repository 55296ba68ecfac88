"""The public `score_many` function."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.evaluate import CardsLike

if TYPE_CHECKING:
    from engine.equity.arrays import Array


def score_many(hands: "Iterable[CardsLike] | Array") -> "Array":
    """A NumPy array with the `score` of each hand. It is quickest for an array with a row of card numbers for each.

    A card's number is 4 * (rank - 2) + suit, with the suits in the order `cdhs`: `2c` is 0 and `As` is 51.
    """
    from engine.equity.batches import score_hands  # NumPy takes longer to import than the whole engine.

    return score_hands(hands)
