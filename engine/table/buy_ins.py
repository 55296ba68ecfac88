"""Buying chips. Every `buy_in`, `cash_out`, `correction` and `rake` event is a transfer in the ledger."""

from engine.errors import Illegal, Malformed
from engine.language import gettext as _
from engine.records import replace
from engine.table.commands import TopUp
from engine.table.settings import Settings
from engine.table.state import Context, Seat, TableState, about, returned_chips, transfer


def needs_approval(table: TableState, player: str) -> bool:
    return table.settings.approve_buy_ins and player not in table.hosts


def chips_to_return_with(table: TableState, player: str, now: int) -> int:
    """What a player cashed out lately, where the table does not let them come back with less. Otherwise 0."""
    binding = table.cash_outs if table.settings.same_stack_minutes else ()
    return next((each.chips for each in binding if each.player == player and each.until > now), 0)


def check_buy_in(table: TableState, total: int, returning_with: int = 0) -> None:
    """A player who must return with their old stack may bring it even if it is above the table's maximum."""
    least, most = table.settings.min_buy_in, max(table.settings.max_buy_in, returning_with)
    if 0 < total < returning_with:
        message = _("You left a short while ago, so you must come back with as much as you cashed out.")
        raise Illegal("buy_in_too_small", message, minimum=max(least, returning_with))
    if total <= 0:
        raise Malformed("bad_amount", _("A buy-in is an amount above zero."))
    if total < least:
        raise Illegal("buy_in_too_small", _("That is below this table's minimum buy-in."), minimum=least)
    if total > most:
        raise Illegal("buy_in_too_large", _("That is above this table's maximum buy-in."), maximum=most)


def standard_buy_in(table: TableState) -> int:
    return standard_stack(table.settings)


def standard_stack(settings: Settings) -> int:
    return max(settings.min_buy_in, min(100 * settings.big_blind, settings.max_buy_in))


def holding(table: TableState, seat: Seat) -> int:
    """The chips that a top-up adds to. Chips in the pot count until they are lost, so betting allows no bigger one."""
    hand, index = table.live_hand, table.index_in_hand(seat.player)
    has_folded = hand is not None and index is not None and hand.players[index].folded
    return (table.stack_of(seat) if has_folded else seat.stack) + seat.top_up


def top_up(table: TableState, command: TopUp, context: Context) -> TableState:
    number, seat = table.require_seat(command.by.id)
    if seat.reserved or seat.leaving:
        raise Illegal("not_seated", _("Sit down first."))
    check_buy_in(table, command.to)
    held = holding(table, seat)
    if command.to <= held:
        raise Illegal("nothing_to_add", _("You have that many chips already."), minimum=held + 1)
    if needs_approval(table, seat.player):
        return request(table, number, command.to - held, context)
    return buy_in(table, number, command.to - held, context)


def request(table: TableState, number: int, amount: int, context: Context) -> TableState:
    seat = table.seat(number)
    if seat.requested == amount:
        return table
    context.announce({"type": "requested", **about(seat), "seat": number, "amount": amount})
    return table.with_seat(number, replace(seat, requested=amount, expires=None if seat.reserved else seat.expires))


def buy_in(table: TableState, number: int, amount: int, context: Context) -> TableState:
    context.announce(transfer("buy_in", table.seat(number), amount))
    return add_chips(table, number, amount, context)


def add_chips(table: TableState, number: int, amount: int, context: Context) -> TableState:
    """Adds chips that are already paid for. A player who is in a hand gets them when it ends."""
    seat = replace(table.seat(number), requested=0)
    if table.is_playing(seat.player):
        return table.with_seat(number, replace(seat, top_up=seat.top_up + amount))
    if seat.reserved:
        settings = table.settings
        context.announce({"type": "sat", **about(seat), "seat": number, "stack": amount})
        bank = settings.time_bank_seconds * 1000
        seat = replace(seat, reserved=False, time_bank=bank, owes_big_blind=not (settings.free_entry or seat.bot))
    if not seat.stack:
        seat = replace(seat, sitting_out=False, absent=False, timeouts=0, expires=None)
    return table.with_seat(number, replace(seat, stack=seat.stack + amount))


def settle_pending(table: TableState, number: int, context: Context) -> TableState:
    """Make the changes that had to wait for the hand to end. A top-up that no longer fits is refunded."""
    seat = table.seat(number)
    added = min(seat.top_up, max(table.settings.max_buy_in - seat.stack, 0))
    if added < seat.top_up:
        context.announce(returned_chips(seat, seat.top_up - added))
    correction = max(seat.correction, -seat.stack - added)
    if correction:
        context.announce(transfer("correction", seat, correction))
    return table.with_seat(number, replace(seat, stack=seat.stack + added + correction, top_up=0, correction=0))
