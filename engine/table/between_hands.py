"""Between hands: changes that were waiting take effect, and the next deal is set."""

from engine.records import replace
from engine.table import buy_ins, house_bots, pace, rotation, seating
from engine.table.new_hand import can_deal
from engine.table.settings import Settings
from engine.table.state import Context, Positions, TableState

FIRST_DEAL_MS = 2_000  # Gives a player who has just sat down time to open the page and to pledge.
CHOSEN_DEAL_MS = 1_200
NO_PAUSE_DEAL_MS = 100


def settle_stacks(table: TableState, context: Context) -> TableState:
    """Applies top-ups and corrections to everyone who is not in a hand, and sits out those with no chips."""
    for number, seat in table.occupied():
        is_settled = seat.stack and not (seat.top_up or seat.correction)
        if is_settled or seat.reserved or table.is_dealt_in(seat.player):
            continue
        if seat.top_up or seat.correction:
            table = buy_ins.settle_pending(table, number, context)
        if not table.seat(number).stack and not (seat.bot or seat.leaving or table.settings.tournament):
            table = seating.take_break(table, number, context)
    return table


def advance(table: TableState, context: Context) -> TableState:
    if table.closing:
        return _close(table, context)
    if table.next_settings is not None:
        table = _apply_settings(table, table.next_settings, context)
    if seating.has_changes_pending(table):
        table = seating.change_seats(table, context)
    table = house_bots.top_up_and_reseat(table, context)
    if table.settings.manual and not (table.must_choose or table.clock) and table.deal_at is None:
        return table
    if not can_deal(table, table.ready_seats()):
        return replace(table, clock=None, deal_at=None)
    chooser = table.seats[table.clock.seat] if table.clock else None
    if table.clock and not (table.must_choose and chooser and chooser.is_ready):
        table = replace(table, clock=None, deal_at=None)
    if table.must_choose:
        table = rotation.ask_for_game(replace(table, deal_at=None), context)
    if not table.must_choose and table.deal_at is None and not table.settings.manual:
        follows_on = context.now < table.rest_until and pace.is_practice(table)
        delay = 0 if follows_on else _deal_delay(table.settings)
        return replace(table, deal_at=max(table.rest_until, context.now + delay))
    return table


def _deal_delay(settings: Settings) -> int:
    if settings.skip_pauses:
        return NO_PAUSE_DEAL_MS
    return CHOSEN_DEAL_MS if settings.dealers_choice else FIRST_DEAL_MS


def _close(table: TableState, context: Context) -> TableState:
    for waiter in table.waiting:
        table = seating.leave_waiting_list(table, waiter, context)
    for number, _ in table.occupied():
        table = seating.stand_up(table, number, context)
    context.announce({"type": "closed", "audience": None})
    return replace(table, closing=False, closed=True, clock=None, deal_at=None, next_settings=None)


def _apply_settings(table: TableState, settings: Settings, context: Context) -> TableState:
    old = table.settings
    table = replace(table, settings=settings, next_settings=None)
    if (settings.games, settings.dealers_choice) != (old.games, old.dealers_choice):
        table = replace(table, game=settings.games[0], hands_of_game=0, must_choose=settings.dealers_choice)
    for number, seat in table.occupied():
        table = table.with_seat(number, replace(seat, time_bank=min(seat.time_bank, settings.time_bank_seconds * 1000)))
        if seat.requested and not settings.approve_buy_ins:
            table = buy_ins.buy_in(table, number, seat.requested, context)
    context.announce({"type": "settings", "audience": None})
    return table if settings.seats == old.seats else _resize(table, settings.seats)


def _resize(table: TableState, size: int) -> TableState:
    """Add or take away empty seats. The players keep their order, and the blinds their places in it."""
    if size > len(table.seats):
        return replace(table, seats=table.seats + (None,) * (size - len(table.seats)))
    dropped = table.free_seats()[size - len(table.seats) :]
    kept = [number for number in range(len(table.seats)) if number not in dropped]
    positions = table.positions
    if positions is not None:
        positions = Positions(*((sum(number <= place for number in kept) - 1) % size for place in positions))
    # The last hand's seat numbers no longer mean anything.
    return replace(table, seats=tuple(table.seats[n] for n in kept), positions=positions, hand=None, clock=None)
