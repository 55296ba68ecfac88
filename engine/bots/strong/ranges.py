"""The hands that an opponent may hold, narrowed by each of their moves.

A player who raises a fifth of the time is taken to do so with most of the best fifth of their range, and some bluffs.
So the raise of a player who always raises says nothing, and that of one who seldom does says much.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from engine.bots.strong.betting import PREFLOP, Move, Spot
from engine.bots.strong.combos import COMBOS, COMBOS_WITH
from engine.bots.strong.strengths import PREFLOP_TIERS, board_tiers
from engine.bots.strong.usual_play import Rates, usual_rates
from engine.cards import Cards

# The part of a sound player's bets that are bluffs, by street. Of their raises it is less.
_BLUFFS = (0.15, 0.32, 0.26, 0.21)
_SLOW_PLAYS = 0.15
# Nobody's range ends exactly where the bot thinks, and anybody may turn up with anything.
_BLUR = 0.45
_SURPRISES = 0.02

Selection = list[tuple[float, float]]
"""A part of a range, as a sum of terms. Each is a factor, and the top fraction of the range that it multiplies."""


class Observed(NamedTuple):
    street: int
    selection: Selection


def observe(move: Move, rates: Rates) -> Observed:
    if move.choice == "raise":
        return Observed(move.spot.street, raising(move.spot, rates, is_overbet=move.is_overbet))
    return Observed(move.spot.street, calling(move.spot, rates))


def raising(spot: Spot, rates: Rates, *, is_overbet: bool = False) -> Selection:
    often = rates.aggression * (rates.overbets ** (0.7 if spot.street == PREFLOP else 0.5) if is_overbet else 1)
    value, bluffs = _value_and_bluffs(spot, rates, max(often, 0.005))
    return _blurred(value + bluffs)


def calling(spot: Spot, rates: Rates) -> Selection:
    """What is left of the hands that go on, without those that raise. Bluffs come from the hands that would fold."""
    value, bluffs = _value_and_bluffs(spot, rates, min(rates.aggression, 0.97 * (1 - rates.folds)))
    raised = value if rates.folds else value + bluffs
    return _blurred([(1, 1 - rates.folds), *((-factor, top) for factor, top in raised)])


def _value_and_bluffs(spot: Spot, rates: Rates, often: float) -> tuple[Selection, Selection]:
    """A player who raises less than is usual has left out the bluffs first."""
    bluffs = 0.0 if spot.kind == "open" else _BLUFFS[spot.street] * (0.6 if spot.kind in ("bet", "raised") else 1)
    bluffs *= min(rates.aggression / max(usual_rates(spot).aggression, 0.005), 1) ** 1.5
    fast_plays = 1 - _SLOW_PLAYS * (1 - rates.raises)
    value = min(often * (1 - bluffs) / fast_plays, 1)
    middling = min(value + 0.35 * (1 - often), 0.999)
    bluffed = min(often * bluffs / (1 - middling), 1)
    return [(fast_plays, value)], [(bluffed, 1), (-bluffed, middling)]


def _blurred(selection: Selection) -> Selection:
    terms: Selection = [(_SURPRISES * sum(factor * top for factor, top in selection), 1)]
    for factor, top in selection:
        width = _BLUR * min(top, 1 - top)
        terms += (factor / 3, top - width), (factor / 3, top), (factor / 3, top + width)
    return terms


class Range:
    """`weights` is by combo, and `shares` by tier of the latest street. Each adds up to 1."""

    def __init__(self, cards: Cards, board: Cards, observed: Sequence[Observed]) -> None:
        weights = [1.0] * len(COMBOS)
        for card in cards:
            for index in COMBOS_WITH[card]:
                weights[index] = 0
        last = max(len(board) - 2, PREFLOP)
        for street in sorted({last, *(each.street for each in observed)}):
            tiers = board_tiers(board[: street + 2]) if street else PREFLOP_TIERS
            before = [sum(map(weights.__getitem__, members)) for members in tiers.members]
            total = sum(before)
            shares = [weight / total for weight in before]
            for each in observed:
                if each.street == street:
                    shares = _selected(shares, each.selection)
            factors = [new / old if old else 0 for new, old in zip(shares, before, strict=True)]
            weights = list(map(mul, weights, map(factors.__getitem__, tiers.of_combo)))
        self.weights, self.shares = weights, shares


def _selected(shares: Sequence[float], selection: Selection) -> list[float]:
    ends = [0, *accumulate(shares)]
    steps, parts = [0.0] * (len(shares) + 1), [0.0] * len(shares)
    for factor, top in selection:
        tier = min(bisect_right(ends, top * ends[-1]), len(shares)) - 1
        steps[0] += factor
        steps[tier] -= factor
        parts[tier] += factor * (top * ends[-1] - ends[tier])
    chosen = [
        max(share * factor + part, share * 1e-6)
        for share, factor, part in zip(shares, accumulate(steps), parts, strict=False)
    ]
    total = sum(chosen)
    return [share / total for share in chosen]


class Matchup:
    """The bot's equity against one opponent's range, or against any part of it."""

    def __init__(self, shares: Sequence[float], equities: Sequence[float]) -> None:
        self._equities = equities
        self._ends = [0, *accumulate(shares)]
        self._won = [0, *accumulate(map(mul, shares, equities))]

    def share_of_best(self, tiers: int) -> float:
        return self._ends[tiers]

    def equity(self, selection: Iterable[tuple[float, float]] = ((1, 1),)) -> float:
        won = size = 0.0
        for factor, top in selection:
            tier = min(bisect_right(self._ends, top), len(self._equities)) - 1
            won += factor * (self._won[tier] + (top - self._ends[tier]) * self._equities[tier])
            size += factor * top
        return min(max(won / size, 0.001), 0.999)
