"""A caller's move, and what to tell them when it is refused."""

from typing import get_args

from engine import hand as hands
from engine.cards import Cards, parse_cards
from engine.errors import Illegal, Malformed, PokerError
from engine.evaluate import CardsLike
from engine.hand import Action, ActionKind, Legal
from engine.library.arguments import read_name, read_whole
from engine.library.position import Change, Position, advance, move
from engine.table import Person
from engine.table.commands import Act

_ACTIONS: dict[str, ActionKind] = {kind: kind for kind in get_args(ActionKind) if kind != "deal"}
_AFTER_THE_HAND = ("show", "rabbit")


def make(position: Position, action: str, amount: int | None, cards: CardsLike | None, player: str | None) -> Change:
    kind = _ACTIONS[action] if type(action) is str and action in _ACTIONS else _read_action(action)
    if amount is not None and kind not in ("bet", "raise", "call"):
        raise Malformed("bad_amount", f"To {kind} takes no amount. Cards go in cards=, and a name in player=.")
    if cards is not None and kind not in ("discard", "show"):
        raise Malformed("wrong_card_count", f"To {kind} takes no cards.")
    amount = None if amount is None else read_whole(amount, "An amount")
    chosen = None if cards is None else parse_cards(cards)
    hand = position.hand
    if hand is None or not hand.queue:
        if hand is None or kind not in _AFTER_THE_HAND:
            raise Illegal("no_hand", "No hand is being played. Call deal() to start one.")
        if player is None:
            raise Illegal("no_turn", f"The hand is over, so say who is to {kind}, with player=.")
        return advance(position, _command(position, player, kind, amount, chosen))
    command = None
    if position.choices or (player is not None and player != position.turn):
        command = _command(position, position.turn if player is None else player, kind, amount, chosen)
    try:
        if command:
            return advance(position, command)
        return move(position, hand, Action(kind, hand.queue[0], amount, chosen))
    except PokerError as error:
        reason = f"Nobody can {kind} now." if error.code == "wrong_action" else error.message
        raise type(error)(error.code, f"{reason} {advice(position)}", **error.context) from None


def _command(position: Position, who: object, kind: ActionKind, amount: int | None, cards: Cards | None) -> Act:
    name, table = read_name(who), position.table
    position.seat_of(name)
    return Act(Person(name, name), table.hand_number, kind, table.turn, amount, cards)


def advice(position: Position) -> str:
    """A sentence like "Ann may fold, call 10 or raise to between 20 and 1,000." It names no card."""
    assert position.hand is not None
    allowed, is_fixed = hands.legal(position.hand), position.hand.rules.limit == "fixed-limit"
    *others, last = (_offer(action, allowed, is_fixed) for action in allowed.actions)
    return f"{position.turn} may {', '.join(others)} or {last}." if others else f"{position.turn} must {last}."


def _offer(action: ActionKind, allowed: Legal, is_fixed: bool) -> str:
    match action:
        case "call":
            return f"call {allowed.call:,}"
        case "bring_in":
            return f"bring in for {allowed.call:,}"
        case "bet" | "raise":
            least, most = allowed.min_to, allowed.max_to
            choice = f"{least:,} or {most:,}" if is_fixed else f"between {least:,} and {most:,}"
            size = f"{most:,}" if least == most else choice
            return f"bet {size}" if action == "bet" else f"raise to {size}"
        case "discard":
            return f"discard {allowed.min_discards or f'up to {allowed.max_discards}'}"
    return action


def _read_action(action: object) -> ActionKind:
    kind = _ACTIONS.get(str(action).strip().lower().replace(" ", "_").replace("-", "_"))
    if kind is None:
        raise Malformed("unknown_action", f"{action!r:.40} is not an action. The actions are: {', '.join(_ACTIONS)}.")
    return kind
