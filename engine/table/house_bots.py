"""Bots' seats and chips. Their decisions are made elsewhere, from their own view."""

from engine.table import buy_ins, seating
from engine.table.state import BotLevel, Context, Person, Seat, TableState


def seat_bot(table: TableState, bot: Person, context: Context, level: BotLevel = "normal") -> TableState:
    number = seating.roomiest_seat(table)
    table = table.with_seat(number, Seat(bot.id, bot.name, bot=True, bot_level=level, reserved=True))
    return buy_ins.buy_in(table, number, buy_ins.standard_buy_in(table), context)


def top_up_and_reseat(table: TableState, context: Context) -> TableState:
    """Between hands, short-stacked bots top up, and house bots sit down or leave so that one seat stays free."""
    for number, seat in enumerate(table.seats):
        if seat and seat.bot and seat.stack * 5 < (full_stack := buy_ins.standard_buy_in(table)):
            table = buy_ins.buy_in(table, number, full_stack - seat.stack, context)
    if not table.house_bots:
        return table
    seated = [number for number, seat in table.occupied() if seat.bot]
    if seated and not table.free_seats() and len(table.ready_seats()) > 2:
        return seating.stand_up(table, seated[-1], context)
    for bot in table.house_bots:
        if _wants_bot(table) and table.seat_of(bot.id) is None:
            table = seat_bot(table, bot, context)
    return table


def _wants_bot(table: TableState) -> bool:
    """The last seat goes to a bot only when a person has nobody else to play."""
    free, ready = table.free_seats(), table.ready_seats()
    return len(free) > 1 or (len(free) == len(ready) == 1 and not table.seat(ready[0]).bot)
