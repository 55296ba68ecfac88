"""Cards that come when the decisions are over: a second run of the board, and rabbit hunting."""

from engine.errors import Illegal
from engine.events import Event
from engine.hand.dealing import owed_to_board
from engine.hand.state import Action, Hand
from engine.language import gettext as _
from engine.records import replace


def cards_to_come(hand: Hand) -> int:
    return hand.rules.game.board_size - len(hand.board)


def can_run_twice(hand: Hand) -> bool:
    enough = hand.deck is not None and len(hand.deck.cards) >= 2 * cards_to_come(hand)
    return hand.rules.run_it_twice and owed_to_board(hand) > 0 and enough


def vote(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    """It takes everyone to run it twice, so the first to decline ends the vote."""
    if action.kind == "run_once":
        events.append({"type": "run_once", "audience": None, "seat": hand.players[index].seat})
        return replace(hand, queue=())
    events.append({"type": "run_twice", "audience": None, "seat": hand.players[index].seat})
    return replace(hand, queue=hand.queue[1:], rerun_from=hand.street if len(hand.queue) == 1 else None)


def begin_second_run(hand: Hand, street: int) -> Hand:
    shared = hand.rules.game.board_on[street - 1]
    return replace(hand, phase="deal", first_board=hand.board, board=hand.board[:shared], street=street)


def can_hunt_rabbit(hand: Hand) -> bool:
    return hand.rules.rabbit_hunting and hand.phase == "over" and cards_to_come(hand) > 0 and not hand.rabbit


def hunt_rabbit(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    if hand.deck is None or not can_hunt_rabbit(hand):
        raise Illegal("no_rabbit", _("There are no cards to hunt for."))
    cards = hand.deck.cards[: cards_to_come(hand)]
    events.append({"type": "rabbit", "audience": None, "seat": hand.players[index].seat, "cards": cards})
    return replace(hand, rabbit=cards)
