"""Judging a starting hand against the range that its seat and the price call for. The costs are rules of thumb."""

from math import log

from engine.bots import first_round
from engine.bots.starting_hands import top_fraction
from engine.review.choices import Choice
from engine.review.judgements import Judgement, Kind, Lapse, Leak, lapse_of, sureness_of

# Sound players differ, so a hand is judged only if it is well inside or outside the range.
_WELL_INSIDE = 0.7
_WELL_INSIDE_COLD = 0.5  # With no big blind in, a sound player may fold a lot to a raise from an early seat.
_WELL_OUTSIDE = 1.55
_WITH_ANTES = 1.25
_PREMIUM = 0.04
_SHORT_STACK = 15  # Big blinds. With less, it can be right to go all-in with nearly anything.
_CHEAP = 0.25  # The pot odds at which a blind may see a flop with nearly anything.


def judge(choice: Choice) -> Judgement:
    spot = choice.spot
    if not spot.legal.call:
        return Judgement()
    place = top_fraction(spot.game, spot.cards)
    usual = first_round.calling_range(spot) if choice.raises else first_round.entering_range(spot)
    usual = min(usual * first_round.widening(spot), 1)
    if place > usual * _WELL_OUTSIDE * (_WITH_ANTES if choice.has_antes else 1):
        return _weak_hand(choice, place, usual)
    too_tight: Leak = "folds_to_raises_too_often" if choice.raises else "plays_too_few_hands"
    is_cold = choice.raises and spot.bet < spot.big_blind
    chances = (too_tight,) if place <= usual * (_WELL_INSIDE_COLD if is_cold else _WELL_INSIDE) else ()
    if choice.action == "fold":
        return Judgement(chances, _folded(choice, too_tight, place, usual) if chances else None)
    passive = _raising_hand(choice, place, usual)
    return Judgement((*chances, *passive.chances), passive.lapse)


def _weak_hand(choice: Choice, place: float, usual: float) -> Judgement:
    spot = choice.spot
    is_short = choice.behind < _SHORT_STACK * spot.big_blind
    if not choice.raises and (is_short or (spot.bet and spot.pot_odds <= _CHEAP)):
        return Judgement()
    leak: Leak = "calls_raises_too_often" if choice.raises else "plays_too_many_hands"
    if choice.action == "fold":
        return Judgement((leak,))
    kind: Kind = "weak_against_raise" if choice.raises else "weak_entry"
    # A raise loses less of its chips than a call does, and may be a planned bluff, because it often wins at once.
    lost = (0.07 if choice.is_aggressive else 0.15) * log(place / usual)
    sureness = sureness_of(place / usual, likely=2.2, clear=8 if choice.is_aggressive else 3.5)
    return Judgement((leak,), lapse_of(choice, kind, leak, sureness, choice.chips * lost, place, usual))


def _folded(choice: Choice, leak: Leak, place: float, usual: float) -> Lapse:
    kind: Kind = "good_hand_folded_to_raise" if choice.raises else "good_hand_folded"
    cost = 0.25 * choice.spot.pot * log(usual / place) ** 2
    return lapse_of(choice, kind, leak, sureness_of(usual / place, likely=2, clear=4), cost, place, usual)


def _raising_hand(choice: Choice, place: float, usual: float) -> Judgement:
    """A call in place of a raise may be a trap, so one such call is never a clear mistake."""
    spot, called = choice.spot, choice.action == "call"
    if not choice.behind:
        return Judgement()
    if choice.raises == 1 and place <= min(_PREMIUM, usual * _WELL_INSIDE):
        lapse = lapse_of(choice, "missed_reraise", "rarely_reraises", "possible", 0.25 * spot.pot, place)
        return Judgement(("rarely_reraises",), lapse if called else None)
    is_first_in = not choice.raises and not spot.bet and not any(other.has_acted for other in spot.opponents)
    if is_first_in and place <= usual:
        lapse = lapse_of(choice, "limp", "limps", "possible", spot.pot * (0.1 + 0.1 * log(usual / place)), place)
        return Judgement(("limps",), lapse if called else None)
    return Judgement()
