"""What a check, call or raise is worth: each opponent answers once, and a rule of thumb values the play after that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from engine.bots.strong import ranges
from engine.bots.strong.betting import PREFLOP, RIVER, Betting, Spot
from engine.bots.strong.ranges import Matchup
from engine.bots.strong.usual_play import Rates

# By street. Beating one hand makes it likelier to beat the next, as long as cards that help against both are to come.
_CORRELATION = (1, 0.5, 0.3, 0)
# By street: how much the betting still to come matters.
_PLAY_TO_COME = (1.1, 1.1, 0.7, 0)
# By street, how many tiers nobody folds, and how many few do. From the flop on, they are about a good top pair and a
# middle pair. A player who often folds will not when their range is down to these.
_SELDOM_FOLDED = ((13, 13), (8, 14), (8, 13), (6, 12))
_USUAL_RAISE = 0.75  # Pots.


class Rival(NamedTuple):
    """An opponent who stays in."""

    name: str
    equity: float  # The bot's, against this opponent alone.


class Caller(NamedTuple):
    chance: float
    rival: Rival


@dataclass(frozen=True)
class Outlook:
    me: str
    betting: Betting
    matchups: Mapping[str, Matchup]
    rates: Callable[[str, Spot], Rates]
    playability: float  # How much more of its equity this hand wins than most do, by making strong hands.

    def value(self, to: int) -> float:
        """The chips that it expects to gain, compared with folding, by having `to` in this round."""
        after = self.betting.after(self.me, to)
        pending = after.to_act_after(self.me)
        staying = [Rival(name, each.equity()) for name, each in self.matchups.items() if name not in pending]
        value, unraised, callers = 0.0, 1.0, []
        for place, name in enumerate(pending, 1):
            spot = after.spot(name, pending[place:])
            rates, matchup = self.rates(name, spot), self.matchups[name]
            never, seldom = map(matchup.share_of_best, _SELDOM_FOLDED[spot.street])
            rates = rates._replace(folds=min(rates.folds, max(1 - 0.3 * never - 0.7 * seldom, 0)))
            if rates.aggression:
                value += unraised * rates.aggression * self._if_raised(after, name, spot, rates, staying)
                unraised *= 1 - rates.aggression
            rival = Rival(name, matchup.equity(ranges.calling(spot, rates)))
            callers.append(Caller(1 - rates.folds / (1 - rates.aggression), rival))
        value += unraised * sum(chance * self._winnings(after, staying + some) for chance, some in _outcomes(callers))
        return value - (after.pot - self.betting.pot)

    def _if_raised(self, betting: Betting, name: str, spot: Spot, rates: Rates, staying: list[Rival]) -> float:
        """The bot calls or folds, whichever is better. Most of the others will have folded."""
        stake, is_overbet = betting.stakes[name], rates.overbets > 0.5
        pots = min(spot.depth, _USUAL_RAISE) if not is_overbet and spot.depth > 2 * _USUAL_RAISE else spot.depth
        raised = betting.after(name, betting.price + round(pots * (betting.pot + betting.price - stake.bet)))
        called = raised.after(self.me, raised.price)
        all_in = [rival for rival in staying if not betting.stakes[rival.name].stack]
        equity = self.matchups[name].equity(ranges.raising(spot, rates, is_overbet=is_overbet))
        if betting.street > PREFLOP:
            equity **= 1 + 0.2 * (len(self.matchups) - len(all_in) - 1)
        return max(self._winnings(called, [*all_in, Rival(name, equity)]) - (called.pot - raised.pot), 0)

    def _winnings(self, betting: Betting, rivals: Sequence[Rival]) -> float:
        """What it takes from the pots if these opponents call, and the rest fold."""
        totals = {name: stake.total for name, stake in betting.stakes.items()}
        dead = betting.pot - sum(totals.values())
        mine, deepest = betting.stakes[self.me], 0
        for rival in rivals:
            stake = betting.stakes[rival.name]
            call = min(betting.price - stake.bet, stake.stack)
            totals[rival.name] += call
            deepest = max(deepest, stake.stack - call)
        won, counted = 0.0, 0
        for level in sorted({mine.total, *(min(totals[rival.name], mine.total) for rival in rivals)}):
            pot = dead + sum(min(total, level) for total in totals.values())
            equities = [rival.equity for rival in rivals if totals[rival.name] >= level]
            won += (pot - counted) * _share(equities, betting.street)
            counted = pot
        if betting.street == RIVER or not (behind := min(mine.stack, deepest)):
            return won
        return won * (
            1 + _PLAY_TO_COME[betting.street] * behind / (behind + 1.5 * counted) * self._edge(betting, rivals)
        )

    def _edge(self, betting: Betting, rivals: Sequence[Rival]) -> float:
        """With chips behind, strong hands win more than their equity, and weak ones are often bet off theirs."""
        equity = sum(rival.equity for rival in rivals) / len(rivals)
        order = list(self.betting.stakes)
        is_last = all(order.index(rival.name) < order.index(self.me) for rival in rivals)
        if self.betting.street == PREFLOP:
            edge = 1.2 * (equity - 0.45) + 1.5 * max(equity - 0.62, 0) + (-0.09 if is_last else -0.25)
            edge += 0.05 * (betting.raiser == self.me)
        else:
            edge = 0.8 * (equity - 0.55) + 2 * max(equity - 0.78, 0) + (0.05 if is_last else -0.06)
        return edge + self.playability - 0.04 * (len(rivals) - 1)


def _outcomes(callers: list[Caller]) -> list[tuple[float, list[Rival]]]:
    """Who calls: nobody, each one alone, or several. The likeliest stand for every way in which several can."""
    outcomes: list[tuple[float, list[Rival]]] = [(prod(1 - caller.chance for caller in callers), [])]
    for caller in callers:
        alone = caller.chance * prod(1 - other.chance for other in callers if other is not caller)
        outcomes.append((alone, [caller.rival]))
    several = 1 - sum(chance for chance, _ in outcomes)
    if several > 1e-6:
        count = (sum(caller.chance for caller in callers) - sum(chance for chance, _ in outcomes[1:])) / several
        outcomes.append((several, [caller.rival for caller in sorted(callers, reverse=True)[: round(count)]]))
    return [outcome for outcome in outcomes if outcome[0] > 1e-6]


def _share(equities: Sequence[float], street: int) -> float:
    """Equity against several hands, from that against each."""
    correlated = 1 / (1 + sum((1 - equity) / equity for equity in equities))
    return _CORRELATION[street] * correlated + (1 - _CORRELATION[street]) * prod(equities)
