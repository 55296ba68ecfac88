"""What a match found, and how sure it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)
_EXACT_T = {1: 12.706, 2: 4.303}


@dataclass(frozen=True)
class Forfeit:
    hand: int  # Its number in the match, and in the PHH file.
    player: str
    reason: str


@dataclass(frozen=True)
class WinRate:
    bb_per_100: float
    margin: float
    """Half the width of the 95% confidence interval. It is infinite after only one deal."""
    chips: int
    forfeits: int

    @property
    def interval(self) -> tuple[float, float]:
        return self.bb_per_100 - self.margin, self.bb_per_100 + self.margin


@dataclass(frozen=True)
class MatchResult:
    hands: int
    deals: int
    seed: str
    players: dict[str, WinRate]
    forfeits: tuple[Forfeit, ...]
    """Each player's earliest forfeits. `WinRate.forfeits` counts them all."""

    def __str__(self) -> str:
        width = max(map(len, ["Player", *self.players]))
        lines = [f"{'Player':{width}}  {'bb/100':>9}  {'95% interval':>22}  Forfeits"]
        for name, rate in self.players.items():
            interval = "{:+,.1f} to {:+,.1f}".format(*rate.interval)
            lines.append(f"{name:{width}}  {rate.bb_per_100:>+9,.1f}  {interval:>22}  {rate.forfeits:>8,}")
        lines.append(f"{self.hands:,} hands, with each deal played from every seat. Seed: {self.seed}")
        for name in self.players:
            if first := next((forfeit for forfeit in self.forfeits if forfeit.player == name), None):
                lines.append(f"{name} first forfeited hand {first.hand}. {first.reason}")
        return "\n".join(lines)


def win_rate(by_deal: Sequence[int], hands_a_deal: int, big_blind: int, forfeits: int) -> WinRate:
    """`by_deal` has a player's net chips over each deal's hands. Those hands share their cards, so they are not
    independent, and it is the deals that are the samples.
    """
    scale, deals = 100 / big_blind / hands_a_deal, len(by_deal)
    margin = students_t(deals - 1) * stdev(by_deal) / math.sqrt(deals) if deals > 1 else math.inf
    return WinRate(scale * fmean(by_deal), scale * margin, sum(by_deal), forfeits)


def students_t(degrees: int) -> float:
    """The 97.5th percentile, to 0.2%, by the Cornish-Fisher series. SciPy would be a large dependency for this."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _EXACT_T.get(degrees) or sum(term / degrees**power for power, term in enumerate(terms))
