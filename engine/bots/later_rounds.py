"""Betting once more cards are out: the chance of winning, against the hands that the betting suggests."""

from random import Random

from engine.bots import estimates, moves
from engine.bots.decision import Decision
from engine.bots.situation import Situation
from engine.bots.style import Style


def decide(spot: Situation, style: Style, rng: Random) -> Decision:
    equity = estimates.equity(spot, range_strength_of(spot), rng)
    edge = edge_of(spot, equity)
    if spot.legal.call:
        return _against_a_bet(spot, equity, edge, style, rng)
    return _with_nothing_to_call(spot, edge, style, rng)


def edge_of(spot: Situation, equity: float) -> float:
    """0 for an even share of the pot, and 1 for a hand that cannot lose."""
    fair = 1 / (1 + max(sum(estimates.threat_weight(spot, opponent) for opponent in spot.opponents), 1))
    return (equity - fair) / (1 - fair)


def range_strength_of(spot: Situation) -> float:
    """How strong the opponents' ranges are taken to be. 1 means any hand at all, and more means better hands.

    It grows with the pot and the bet, up to a cap. Without the cap, a large enough bet would always make a bot fold.
    """
    range_strength = 1.15 + 0.45 * spot.pot_depth
    if not spot.legal.call:
        return range_strength
    size = spot.legal.call / max(spot.pot - spot.legal.call, 1)
    raises = sum(opponent.has_raised for opponent in spot.opponents) - 1 + spot.has_raised
    # A first bet at a single player is made with almost anything.
    is_routine = spot.street == 1 and len(spot.opponents) == 1
    return range_strength + (0.2 if is_routine else 0.6) + 0.7 * min(size, 2) + 1.3 * min(raises, 2)


def _with_nothing_to_call(spot: Situation, edge: float, style: Style, rng: Random) -> Decision:
    is_last_to_act = all(opponent.has_acted or not opponent.stack for opponent in spot.opponents)
    can_all_fold = min(spot.stack, *(opponent.stack for opponent in spot.opponents)) > spot.pot / 2
    if edge > (0.25 if spot.is_last_street else 0.12):
        often = 1 if is_last_to_act or spot.is_last_street else 0.8 * style.aggression
    elif not can_all_fold or (spot.is_last_street and edge > -0.5):
        often = 0  # A middling hand would fold out only worse ones.
    else:
        # Bluff more with a hand that may improve, and less against many players or when calling is cheap.
        often = (0.32 if edge > -0.35 else 0.2) * style.aggression / len(spot.opponents) ** 1.5
        often *= (1.3 if is_last_to_act else 0.7) * (0.6 if spot.limit == "fixed-limit" else 1)
    if rng.random() >= often:
        return moves.check_or_call(spot)
    # Bluffs and value bets take the same sizes, so that a size gives nothing away.
    return moves.raise_by(spot, rng.choice((0.5, 0.66, 0.75, 1) if spot.street > 1 else (0.4, 0.5, 0.66, 0.75)))


def _against_a_bet(spot: Situation, equity: float, edge: float, style: Style, rng: Random) -> Decision:
    is_final = spot.is_last_street or spot.call_ends_betting
    for_value = edge > (0.45 if is_final else 0.35) and (is_final or rng.random() < 0.7 * style.aggression)
    may_bluff = not is_final and not spot.has_raised and len(spot.opponents) == 1 and spot.legal.call * 8 < spot.stack
    if for_value or (may_bluff and -0.45 < edge < -0.1 and rng.random() < 0.1 * style.aggression):
        return moves.raise_by(spot, rng.choice((0.66, 0.85)))
    # With betting to come, a hand realises less than its equity, above all out of position or multiway.
    margin = 0 if is_final else 0.05 if any(opponent.is_behind for opponent in spot.opponents) else 0.03
    margin += 0.03 * (len(spot.opponents) > 1)
    return (
        moves.check_or_call(spot)
        if equity * style.looseness**0.3 >= spot.pot_odds + margin
        else moves.check_or_fold(spot)
    )
