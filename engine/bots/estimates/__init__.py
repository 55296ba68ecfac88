"""A quick estimate of a hand's share of the pot. `engine.equity` is far more exact, and too slow for every turn."""

from random import Random

from engine.bots.estimates import draw, flop, stud
from engine.bots.estimates.opponents import threat_weight
from engine.bots.situation import Situation

__all__ = ["equity", "threat_weight"]


def equity(spot: Situation, range_strength: float, rng: Random) -> float:
    """A `range_strength` of 1 gives the opponents any hand at all, and a higher one gives them better hands."""
    if spot.game.has_draws:
        return draw.equity(spot, range_strength, rng)
    return flop.equity(spot, range_strength, rng) if spot.game.board_size else stud.equity(spot, range_strength, rng)
