"""Calling off a hand that cannot be finished. It is as if it had never been dealt, but its number is not reused."""

from engine.errors import Illegal
from engine.language import gettext as _
from engine.records import replace
from engine.table import sealing
from engine.table.commands import Void
from engine.table.state import Context, Positions, TableState

PAUSE_MS = 5_000  # Gives players time to read why the hand was called off.


def void(table: TableState, command: Void, context: Context) -> TableState:
    """A seat keeps its starting stack until the hand ends, so dropping the hand is the refund. No card is turned up."""
    if table.seal and command.hand == table.seal.manifest.hand:
        return replace(sealing.abandon(table, context), rest_until=context.now + PAUSE_MS)
    hand = table.live_hand
    if hand is None or command.hand != table.hand_number:
        message = _("Hand %(number)s is not being played.") % {"number": command.hand}
        raise Illegal("stale", message, hand=table.hand_number)
    context.announce({"type": "void", "audience": None, "hand": command.hand, "reason": command.reason})
    had_blinds = hand.rules.game.has_blinds and not hand.rules.bomb_pot
    return replace(
        table,
        seats=tuple(seat and replace(seat, last_action=None) for seat in table.seats),
        positions=_one_hand_back(table.positions) if had_blinds and table.positions else table.positions,
        bomb_pot_next=table.bomb_pot_next or hand.rules.bomb_pot,
        rest_until=context.now + PAUSE_MS,
        hand=None,
        odds=None,
        clock=None,
        deal_at=None,
    )


def _one_hand_back(positions: Positions) -> Positions:
    """As after a misdeal, the next hand has the same blinds."""
    button, small_blind, big_blind = positions
    return Positions(button, big_blind if button == small_blind else button, small_blind)
