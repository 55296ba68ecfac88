"""What must hold after every command."""

from collections.abc import Iterable
from typing import cast

from engine import hand as hands
from engine.errors import BrokenInvariant
from engine.events import ChipsAddedEvent, DepartedEvent, Event, RakeEvent, SeatChipsEvent, TransferEvent
from engine.table.state import TableState

# The events that move chips onto the table, or off it.
CHIP_FLOWS = {"buy_in": 1, "correction": 1, "cash_out": -1, "rake": -1, "arrived": 1, "chips_added": 1, "departed": -1}
ChipFlow = TransferEvent | RakeEvent | SeatChipsEvent | ChipsAddedEvent | DepartedEvent


def chip_flows(events: Iterable[Event]) -> list[ChipFlow]:
    return cast("list[ChipFlow]", [event for event in events if event["type"] in CHIP_FLOWS])


def audit(before: TableState, after: TableState, events: Iterable[Event]) -> None:
    flow = sum(CHIP_FLOWS[event["type"]] * event["amount"] for event in chip_flows(events))
    if after.chips != before.chips + flow:
        raise BrokenInvariant(f"The table should hold {before.chips + flow} chips and holds {after.chips}.")
    present = [seat.player for _, seat in after.occupied()] + [waiter.player for waiter in after.waiting]
    if len(set(present)) != len(present):
        raise BrokenInvariant("A player is at the table twice.")
    if any(seat.stack < 0 or seat.top_up < 0 for _, seat in after.occupied()):
        raise BrokenInvariant("A stack is negative.")
    if after.seal is not None:
        if any(after.seat_of(each.player) != each.seat for each in after.seal.manifest.seats):
            raise BrokenInvariant("A player in the sealed hand has lost their seat.")
        if after.deal_at is None:
            raise BrokenInvariant("The sealed hand is waiting for nothing.")
    if after.hand is not None:
        hands.audit(after.hand)
    if (hand := after.live_hand) is not None:
        if any(after.seat_of(player.id) != player.seat for player in hand.players):
            raise BrokenInvariant("A player in the hand has lost their seat.")
        if after.clock is None and after.deal_at is None:
            raise BrokenInvariant("The hand is waiting for nothing.")
