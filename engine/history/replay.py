"""Playing a PHH record through the reducer that deals live hands."""

from dataclasses import dataclass, field
from typing import Literal

from engine import hand as hands
from engine.errors import PokerError
from engine.events import Event
from engine.hand import Action, Hand
from engine.hand.flow import has_nothing_to_decide
from engine.hand.recorded import run_twice
from engine.hand.showdown import is_tabled
from engine.history.phh import Fields, Record, read_action, read_record

_AFTER_THE_BETTING = {"deal", "show", "muck", "discard", "run_twice"}


@dataclass(frozen=True)
class Replay:
    """How far a record was played. A refusal with no `action` means that another field of the record is wrong."""

    record: Record | None = None
    hand: Hand | None = None
    events: list[Event] = field(default_factory=list)
    refusal: PokerError | None = None
    action: int | None = None

    @property
    def status(self) -> Literal["finished", "unfinished", "refused"]:
        if self.refusal or self.hand is None:
            return "refused"
        return "finished" if self.hand.phase == "over" else "unfinished"


def replay(fields: Fields) -> Replay:
    try:
        record = read_record(fields)
        hand, events = hands.start(record.opening)
    except PokerError as refusal:
        return Replay(refusal=refusal)
    withheld: dict[int, bool] = {}  # For each player who has shown, whether their latest show left a card unknown.
    last = len(record.actions) - 1
    for number, text in enumerate(record.actions):
        try:
            if action := read_action(text, record.decimals):
                hand, happened = apply_recorded(hand, action)
                events += happened
                if action.kind == "show" and action.player is not None:
                    withheld[action.player] = not is_tabled(hand.players[action.player])
            if number == last:
                hand = _muck_unshown_hands(hand, withheld, events)
        except PokerError as refusal:
            return Replay(record, hand, events, refusal, number)
    return Replay(record, hand, events)


def _muck_unshown_hands(hand: Hand, withheld: dict[int, bool], events: list[Event]) -> Hand:
    """When the record ends, a hand that was shown only as `????` loses to any hand that was really shown.

    The hand stays unfinished if someone has yet to show, or if only unknown hands compete for a pot.
    """
    if hand.phase != "show" or not all(withheld.get(index) for index in hand.queue):
        return hand
    for pot in hands.pots(hand):
        contenders = set(pot.contenders) - set(hand.mucked)
        if len(contenders) > 1 and contenders <= set(hand.queue):
            return hand
    for index in hand.queue:
        hand, happened = hands.apply(hand, Action("muck", index))
        events += happened
    return hand


def apply_recorded(hand: Hand, action: Action) -> tuple[Hand, list[Event]]:
    """Some rooms record a check by the last player with chips, who has nothing to decide. Others do not. Both play."""
    kind = action.kind
    if kind in _AFTER_THE_BETTING and has_nothing_to_decide(hand):
        hand, (_check, *round_ends) = hands.apply(hand, Action("check", hand.turn))
        hand, events = apply_recorded(hand, action)
        return hand, round_ends + events
    return (run_twice(hand), []) if kind == "run_twice" else hands.apply(hand, action)
