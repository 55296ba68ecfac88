"""A bot's decision, of whatever kind is due: a bet, a discard, a vote or a muck."""

from itertools import combinations
from random import Random

from engine.bots import draws, first_round, later_rounds
from engine.bots.decision import Decision
from engine.bots.estimates import flop
from engine.bots.situation import Situation, read
from engine.bots.style import style_of
from engine.cards import Cards
from engine.table import View


def decide(view: View, rng: Random) -> Decision:
    """`view` is the bot's own, on its turn in a hand. The same view and state of `rng` give the same decision."""
    assert view["hand"]
    match view["hand"]["phase"]:
        case "vote":
            return Decision("run_twice")
        case "show":
            return Decision("muck")  # The dealer turns up any hand that can win.
        case "discard":
            spot = read(view)
            kept = _kept(spot, rng)
            return Decision("discard", cards=tuple(card for card in spot.cards if card not in kept))
    spot = read(view)
    strategy = later_rounds.decide if spot.street else first_round.decide
    return strategy(spot, style_of(spot.player), rng)


def _kept(spot: Situation, rng: Random) -> Cards:
    if spot.game.streets[spot.street].draw:
        against_pat = any(opponent.drew[-1:] == (0,) for opponent in spot.opponents)
        return draws.keep(spot.game, spot.cards, spot.draws_to_come + 1, against_pat=against_pat)
    choices = list(combinations(spot.cards, len(spot.cards) - spot.legal.min_discards))
    return flop.best_of(spot, choices, rng)
