"""Every change to a hand goes through `apply`, which checks the turn, makes the move, and goes on to the next turn."""

from collections.abc import Callable

from engine.errors import Illegal, Malformed
from engine.events import Event
from engine.hand import betting, dealing, discarding, flow, recorded, runout, showdown
from engine.hand.legal import legal
from engine.hand.opener import may_have_opened
from engine.hand.state import Action, ActionKind, Hand, Phase, starting_at
from engine.language import gettext as _
from engine.records import replace

Move = Callable[[Hand, int, Action, list[Event]], Hand]
NextStep = Callable[[Hand, list[Event]], Hand]

# The phase in which each action is taken in turn (None: it has its own conditions), the move, and what follows it.
_ACTIONS: dict[ActionKind, tuple[Phase | None, Move, NextStep]] = {
    "fold": ("bet", betting.fold, flow.after_bet),
    "check": ("bet", betting.check_or_call, flow.after_bet),
    "call": ("bet", betting.check_or_call, flow.after_bet),
    "bet": ("bet", betting.bet_or_raise, flow.after_bet),
    "raise": ("bet", betting.bet_or_raise, flow.after_bet),
    "bring_in": ("bet", betting.bring_in, flow.after_bet),
    "discard": ("discard", discarding.discard, flow.after_discard),
    "run_once": ("vote", runout.vote, flow.after_vote),
    "run_twice": ("vote", runout.vote, flow.after_vote),
    "show": (None, showdown.show, flow.after_show),
    "muck": (None, showdown.muck, flow.after_show),
    "rabbit": (None, runout.hunt_rabbit, flow.after_show),
}


def apply(hand: Hand, action: Action) -> tuple[Hand, list[Event]]:
    events: list[Event] = []
    kind, index, amount, _cards = action
    if index is not None and not 0 <= index < len(hand.players):
        raise Malformed("unknown_player", _("There is no such player in this hand."))
    if kind == "deal":
        return _deal(hand, action, events), events
    if kind not in _ACTIONS or index is None:
        message = _("%(action)s is not something that a player can do.") % {"action": repr(kind)}
        raise Malformed("unknown_action", message)
    if amount is not None and (type(amount) is not int or amount < 0):
        raise Malformed("bad_amount", _("An amount is a whole number of chips, and not negative."))
    phase, move, next_step = _ACTIONS[kind]
    if phase is not None and (phase != hand.phase or index != hand.queue[0]):
        if phase != hand.phase or not may_have_opened(hand, index):
            raise _out_of_turn(hand, index, kind)
        hand = replace(hand, queue=starting_at(index, hand.can_bet()), aggressor=index)
    return next_step(move(hand, index, action, events), events), events


def _deal(hand: Hand, action: Action, events: list[Event]) -> Hand:
    if hand.phase != "deal":
        raise _out_of_turn(hand, None, "deal")
    if hand.deck is not None:
        return flow.after_deal(dealing.deal_street(hand, hand.deck, events), events)
    hand = recorded.deal(hand, action.player, action.cards or (), events)
    return flow.after_deal(hand, events) if dealing.is_dealt(hand) else hand


def _out_of_turn(hand: Hand, index: int | None, kind: ActionKind) -> Illegal:
    if hand.phase == "over":
        return Illegal("hand_over", _("The hand is over."))
    if hand.turn is None:
        return Illegal("out_of_turn", _("The dealer acts next."), seat=None)
    if hand.turn != index:
        return Illegal("out_of_turn", _("It is another player's turn."), seat=hand.players[hand.turn].seat)
    allowed = legal(hand).actions
    # Translators: The values are the English names that programs send, such as "fold" and "show / muck".
    message = _("The player cannot %(action)s now, only %(allowed)s.")
    return Illegal("wrong_action", message % {"action": kind, "allowed": " / ".join(allowed)}, actions=allowed)
