"""Chooses between counting and sampling, and adds up who wins."""

from collections.abc import Iterable

import numpy as np

from engine.amounts import format_number
from engine.equity.arrays import Array, Deals
from engine.equity.boards import distinct_matchups, every_board
from engine.equity.dealer import Dealer
from engine.equity.matchups import ATTEMPTS, Matchups, list_matchups, sample_matchups
from engine.equity.scoring import score_deals
from engine.equity.spot import Spot
from engine.errors import Malformed
from engine.language import gettext as _

DEFAULT_TRIALS = 100_000
FEWEST_DEFAULT_TRIALS = 1_000
QUICK_DEALS = 2_200_000
"""Dealing every deal is quick up to this many deals times hands. A hand against a random one on the flop just fits."""
QUICK_MATCHUPS = 60
"""Counting boards by rank is quick up to this many matchups times hands."""
MAX_ATTEMPTS = 30_000_000
"""The most tries at dealing ranges that keep needing the same cards."""


class Tally:
    def __init__(self, spot: Spot, batches: Iterable[Deals], deals: int) -> None:
        self.deals = deals
        self.weight = 0.0
        self.portions, self.squares, self.wins, self.ties = np.zeros((4, len(spot.hands)))
        for batch in batches:
            portions = _portions(spot, batch)
            weighted = portions * batch.weights
            wins = ((portions == 1) * batch.weights).sum(axis=1)
            self.weight += batch.weights.sum()
            self.portions += weighted.sum(axis=1)
            self.squares += (weighted * portions).sum(axis=1)
            self.wins += wins
            self.ties += ((portions > 0) * batch.weights).sum(axis=1) - wins

    def mean(self, sums: Array) -> tuple[float, ...]:
        return tuple((sums / self.weight).tolist())

    def standard_error(self) -> tuple[float, ...]:
        if self.deals == 1:
            # One trial has no variance to measure, so report the largest error that a portion can have.
            return (0.5,) * len(self.portions)
        variance = np.maximum(self.squares - self.portions**2 / self.deals, 0) / (self.deals - 1)
        return tuple(np.sqrt(variance / self.deals).tolist())


def solve(spot: Spot, trials: int | None, seed: int) -> tuple[Tally, bool]:
    """The tally, and whether it is exact."""
    lists = list_matchups(spot)
    dealer = Dealer(spot, lists)
    count, hands = dealer.count(), len(spot.hands)
    if count and (trials is None or count <= trials):
        matchups = distinct_matchups(spot, lists)
        if matchups and len(matchups) * hands <= QUICK_MATCHUPS:
            return Tally(spot, every_board(spot, matchups), count), True
        if trials or count <= max(QUICK_DEALS // hands, DEFAULT_TRIALS):
            return Tally(spot, dealer.every_deal(), count), True
    random = np.random.default_rng(seed)
    trials = _trials_to_run(lists, trials, random)
    return Tally(spot, dealer.sample(trials, random), trials), False


def _trials_to_run(lists: list[Matchups], trials: int | None, random: np.random.Generator) -> int:
    """The trials to run, judged by how often a first try deals the ranges without a clash."""
    if len(lists) == 1:
        return trials or DEFAULT_TRIALS
    most: int = sample_matchups(lists, ATTEMPTS, random).shape[1] * MAX_ATTEMPTS // ATTEMPTS
    if most < min(trials or FEWEST_DEFAULT_TRIALS, FEWEST_DEFAULT_TRIALS):
        message = _(
            "These ranges need the same cards so often that they can seldom or never be dealt at once. Widen some."
        )
        raise Malformed("impossible_range", message)
    if trials and trials > most:
        message = _("These ranges need the same cards so often that only about %(most)s trials are possible.")
        raise Malformed("bad_trials", message % {"most": format_number(most)}, limit=most)
    return trials or min(DEFAULT_TRIALS, most)


def _portions(spot: Spot, deals: Deals) -> Array:
    """Each hand's part of the pot in each deal. A share for which nobody qualifies goes to the others."""
    portions = np.zeros((len(spot.hands), len(deals.weights)))
    awarded = np.zeros(len(deals.weights))
    for share in spot.game.shares:
        scores = score_deals(spot.game, share, deals)
        best = scores.max(axis=0)
        winners = scores == best
        portions += winners * ((best > 0) / winners.sum(axis=0))
        awarded += best > 0
    portions /= awarded
    return portions
