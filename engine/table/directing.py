"""A tournament's table. It plays one hand and then waits for the director, who alone moves players and chips."""

from engine.errors import Illegal
from engine.events import Blinds, DepartureReason
from engine.language import gettext as _
from engine.records import replace
from engine.table import commands, hosting, sealing
from engine.table.commands import Command
from engine.table.state import Context, TableState, about

_CASH_GAME_ONLY = (
    commands.Reserve,
    commands.Sit,
    commands.Wait,
    commands.TopUp,
    commands.Leave,
    commands.Deal,
    commands.HostCommand,
)


def check_kind(table: TableState, command: Command) -> None:
    if table.settings.tournament and isinstance(command, _CASH_GAME_ONLY):
        raise Illegal("in_tournament", _("In a tournament, seats and chips are the director's to give and take."))
    if not table.settings.tournament and isinstance(command, commands.DirectorCommand):
        raise Illegal("not_tournament", _("This table is not part of a tournament."))


def await_director(table: TableState, context: Context) -> TableState:
    """The director visits in the last second of the pause, in time to seal. Only the director releases a hold."""
    if table.closing:
        for number, _seat in table.occupied():
            table = _depart(table, number, context, reason="finished", place=None)
        context.announce({"type": "closed", "audience": None})
        return replace(table, closing=False, closed=True, hold=None, deal_at=None)
    if table.hold is None and table.deal_at is None:
        return replace(table, deal_at=max(table.rest_until, context.now))
    if table.hold == "paused" and any(event["type"] == "sat_in" for event in context.events):
        return replace(table, deal_at=context.now)  # The pause may be for want of players, so the director is called.
    return table


def arrive(table: TableState, command: commands.Arrive, context: Context) -> TableState:
    for number, seat in command.arrivals:
        if table.seats[number] is not None:
            raise Illegal("seat_taken", _("Somebody has that seat."), seat=number)
        context.announce({"type": "arrived", **about(seat), "seat": number, "amount": seat.stack})
        table = table.with_seat(number, seat)
    table = replace(table, rest_until=max(table.rest_until, context.now + command.settle_ms))
    return replace(table, hold=None, deal_at=None) if table.hold == "players" else table


def depart(table: TableState, command: commands.Depart, context: Context) -> TableState:
    if table.is_dealt_in(command.player):
        raise Illegal("hand_in_progress", _("That player is in a hand."))
    return _depart(table, table.require_seat(command.player)[0], context, reason=command.reason, place=command.place)


def add_chips(table: TableState, command: commands.AddChips, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    context.announce(
        {"type": "chips_added", **about(seat), "seat": number, "amount": command.amount, "reason": command.reason}
    )
    still_away = seat.absent and seat.stack > 0
    return _end_rebuy_hold(
        table.with_seat(number, replace(seat, top_up=seat.top_up + command.amount, absent=still_away))
    )


def stop_waiting(table: TableState, command: commands.StopWaiting, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    return _end_rebuy_hold(
        table.with_seat(number, replace(seat, absent=True, removed=seat.removed or command.for_good))
    )


def hold(table: TableState, command: commands.Hold, context: Context) -> TableState:
    if table.live_hand or table.seal:
        raise Illegal("hand_in_progress", _("A hand is being played."))
    return replace(table, hold=command.reason, deal_at=command.until)


def redraw(table: TableState, command: commands.Redraw, context: Context) -> TableState:
    if table.live_hand or table.seal:
        raise Illegal("hand_in_progress", _("A hand is being played."))
    context.announce({"type": "final_table", "audience": None})
    # The last hand's seat numbers no longer mean anything.
    return replace(table, seats=tuple(table.seats[number] for number in command.order), hand=None, positions=None)


def deal_level(table: TableState, command: commands.DealLevel, context: Context) -> TableState:
    if command.level != table.level:
        blinds: Blinds = {"small_blind": command.small_blind, "big_blind": command.big_blind, "ante": command.ante}
        context.announce({"type": "level", "audience": None, "number": command.level, **blinds})
        table = replace(table, level=command.level, settings=table.settings.changed(blinds))
    rested = replace(table, hold=None, deal_at=None) if table.hold else table
    return sealing.prepare(rested, context, command.button)


def restrict(table: TableState, command: commands.Restrict, context: Context) -> TableState:
    if command.link_replaced_by:
        hosting.announce(context, commands.HostCommand(command.link_replaced_by), "replace_link")
    return restricted(table, command)


def restricted(table: TableState, command: commands.Restrict) -> TableState:
    settings = table.settings.changed({"no_spectators": command.only_watchers is not None})
    hosts = command.only_watchers or ()
    return replace(table, shut_out=command.shut_out, muted=command.muted, hosts=hosts, settings=settings)


def close_table(table: TableState, command: commands.CloseTable, context: Context) -> TableState:
    """Everyone folds out of any hand in play, since its result no longer matters, and then the table closes."""
    seats = tuple(seat and replace(seat, absent=True, removed=True) for seat in table.seats)
    return replace(table, seats=seats, closing=True)


def _end_rebuy_hold(table: TableState) -> TableState:
    return replace(table, hold=None, deal_at=None) if table.hold == "rebuy" else table


def _depart(table: TableState, number: int, context: Context, reason: DepartureReason, place: int | None) -> TableState:
    seat = table.seat(number)
    context.announce(
        {
            "type": "departed",
            **about(seat),
            "seat": number,
            "amount": seat.stack + seat.top_up,
            "reason": reason,
            "place": place,
        }
    )
    return table.with_seat(number, None)
