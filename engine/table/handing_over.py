"""Giving a place to a player who has come back under a new id. Cards and hosting stay with the old id."""

from engine.errors import Illegal
from engine.language import gettext as _
from engine.records import replace
from engine.table import buy_ins, commands, hosting, removal
from engine.table.state import CashOut, Context, Person, Seat, TableState, WaitingPlayer, about, transfer


def note_claim(table: TableState, command: commands.NoteClaim, context: Context) -> TableState:
    context.announce({"type": "claimed", **about(Seat(*command.player))})
    return table


def hand_over(table: TableState, command: commands.HandOver, context: Context) -> TableState:
    """Whatever bound the old id binds the new one at once. A seat waits for `change_players`."""
    old, new = command.player, command.to
    _check(table, command, context.now)
    hosting.announce(context, commands.HostCommand(command.by), "hand_over", player=old, name=new.name)
    table = _carry_cash_out(table, old, new.id, context.now)
    if old in table.muted:
        table = replace(table, muted=removal.with_player(table.muted, new.id))
    if (number := table.seat_of(old)) is not None:
        return table.with_seat(number, replace(table.seat(number), successor=new))
    for index, waiter in enumerate(table.waiting):
        if waiter.player == old:
            _move_chips(waiter, new, waiter.chips, context)
            waiting = (*table.waiting[:index], WaitingPlayer(*new, waiter.chips), *table.waiting[index + 1 :])
            return replace(table, waiting=waiting)
    return table


def change_players(table: TableState, context: Context) -> TableState:
    """Puts each successor in their seat, unless its player is dealt in. So nobody takes over a hand or sees its
    cards.
    """
    for number, seat in enumerate(table.seats):
        if seat is None or (new := seat.successor) is None or table.is_dealt_in(seat.player):
            continue
        if new.id in table.shut_out:
            table = table.with_seat(number, replace(seat, successor=None))
            continue
        if seat.player in table.shut_out:  # A host removed the seat's player while the hand went on.
            table = replace(table, shut_out=(*table.shut_out, new.id))
        if not table.settings.tournament:
            _move_chips(seat, new, seat.stack + seat.top_up, context)
        table = table.with_seat(number, replace(seat, player=new.id, name=new.name, successor=None))
    return table


def check_not_successor(table: TableState, person: Person) -> None:
    if any(seat.successor and seat.successor.id == person.id for _number, seat in table.occupied()):
        raise Illegal("already_seated", _("You get your seat back when this hand ends."))


def _check(table: TableState, command: commands.HandOver, now: int) -> None:
    old, new = command.player, command.to.id
    if not table.settings.tournament:
        hosting.require_host(table, commands.HostCommand(command.by))
    if old in table.shut_out or new in table.shut_out:
        raise Illegal("removed", _("A host has removed that player. Let them back first."))
    if any(seat.successor and {seat.player, seat.successor.id} & {old, new} for _number, seat in table.occupied()):
        raise Illegal("hand_in_progress", _("That seat is changing hands already. Wait for this hand to end."))
    chips = {seat.player: seat.stack + seat.top_up for _number, seat in table.occupied()}
    chips |= {waiter.player: waiter.chips for waiter in table.waiting}
    if old in chips and new in chips:
        raise Illegal("already_seated", _("Whoever asks has a seat of their own. They must leave it first."))
    if 0 < chips.get(old, 0) < buy_ins.chips_to_return_with(table, new, now):
        raise Illegal("buy_in_too_small", _("Whoever asks cashed out more than that seat holds, a short while ago."))


def _carry_cash_out(table: TableState, old: str, new: str, now: int) -> TableState:
    """The new id may not return with less than either id cashed out."""
    binding = [each for each in table.cash_outs if each.player in (old, new) and each.until > now]
    if not binding:
        return table
    carried = CashOut(new, max(each.chips for each in binding), max(each.until for each in binding))
    return replace(table, cash_outs=(*(each for each in table.cash_outs if each.player != new), carried))


def _move_chips(holder: Seat | WaitingPlayer, new: Person, chips: int, context: Context) -> None:
    """Two corrections keep each id's books right, and are no win or loss. They cancel out on a merged line."""
    if chips:
        context.announce(transfer("correction", Seat(*new), chips))
        context.announce(transfer("correction", holder, -chips))
