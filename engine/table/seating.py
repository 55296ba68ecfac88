"""Taking a seat, sitting out and leaving."""

from functools import lru_cache

from engine.errors import Illegal, Malformed
from engine.language import gettext as _
from engine.records import replace
from engine.table import buy_ins
from engine.table.commands import Leave, Prefer, Reserve, Sit, SitIn, SitOut, Wait
from engine.table.settings import Settings
from engine.table.state import (
    CashOut,
    Context,
    Person,
    Seat,
    TableState,
    WaitingPlayer,
    about,
    open_table,
    returned_chips,
    transfer,
)

RESERVATION_MS = 60_000
MAX_WAITING = 50
MAX_CASH_OUTS = 50


def reserve(table: TableState, command: Reserve, context: Context) -> TableState:
    table, number = _take_seat(table, command.by, command.seat, context)
    context.announce({"type": "reserved", **about(table.seat(number)), "seat": number})
    return table


def sit(table: TableState, command: Sit, context: Context) -> TableState:
    person = command.by
    buy_ins.check_buy_in(table, command.amount, buy_ins.chips_to_return_with(table, person.id, context.now))
    needs_approval = buy_ins.needs_approval(table, person.id)
    if table.seat_of(person.id) is None and not table.free_seats() and _has_spare_bot(table) and not needs_approval:
        waiter = WaitingPlayer(person.id, person.name, command.amount)
        table = _join_waiting_list(table, waiter, context)
        context.announce(transfer("buy_in", waiter, command.amount))
        return table
    table, number = _take_seat(table, person, command.seat, context)
    if needs_approval:
        return buy_ins.request(table, number, command.amount, context)
    return buy_ins.buy_in(table, number, command.amount, context)


@lru_cache(maxsize=256)  # Many programs open the same table for each hand.
def open_with_players(settings: Settings, *stacks: tuple[str, int]) -> TableState:
    """A new table, as it is once these players have sat down in order from seat 0. There must be room for them."""
    table, bank = open_table(settings), settings.time_bank_seconds * 1000
    seats = list(table.seats)
    for number, (name, stack) in enumerate(stacks):
        buy_ins.check_buy_in(table, stack)
        seats[number] = Seat(name, name, stack=stack, time_bank=bank, owes_big_blind=not settings.free_entry)
    return replace(table, seats=tuple(seats))


def wait(table: TableState, command: Wait, context: Context) -> TableState:
    if table.seat_of(command.by.id) is not None:
        raise Illegal("already_seated", _("You already have a seat at this table."))
    return _join_waiting_list(table, WaitingPlayer(*command.by), context)


def sit_out(table: TableState, command: SitOut, context: Context) -> TableState:
    return take_break(table, table.require_seat(command.by.id)[0], context)


def take_break(table: TableState, number: int, context: Context) -> TableState:
    """Sits a player out from the next unsealed hand. In a tournament they are still dealt in, and post and fold."""
    seat = table.seat(number)
    if seat.reserved:
        raise Illegal("not_seated", _("That player has not bought in yet."))
    if seat.sitting_out or (table.settings.tournament and seat.absent):
        return table
    context.announce({"type": "sat_out", **about(seat), "seat": number})
    if table.settings.tournament:
        return table.with_seat(number, replace(seat, absent=True))
    minutes = table.settings.sit_out_minutes
    expires = context.now + minutes * 60_000 if minutes else None
    return table.with_seat(number, replace(seat, sitting_out=True, expires=expires))


def sit_in(table: TableState, command: SitIn, context: Context) -> TableState:
    number, seat = table.require_seat(command.by.id)
    if not seat.stack + seat.top_up:
        raise Illegal("no_chips", _("Buy some chips first."))
    if seat.removed:
        raise Illegal("removed", _("This seat is being given up."))
    if not (seat.sitting_out or seat.absent or seat.leaving):
        return table
    context.announce({"type": "sat_in", **about(seat), "seat": number})
    back = replace(seat, sitting_out=False, leaving=False, absent=False, timeouts=0, expires=None)
    return table.with_seat(number, back)


def prefer(table: TableState, command: Prefer, context: Context) -> TableState:
    number, seat = table.require_seat(command.by.id)
    if command.auto_muck is not None:
        seat = replace(seat, auto_muck=command.auto_muck)
    if command.straddle is not None:
        seat = replace(seat, straddle=command.straddle)
    if command.wait_for_big_blind is not None:
        seat = replace(seat, wait_for_big_blind=command.wait_for_big_blind)
    if command.bot is not None:
        seat = replace(seat, program=command.bot)
    return table.with_seat(number, seat)


def leave(table: TableState, command: Leave, context: Context) -> TableState:
    """In mid-hand the player folds in turn, and is paid out when the hand ends."""
    for waiter in table.waiting:
        if waiter.player == command.by.id:
            return leave_waiting_list(table, waiter, context)
    number, seat = table.require_seat(command.by.id)
    return table.with_seat(number, replace(seat, leaving=True, absent=True))


def leave_waiting_list(table: TableState, waiter: WaitingPlayer, context: Context) -> TableState:
    if waiter.chips:
        context.announce(returned_chips(waiter, waiter.chips))
    return replace(table, waiting=tuple(other for other in table.waiting if other != waiter))


def stand_up(table: TableState, number: int, context: Context) -> TableState:
    seat = table.seat(number)
    if chips := seat.stack + seat.top_up:
        context.announce(transfer("cash_out", seat, chips))
    context.announce({"type": "unreserved" if seat.reserved else "left", **about(seat), "seat": number})
    if (minutes := table.settings.same_stack_minutes) and not (seat.bot or seat.reserved):
        others = [each for each in table.cash_outs if each.until > context.now and each.player != seat.player]
        latest = CashOut(seat.player, chips, context.now + minutes * 60_000)
        table = replace(table, cash_outs=(*others, latest)[-MAX_CASH_OUTS:])
    return table.with_seat(number, None)


def has_changes_pending(table: TableState) -> bool:
    """Whether any seat or stack may have to change once a command is done. After most commands none does."""
    for seat in table.seats:
        if seat is not None and (
            not seat.stack
            or seat.top_up
            or seat.correction
            or seat.leaving
            or seat.successor
            or seat.expires is not None
        ):
            return True
    return bool(table.waiting)


def change_seats(table: TableState, context: Context) -> TableState:
    """Stands up whoever is leaving and is not in a hand, and gives free seats to the waiting list."""
    for number in _bot_seats(table)[: _seats_needed(table)] if table.waiting else ():
        table = table.with_seat(number, replace(table.seat(number), leaving=True))
    for number, seat in table.occupied():
        expired = seat.expires is not None and seat.expires <= context.now
        if expired and table.is_dealt_in(seat.player):
            table = table.with_seat(number, replace(seat, leaving=True, expires=None))
        elif (seat.leaving or expired) and not table.is_dealt_in(seat.player):
            table = stand_up(table, number, context)
    while table.waiting and has_room(table):
        waiter, number = table.waiting[0], table.free_seats()[0]
        table = replace(table, waiting=table.waiting[1:])
        table = table.with_seat(number, _reservation(Person(waiter.player, waiter.name), context))
        if waiter.chips:
            table = buy_ins.add_chips(table, number, waiter.chips, context)
        else:
            context.announce({"type": "seat_offered", **about(waiter), "seat": number})
    return table


def extend_reservations(table: TableState, context: Context) -> TableState:
    """Keep each seat that is about to be given up for as long as a new reservation."""
    for number, seat in table.occupied():
        if seat.expires is not None:
            table = table.with_seat(number, replace(seat, expires=max(seat.expires, context.now + RESERVATION_MS)))
    return table


def has_room(table: TableState) -> bool:
    """Whether a seat can be taken. If the host has asked for fewer seats, the smaller number already counts."""
    taken = len(table.seats) - len(table.free_seats())
    return taken < min(len(table.seats), (table.next_settings or table.settings).seats)


def _reservation(person: Person, context: Context) -> Seat:
    return Seat(person.id, person.name, reserved=True, expires=context.now + RESERVATION_MS)


def _bot_seats(table: TableState) -> list[int]:
    """In the order in which the bots give them up to people: first those of bots that are leaving anyway."""
    return sorted((n for n, seat in table.occupied() if seat.bot), key=lambda n: not table.seat(n).leaving)


def _seats_needed(table: TableState) -> int:
    """How many seats bots must give up for everyone on the waiting list to get one."""
    people_leaving = sum(seat.leaving and not seat.bot for _number, seat in table.occupied())
    return max(len(table.waiting) - len(table.free_seats()) - people_leaving, 0)


def _has_spare_bot(table: TableState) -> bool:
    return len(_bot_seats(table)) > _seats_needed(table)


def _join_waiting_list(table: TableState, waiter: WaitingPlayer, context: Context) -> TableState:
    if any(other.player == waiter.player for other in table.waiting):
        raise Illegal("already_waiting", _("You are on the waiting list already."))
    if len(table.waiting) >= MAX_WAITING:
        message = _("The waiting list holds %(most)s people.") % {"most": MAX_WAITING}
        raise Illegal("waiting_list_full", message, maximum=MAX_WAITING)
    context.announce({"type": "waiting", **about(waiter)})
    return replace(table, waiting=(*table.waiting, waiter))


def _take_seat(table: TableState, person: Person, wanted: int | None, context: Context) -> tuple[TableState, int]:
    """Reserves the seat `wanted`. Without one, the player keeps their reservation or gets any free seat."""
    if wanted is not None and not 0 <= wanted < len(table.seats):
        raise Malformed("no_such_seat", _("The seats are numbered 0 to %(last)s.") % {"last": len(table.seats) - 1})
    held = table.seat_of(person.id)
    if held is not None:
        if not table.seat(held).reserved:
            raise Illegal("already_seated", _("You already have a seat at this table."), seat=held)
        if wanted in (None, held):
            return table, held
        table = table.with_seat(held, None)
    if wanted is not None and table.seats[wanted] is not None:
        raise Illegal("seat_taken", _("Somebody has that seat."), seat=wanted)
    if not has_room(table):
        raise Illegal("table_full", _("Every seat is taken."))
    number = roomiest_seat(table) if wanted is None else wanted
    return table.with_seat(number, _reservation(person, context)), number


def roomiest_seat(table: TableState) -> int:
    """The free seat farthest from the other players, so that a short table sits evenly."""
    size = len(table.seats)

    def elbow_room(free: int) -> int:
        return min((min((free - taken) % size, (taken - free) % size) for taken, _seat in table.occupied()), default=0)

    return max(table.free_seats(), key=elbow_room)
