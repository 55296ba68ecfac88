"""House bots with leaks. A leak changes how the bot plays, and knows nothing of the review's thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from engine.bots import Decision, first_round, later_rounds, moves
from engine.bots.player import choose
from engine.bots.situation import Situation, read_with_events
from engine.bots.starting_hands import top_fraction
from engine.bots.style import Style, style_of
from engine.library.views import SeenEvent, View
from engine.review.judgements import Leak

# Each bot's strength of a leak is drawn from its range.
STRENGTHS: dict[Leak, tuple[float, float]] = {
    "plays_too_many_hands": (2, 3),  # Times the usual range.
    "calls_too_often": (2, 3),  # Times its share of the pot.
    "limps": (0.4, 0.7),  # Of its first raises.
    "folds_to_raises_too_often": (0.3, 0.5),  # Times the usual range.
    "bluffs_too_often": (0.35, 0.55),  # Of its checks.
    "plays_too_few_hands": (0.35, 0.55),  # Times the usual range.
    "misses_value": (0.4, 0.7),  # Of its bets and raises.
    "calls_raises_too_often": (2, 3),  # Times the usual range.
    "folds_too_often": (0.45, 0.6),  # Times its share of the pot.
    "rarely_reraises": (0.6, 0.9),  # Of its re-raises.
}
LEAKS_BY_SEAT = (0, 1, 2, 0, 1, 2)
_OPPOSITES = (
    {"plays_too_many_hands", "plays_too_few_hands"},
    {"calls_raises_too_often", "folds_to_raises_too_often"},
    {"calls_too_often", "folds_too_often"},
    {"bluffs_too_often", "misses_value"},
)


@dataclass(frozen=True)
class LeakyBot:
    style: Style
    leaks: dict[Leak, float]

    def __call__(self, view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
        spot = read_with_events(view, events)
        if "fold" not in spot.legal.actions:
            return choose(spot, self.style, rng)
        if spot.street:
            return self._after_the_flop(spot, rng)
        is_raised = any(opponent.has_raised for opponent in spot.opponents)
        return self._against_a_raise(spot, rng) if is_raised else self._unraised(spot, rng)

    def _unraised(self, spot: Situation, rng: Random) -> Decision:
        looseness = self._either("plays_too_many_hands", "plays_too_few_hands") or self.style.looseness
        decision = first_round.decide(spot, self.style._replace(looseness=looseness), rng)
        return moves.check_or_call(spot) if decision.amount and self._lapses("limps", rng) else decision

    def _against_a_raise(self, spot: Situation, rng: Random) -> Decision:
        decision = first_round.decide(spot, self.style, rng)
        if decision.amount:
            return moves.check_or_call(spot) if self._lapses("rarely_reraises", rng) else decision
        factor = self._either("calls_raises_too_often", "folds_to_raises_too_often")
        if not factor or not spot.legal.call:
            return decision
        calls = top_fraction(spot.game, spot.cards) <= factor * first_round.calling_range(spot)
        return Decision("call" if calls else "fold")

    def _after_the_flop(self, spot: Situation, rng: Random) -> Decision:
        style = self.style
        if factor := self._either("calls_too_often", "folds_too_often"):
            style = style._replace(looseness=factor ** (1 / 0.3))  # A bot's share is scaled by looseness ** 0.3.
        decision = later_rounds.decide(spot, style, rng)
        if decision.amount and self._lapses("misses_value", rng):
            return moves.check_or_call(spot)
        if decision.action == "check" and self._lapses("bluffs_too_often", rng):
            return moves.raise_by(spot, 0.66)
        return decision

    def _either(self, *leaks: Leak) -> float:
        return max(self.leaks.get(leak, 0) for leak in leaks)

    def _lapses(self, leak: Leak, rng: Random) -> bool:
        return rng.random() < self.leaks.get(leak, 0)


def table_of_bots(seed: int) -> list[LeakyBot]:
    """Five consecutive seeds plant each leak three times."""
    rng, count = Random(seed), sum(LEAKS_BY_SEAT)
    first = seed * count % len(STRENGTHS)
    leaks = list(islice(cycle(STRENGTHS), first, first + count))
    while True:
        waiting = iter(rng.sample(leaks, count))
        by_seat = [list(islice(waiting, each)) for each in LEAKS_BY_SEAT]
        if all(set(own) not in _OPPOSITES for own in by_seat):
            break
    return [
        LeakyBot(style_of(f"{seed}-{seat}"), {leak: rng.uniform(*STRENGTHS[leak]) for leak in own})
        for seat, own in enumerate(by_seat)
    ]
