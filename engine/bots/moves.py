"""Turning what a bot wants to do into a legal move, with an amount that a person would choose."""

from engine.bots.decision import Decision
from engine.bots.situation import Situation

# A bet of more than this part of a stack leaves too little to fold.
_COMMITTED = 0.6


def check_or_fold(spot: Situation) -> Decision:
    """Folds, unless checking is free or the bring-in is forced."""
    return Decision("fold") if "fold" in spot.legal.actions and spot.legal.call else check_or_call(spot)


def check_or_call(spot: Situation) -> Decision:
    return Decision(next(action for action in spot.legal.actions if action in ("check", "call", "bring_in")))


def raise_by(spot: Situation, part_of_pot: float) -> Decision:
    return raise_to(spot, spot.price + part_of_pot * (spot.pot + spot.legal.call))


def raise_to(spot: Situation, wanted: float) -> Decision:
    """Raises as near to `wanted` as the limit allows, or calls if no raise is allowed."""
    least, most = spot.legal.min_to, spot.legal.max_to
    if least is None or most is None:
        return check_or_call(spot)
    amount = max(_round_bet(wanted, spot.small_blind or spot.big_blind), least)
    if spot.limit == "fixed-limit" or amount - spot.bet > _COMMITTED * spot.stack:
        amount = most
    return Decision("raise" if "raise" in spot.legal.actions else "bet", min(amount, most))


def _round_bet(amount: float, chip: int) -> int:
    """Small bets are multiples of the small blind, and larger ones are round numbers: 35, 120, 450, 1,200."""
    step = chip
    power = 1
    while power * 10 <= amount:
        step = max([step] + [size for size in (power, 5 * power) if size * 8 <= amount and size % chip == 0])
        power *= 10
    return round(amount / step) * step
