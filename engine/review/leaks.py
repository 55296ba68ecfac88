"""Lasting leaks: lapses that come more often than they do for a sound player, by more than chance explains."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from engine.review.hands import HandReview
from engine.review.judgements import Leak, Sureness

# The part of their chances in which a sound player may lapse, for variety or from another opinion of a hand.
TOLERATED: dict[Leak, float] = {
    "plays_too_many_hands": 0.06,
    "plays_too_few_hands": 0.08,
    "limps": 0.2,
    "calls_raises_too_often": 0.07,
    "folds_to_raises_too_often": 0.15,
    "rarely_reraises": 0.25,
    "calls_too_often": 0.1,
    "folds_too_often": 0.12,
    "misses_value": 0.15,
    "bluffs_too_often": 0.33,
}
# Standard errors above what is tolerated.
_LIKELY = 2
_CLEAR = 4
_LEAST_LAPSES = 5


class Finding(NamedTuple):
    leak: Leak
    lapses: int
    chances: int
    sureness: Sureness


def find_leaks(reviews: Iterable[HandReview]) -> list[Finding]:
    """The surest comes first."""
    chances, lapses = Counter[Leak](), Counter[Leak | None]()
    for review in reviews:
        chances.update(review["chances"])
        lapses.update(lapse["leak"] for lapse in review["lapses"])
    excess = {
        leak: (lapses[leak] - 0.5 - rate * chances[leak]) / sqrt(rate * (1 - rate) * chances[leak])
        for leak, rate in TOLERATED.items()
        if lapses[leak] >= _LEAST_LAPSES
    }
    return [
        Finding(leak, lapses[leak], chances[leak], "clear" if excess[leak] >= _CLEAR else "likely")
        for leak in sorted(excess, key=excess.__getitem__, reverse=True)
        if excess[leak] >= _LIKELY
    ]
