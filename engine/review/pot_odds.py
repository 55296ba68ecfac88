"""Judging a decision by the hand's share of the pot: after the flop, and before it when a stack is at stake."""

from engine.bots.later_rounds import edge_of
from engine.review.choices import Choice
from engine.review.equities import Equity
from engine.review.judgements import Judgement, Kind, Lapse, Leak, Sureness, lapse_of

# How far from breaking even a call must be before it is judged, and before the judgement is clear.
_MARGIN = 0.05
# With betting to come, a call may win this part of the pot again, or be bet off this part of its share.
_IMPLIED = 0.25
_UNREALISED = 0.15
# Edges, from 0 for an even share of the pot to 1 for a hand that cannot lose.
_WEAK = -0.35
_WORTH_A_BET = 0.35
_WORTH_A_RAISE = 0.75
# The most often that one opponent is taken to fold, to a bet and to a raise.
_FOLDS_TO_BET = 0.6
_FOLDS_TO_RAISE = 0.4


def judge(choice: Choice, equity: Equity) -> Judgement:
    """A decision can be a chance for several leaks, but each action is a lapse for only one."""
    parts = [_calling(choice, equity)]
    if choice.spot.street and choice.behind:
        parts += [_value(choice, equity), _bluffing(choice, equity)]
    chances = tuple(leak for part in parts for leak in part.chances)
    return Judgement(chances, next((part.lapse for part in parts if part.lapse), None))


def _calling(choice: Choice, equity: Equity) -> Judgement:
    spot, call = choice.spot, choice.spot.legal.call
    if not call:
        if choice.action != "fold":
            return Judgement()
        cost = equity.mean * spot.pot * (1 - _UNREALISED)
        return Judgement((), lapse_of(choice, "free_fold", None, "clear", cost, equity.mean))
    is_final = spot.is_last_street or not choice.behind
    pot = spot.pot + call
    # Each choice gets the benefit of the doubt: a call is valued at its best, and a fold against a call at its worst.
    at_best = pot + (0 if is_final else min(_IMPLIED * pot, choice.behind))
    at_worst = pot * (1 if is_final else 1 - _UNREALISED)
    leak: Leak
    if equity.mean < call / at_best - _MARGIN:
        leak = "calls_too_often" if spot.street else "calls_raises_too_often"
        cost, room = call - equity.mean * at_best, call / at_best - max(equity)
        return Judgement(
            (leak,), _priced(choice, "bad_call", leak, equity, cost, room) if choice.action == "call" else None
        )
    if equity.mean > call / at_worst + _MARGIN:
        leak = "folds_too_often" if spot.street else "folds_to_raises_too_often"
        cost, room = equity.mean * at_worst - call, min(equity) - call / at_worst
        return Judgement(
            (leak,), _priced(choice, "bad_fold", leak, equity, cost, room) if choice.action == "fold" else None
        )
    return Judgement()


def _priced(choice: Choice, kind: Kind, leak: Leak, equity: Equity, cost: float, room: float) -> Lapse:
    """`room` is how wrong the choice still is on the reading of the opponents that suits it best."""
    sureness: Sureness = "clear" if room >= 2 * _MARGIN else "likely" if room >= _MARGIN / 2 else "possible"
    return lapse_of(choice, kind, leak, sureness, cost, equity.mean, choice.spot.pot_odds)


def _value(choice: Choice, equity: Equity) -> Judgement:
    """A check before others have acted, or a call before the river, may be a trap, so neither is judged."""
    spot, edge = choice.spot, edge_of(choice.spot, equity.mean)
    kind: Kind = "missed_raise" if spot.legal.call else "missed_bet"
    if spot.legal.call:
        worth, applies = _WORTH_A_RAISE, spot.is_last_street and choice.raises == 1
    else:
        worth, applies = _WORTH_A_BET, True
    is_last_to_act = all(not other.stack or (other.has_acted and other.bet == spot.price) for other in spot.opponents)
    if edge < worth or not applies or not is_last_to_act or choice.action == "fold":
        return Judgement()
    if choice.is_aggressive:
        return Judgement(("misses_value",))
    usual_bet = 2 * spot.big_blind if spot.limit == "fixed-limit" else 2 / 3 * (spot.pot + spot.legal.call)
    # The bet is taken to be called half the time, by hands that are better than the rest.
    cost = min(usual_bet, choice.behind) / 2 * (edge - worth + 0.1) / (1.1 - worth)
    is_ahead = edge_of(spot, min(equity))
    sureness: Sureness = "possible" if is_ahead < worth + 0.1 else "likely"
    if spot.is_last_street and is_ahead >= 0.9:
        sureness = "clear"
    return Judgement(("misses_value",), lapse_of(choice, kind, "misses_value", sureness, cost, equity.mean))


def _bluffing(choice: Choice, equity: Equity) -> Judgement:
    """Nobody knows how often these opponents fold, so one bluff is never a clear mistake."""
    spot, chips = choice.spot, choice.chips
    if edge_of(spot, equity.mean) > _WEAK:
        return Judgement()
    if not choice.is_aggressive:
        # Hardly anyone raises most of their weak hands, so counting every fold would hide a habit of betting them.
        return Judgement(() if spot.legal.call else ("bluffs_too_often",))
    call = spot.legal.call
    # Called, the hand meets the better part of a range.
    if_called = min(equity) * 0.7 * (spot.pot + 2 * chips - call) - chips
    instead = max(equity.mean * (1 - _UNREALISED) * (spot.pot + call) - call, 0)
    needed = max(instead - if_called, 0) / max(spot.pot - if_called, 1)
    each_folds = min(0.1 + chips / (spot.pot + chips), _FOLDS_TO_RAISE if call else _FOLDS_TO_BET)
    all_fold = each_folds ** len(spot.opponents) * all(other.stack for other in spot.opponents)
    cost = (needed - all_fold) * (spot.pot - if_called)
    sureness: Sureness = "likely" if needed - all_fold >= 0.25 else "possible"
    lapse = lapse_of(choice, "bluff", "bluffs_too_often", sureness, cost, equity.mean, min(needed, 1))
    return Judgement(("bluffs_too_often",), lapse)
