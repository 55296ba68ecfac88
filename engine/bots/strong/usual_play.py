"""How often a sound player folds and raises in each spot. The bot expects this of anyone it has not yet watched."""

from typing import NamedTuple

from engine.bots.strong.betting import FLOP, PREFLOP, RIVER, Spot

# The part of all hands that is worth a first raise, by how many players are still to act.
_OPENS = (0.5, 0.48, 0.42, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP_OPENS = 0.72
# How often a player bets when nobody has, by `Spot.initiative`.
_LEADS = {1: 0.56, 0: 0.4, -1: 0.15}


class Rates(NamedTuple):
    folds: float
    raises: float  # Of the times that they do not fold.
    overbets: float  # Of the times that they raise.

    @property
    def aggression(self) -> float:
        """The part of the range that bets or raises."""
        return (1 - self.folds) * self.raises


def usual_rates(spot: Spot) -> Rates:
    if spot.street == PREFLOP:
        plays, raises = _against_a_raise(spot) if spot.raises else _unraised(spot)
        overbets = min(0.04 + (3.5 / max(spot.depth, 1)) ** 3, 0.6)  # Short stacks move all-in.
    else:
        plays, raises = _after_the_flop(spot)
        overbets = 0.1
    return Rates(1 - min(max(plays, 0.02), 0.98) if spot.odds else 0, raises if spot.depth else 0, overbets)


def _opens(behind: int, dealt_in: int) -> float:
    return _HEADS_UP_OPENS if dealt_in == 2 else _OPENS[behind]


def _unraised(spot: Spot) -> tuple[float, float]:
    if spot.kind == "option":
        return 1, 0.25 / max(spot.limpers, 1) ** 0.5
    opens = _opens(spot.behind, spot.dealt_in) * (0.6 if spot.limpers else 1)
    plays = opens + (0.15 if spot.limpers or spot.behind == 1 else 0.03)
    return plays, opens / plays


def _against_a_raise(spot: Spot) -> tuple[float, float]:
    if spot.kind == "limped":
        return 1.38 - 2.4 * spot.odds, 0.12
    if spot.kind == "reraised":
        return 1.38 - 2.4 * spot.odds + 0.2 * (spot.depth == 0 and spot.blinds < 30), 0.22 if spot.raises < 3 else 0.4
    plays = 0.45 * _opens(spot.behind_opener, spot.dealt_in) ** 0.7 * (0.4 / spot.odds) ** 2.2
    plays *= (2.5 / spot.blinds) ** 0.4 * 0.4 ** (spot.raises - 1) * (0.78 if spot.behind else 1.1)
    plays *= 1 + 0.9 / (1 + spot.depth) ** 2  # With no betting to come, a hand keeps all its equity.
    return min(plays, 0.9), 0.42 if spot.behind or spot.raises > 1 else 0.2


def _after_the_flop(spot: Spot) -> tuple[float, float]:
    if spot.kind == "lead":
        return 1, _LEADS[spot.initiative] * (0.8 if spot.street == RIVER else 1) / spot.opponents**0.4
    # A bluff breaks even if it wins this often. Where several can call, each need do so less.
    break_even = spot.odds / (1 - spot.odds)
    plays = (0.95 - 0.9 * min(break_even, 1)) ** (1 + 0.3 * min(spot.behind, 3))
    # Players go on more readily with two cards to come, and once they have put chips in on this board.
    reluctance = (0.95 if spot.street == FLOP else 1.25) - 0.12 * (spot.rounds_paid + (spot.kind == "raised"))
    return plays**reluctance, 0.17 if spot.street == FLOP else 0.12
