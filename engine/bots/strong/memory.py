"""What the bot has seen each player do, and what it therefore expects of them. It counts moves, and never cards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import exp, log

from engine.bots.strong.betting import PREFLOP, Move, Spot, is_no_limit_holdem, read_betting
from engine.bots.strong.usual_play import Rates, usual_rates
from engine.library.views import SeenEvent

MAX_PLAYERS = 50
# At this many chances a player's counts are halved, so that a change of style shows.
_MAX_CHANCES = 600
# An expectation weighs as much as this many moves, and less the further that the moves are from it.
_PRIOR_MOVES = 12
# Moves in other kinds of spot, and other players' moves, count for at most this many of the player's own.
_OTHER_SPOTS = 8
_OTHER_PLAYERS = 40

Tally = tuple[float, float, float]
"""How many chances there were, how many were taken, and how many a sound player would have taken."""
_NOTHING: Tally = (0, 0, 0)


@dataclass
class Memory:
    tallies: dict[str, dict[str, Tally]] = field(default_factory=dict)  # By player and key. It is ready for JSON.

    def watch(self, me: str, events: Sequence[SeenEvent]) -> None:
        """Counts the opponents' moves in a finished hand, if the bot was dealt into it."""
        if is_no_limit_holdem(events) and me in (betting := read_betting(events)).stakes:
            self.count(move for move in betting.moves if move.player != me)

    def count(self, moves: Iterable[Move]) -> None:
        for move in moves:
            tallies = self.tallies.pop(move.player, {})
            for rate, is_taken, usual in _chances(move):
                keys = _keys(rate, move.spot)
                for key in keys:
                    chances, taken, expected = tallies.get(key, _NOTHING)
                    tallies[key] = (chances + 1, taken + is_taken, expected + usual)
                if tallies[keys[0]][0] >= _MAX_CHANCES:
                    tallies = {key: (a / 2, b / 2, c / 2) for key, (a, b, c) in tallies.items()}
            self.tallies[move.player] = tallies
        for player in list(self.tallies)[:-MAX_PLAYERS]:
            del self.tallies[player]

    def rates(self, player: str, spot: Spot, table: Iterable[str]) -> Rates:
        """A player who is new is taken to be like the rest of `table`."""
        others = [self.tallies[name] for name in table if name != player and name in self.tallies]
        own = self.tallies.get(player, {})
        usual = zip(Rates._fields, usual_rates(spot), strict=True)
        return Rates(*(_estimate(value, _keys(rate, spot), own, others) if value else 0 for rate, value in usual))


def _chances(move: Move) -> Iterator[tuple[str, bool, float]]:
    usual = usual_rates(move.spot)
    if usual.folds:
        yield "folds", move.choice == "fold", usual.folds
    if usual.raises and move.choice != "fold":
        yield "raises", move.choice == "raise", usual.raises
    if move.choice == "raise" and move.spot.depth > 1:
        yield "overbets", move.is_overbet, usual.overbets


def _keys(rate: str, spot: Spot) -> tuple[str, str, str, str]:
    """Ever narrower sets of spots, each within the one before."""
    kind = f"{rate} {spot.kind if rate != 'overbets' else spot.street > PREFLOP}"
    if spot.street == PREFLOP:
        place = f"{kind} {spot.raises > 2} {spot.behind > (0 if spot.raises else 2)}"
    else:
        place = f"{kind} {spot.street} {spot.rounds_paid > 0}"
    price = (
        (spot.odds > 0.23) + (spot.odds > 0.3) + (spot.odds > 0.42) if spot.odds else (spot.initiative, not spot.behind)
    )
    return rate, kind, place, f"{place} {price}"


def _estimate(usual: float, keys: tuple[str, ...], own: dict[str, Tally], others: list[dict[str, Tally]]) -> float:
    """Evidence is weighed from the least to the most telling, and each step starts from the last one's result."""
    anywhere, kind, place, exact = (own.get(key, _NOTHING) for key in keys)
    alike = [tallies[keys[1]] for tallies in others if keys[1] in tallies]
    # One who often folds has all the better a hand once they have raised, so those folds say nothing of this one.
    shift = 0 if keys[1] == "folds reraised" else _shifted(0, _less(anywhere, kind), _OTHER_SPOTS)
    if alike:
        chances, taken, expected = map(sum, zip(*alike, strict=True))
        shift = _shifted(shift, (chances, taken, expected), _OTHER_PLAYERS)
    for tally in (_less(kind, place), _less(place, exact), exact):
        shift = _shifted(shift, tally, _MAX_CHANCES)
    return _chance(_log_odds(usual) + shift)


def _shifted(shift: float, tally: Tally, most: float) -> float:
    """`shift` is how far the player's log-odds are from a sound player's."""
    chances, taken, expected = tally
    if chances < 0.5:
        return shift
    usual, seen, weight = _log_odds(expected / chances), taken / chances, min(chances, most)
    believed = _chance(usual + shift)
    prior = _PRIOR_MOVES / (1 + weight * (seen - believed) ** 2)
    return _log_odds((weight * seen + prior * believed) / (weight + prior)) - usual


def _less(whole: Tally, part: Tally) -> Tally:
    return whole[0] - part[0], whole[1] - part[1], whole[2] - part[2]


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
