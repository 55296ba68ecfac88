"""Betting on the starting hand: ranges that widen with position and narrow with the price."""

from random import Random

from engine.bots import moves
from engine.bots.decision import Decision
from engine.bots.situation import Situation
from engine.bots.starting_hands import top_fraction
from engine.bots.style import Style
from engine.cards import rank_of
from engine.ranking.high import High
from engine.ranking.scores import low_rank_of

# The part of all hands worth a first raise, by how many players are still to act.
_OPENS = (0.5, 0.48, 0.42, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
_WORTH_A_CALL = 0.55  # Hands outside this top fraction call only when it costs almost nothing.
_HEADS_UP = 1.6
_SHORT_STACK = 10  # Big blinds.


def decide(spot: Situation, style: Style, rng: Random) -> Decision:
    # A little randomness keeps opponents from learning where a range ends.
    place = top_fraction(spot.game, spot.cards, spot.board) * rng.uniform(0.9, 1.1)
    place /= style.looseness * widening(spot)
    if any(opponent.has_raised for opponent in spot.opponents):
        return _against_a_raise(spot, place, style, rng)
    return _unraised(spot, place, style, rng)


def widening(spot: Situation) -> float:
    """The factor by which the ranges below apply at this table."""
    return (_HEADS_UP if spot.dealt_in == 2 else 1) * _upcard_factor(spot)


def opening_range(spot: Situation) -> float:
    """The top fraction of hands that is worth the first raise from this seat."""
    return _OPENS[sum(not opponent.has_acted for opponent in spot.opponents)]


def entering_range(spot: Situation) -> float:
    """The top fraction of hands that is worth playing when nobody has raised."""
    is_cheap = any(opponent.has_acted for opponent in spot.opponents) or spot.pot_odds < 0.2
    return opening_range(spot) * (1.35 if is_cheap else 1)


def calling_range(spot: Situation) -> float:
    """The top fraction of hands that is worth the price of a raise."""
    calls = 0.33 / _stake(spot) ** 0.55 * (0.4 / spot.pot_odds) ** 2
    if spot.call_ends_betting or spot.legal.call > spot.stack / 2:
        calls *= 2
    return float(min(calls, _WORTH_A_CALL) if spot.pot_odds > 0.1 else calls)


def _stake(spot: Situation) -> float:
    """In stud the first full bet is already a raise, and the antes make it look cheaper than it plays."""
    return max((spot.bet + spot.legal.call) / spot.big_blind, 1) * (1 if spot.game.has_blinds else 4)


def _unraised(spot: Situation, place: float, style: Style, rng: Random) -> Decision:
    limpers = sum(opponent.has_acted for opponent in spot.opponents)
    is_forced = "call" not in spot.legal.actions
    raises = opening_range(spot) * (0.5 if limpers or is_forced else 1)
    limps_anyway = place > raises / 2 and rng.random() > 0.85 * style.aggression
    if place <= raises and not limps_anyway:
        if spot.stack + spot.bet <= _SHORT_STACK * spot.big_blind:
            return moves.raise_to(spot, spot.stack + spot.bet)
        return moves.raise_to(spot, max(spot.price, spot.big_blind) * ((3 if style.aggression > 1 else 2.5) + limpers))
    return moves.check_or_call(spot) if place <= entering_range(spot) else moves.check_or_fold(spot)


def _against_a_raise(spot: Situation, place: float, style: Style, rng: Random) -> Decision:
    """The best hands call at any price, so that going all-in with every hand does not beat a bot."""
    if not spot.legal.call:
        return moves.check_or_call(spot)
    stake, calls = _stake(spot), calling_range(spot)
    reraises = 0.11 * style.aggression / stake**0.6
    is_bluff = stake <= 4 and place <= calls and rng.random() < 0.08 * style.aggression
    if place <= reraises or is_bluff:
        return moves.raise_by(spot, 0.9)
    return moves.check_or_call(spot) if place <= calls else moves.check_or_fold(spot)


def _upcard_factor(spot: Situation) -> float:
    """In stud a hand is worth less for each opponent who shows a better card, or one that it needs."""
    if not spot.up:
        return 1
    showing = [card for opponent in spot.opponents for card in opponent.seen]
    if isinstance(spot.game.shares[0].ranking, High):
        ranks = [rank_of(card) for card in spot.cards]
        main = max(ranks, key=lambda rank: (ranks.count(rank), rank))
        threats = sum(rank_of(card) >= main for card in showing)
    else:
        worst = max(map(low_rank_of, spot.cards))
        threats = sum(low_rank_of(card) < worst for card in showing)
    return 1.25 * 0.87**threats
