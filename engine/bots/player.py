"""A bot's decision, of whatever kind is due: a bet, a discard, a vote or a muck."""

from itertools import combinations
from random import Random

from engine.bots import draws, first_round, frames, later_rounds
from engine.bots.decision import Decision
from engine.bots.estimates import flop
from engine.bots.situation import Situation, read
from engine.bots.style import Style, style_of
from engine.cards import Cards
from engine.table import View


def decide(view: View, rng: Random) -> Decision:
    """A house bot's decision, from its own view of a site's table. The same view and `rng` give the same decision."""
    seats = [seat for seat in view["seats"] if seat and seat["hand"]]
    last_actions = {seat["player"]: seat["hand"]["last_action"] for seat in seats if seat["hand"]}
    seen = frames.library_view(view, {})
    return choose(read(seen, last_actions, len(seats)), style_of(seen["turn"]), rng)


def choose(spot: Situation, style: Style, rng: Random) -> Decision:
    if "run_twice" in spot.legal.actions:
        return Decision("run_twice")
    if "muck" in spot.legal.actions:
        return Decision("muck")  # The dealer turns up any hand that can win.
    if "discard" in spot.legal.actions:
        kept = _kept(spot, rng)
        return Decision("discard", cards=tuple(card for card in spot.cards if card not in kept))
    strategy = later_rounds.decide if spot.street else first_round.decide
    return strategy(spot, style, rng)


def _kept(spot: Situation, rng: Random) -> Cards:
    if spot.game.streets[spot.street].draw:
        against_pat = any(opponent.drew[-1:] == (0,) for opponent in spot.opponents)
        return draws.keep(spot.game, spot.cards, spot.draws_to_come + 1, against_pat=against_pat)
    choices = list(combinations(spot.cards, len(spot.cards) - spot.legal.min_discards))
    return flop.best_of(spot, choices, rng)
