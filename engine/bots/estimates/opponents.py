"""The hands that opponents may end with, and how one hand fares against them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from engine.bots.situation import Opponent, Situation

T = TypeVar("T")

Scores = Sequence[int]
"""One hand's score for each share of the pot."""


class OpponentScores(NamedTuple):
    by_share: list[list[int]]  # Sorted.
    players: float  # How many opponents hold such hands.


def sort_scores(hands: Iterable[Scores], players: float) -> OpponentScores:
    return OpponentScores([sorted(column) for column in zip(*hands, strict=True)], players)


def threat_weight(spot: Situation, opponent: Opponent) -> float:
    """From 0 to 1. An opponent who has yet to call a bet will often fold, and a caller is weaker than a bettor."""
    if not spot.legal.call or opponent.has_raised or not opponent.stack:
        return 1
    return 0.6 if opponent.bet >= spot.price else 0.25


def best_first(hands: Sequence[T], scores: Sequence[Scores]) -> list[T]:
    """In a split game a hand is as good as the sum of its places in each half."""
    by_share = sort_scores(scores, 1).by_share
    worth = [sum(map(bisect_left, by_share, hand)) for hand in scores]
    return [hands[index] for index in sorted(range(len(hands)), key=worth.__getitem__, reverse=True)]


def likely_hands(ordered: Sequence[T], range_strength: float, count: int) -> list[T]:
    """Picks evenly if `range_strength` is 1, and more of the best hands as it grows. Some bluffs always remain."""
    return [ordered[int(((step + 0.5) / count) ** range_strength * len(ordered))] for step in range(count)]


def portion(mine: Scores, opponents: Sequence[OpponentScores]) -> float:
    """The expected part of the pot. The first share takes it all when nobody qualifies for the second."""
    wins = [1.0] * len(mine)
    no_second = 0.0 if mine[-1] else 1.0
    for by_share, players in opponents:
        for share, scores in enumerate(by_share):
            beaten = (bisect_left(scores, mine[share]) + bisect_right(scores, mine[share])) / 2
            wins[share] *= (beaten / len(scores)) ** players
        if no_second:
            no_second *= (bisect_right(by_share[-1], 0) / len(by_share[-1])) ** players
    return (wins[0] + (wins[-1] if mine[-1] else wins[0] * no_second)) / 2
