"""A hand's share of the pot, on two readings of what the opponents hold."""

from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.bots import estimates
from engine.bots.estimates.flop import equities_against
from engine.bots.first_round import widening
from engine.bots.later_rounds import range_strength_of
from engine.bots.situation import Situation
from engine.bots.starting_hands import sampled_deals, top_fraction
from engine.cards import Cards
from engine.variants import Game

# A bot gives a bettor less credit than is due, so that it cannot be pushed around. A judgement should not.
_BETTORS = 1.25
_SPREAD = 1.45
_PREFLOP_SPREAD = 2
_PREFLOP_RUNS = 5  # A whole board uses up the pack in nine run-outs, so one run says little.
_HANDS_A_RUN = 12


class Equity(NamedTuple):
    against_loose: float  # Opponents who bet and call with a lot.
    against_tight: float

    @property
    def mean(self) -> float:
        return fmean(self)


def equity_of(spot: Situation, runs: int) -> Equity:
    """Its sampling is seeded by the cards in sight, so a decision is always judged the same."""
    rng = Random("".join(spot.exposed))
    if spot.street:
        strength = range_strength_of(spot) * (_BETTORS if spot.legal.call else 1)
        readings = (max(strength / _SPREAD, 1), strength * _SPREAD)
        return Equity(*(fmean(estimates.equity(spot, each, rng) for _ in range(runs)) for each in readings))
    # About 28% of hands put in 10 big blinds before the flop, and 5% put in 100.
    top = 1.6 * widening(spot) / ((spot.bet + spot.legal.call) / spot.big_blind) ** 0.75
    readings = (top * _PREFLOP_SPREAD, top / _PREFLOP_SPREAD)
    return Equity(*(_against_top(spot, each, runs * _PREFLOP_RUNS, rng) for each in readings))


def _against_top(spot: Situation, top: float, runs: int, rng: Random) -> float:
    possible = list(filter(set(spot.cards).isdisjoint, _best_first(spot.game)))
    hands = possible[: max(round(top * len(possible)), 2 * _HANDS_A_RUN)]
    return fmean(equities_against(spot, [spot.cards], rng.sample(hands, _HANDS_A_RUN), rng)[0] for _ in range(runs))


@cache
def _best_first(game: Game) -> list[Cards]:
    return sorted(sampled_deals(game), key=lambda cards: top_fraction(game, cards))
