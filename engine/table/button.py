"""Moving the button and the blinds. The big blind moves on by one player. The others follow it, and may be dead."""

from engine.records import replace
from engine.table.state import Positions, TableState, clockwise_from


def move_button(
    table: TableState, ready: list[int], button: int | None, *, afresh: bool
) -> tuple[TableState, Positions, list[int]]:
    """Returns the table with missed blinds noted, the new positions, and the seats to deal in."""
    last = table.positions
    owing = [number for number, seat in enumerate(table.seats) if seat and seat.owes_big_blind and seat.is_ready]
    if afresh or button is not None or last is None or len(ready) - len(owing) < 2:
        return _start_afresh(table, ready, button)

    big_blind = clockwise_from(last.big_blind, ready)[0]
    positions = Positions(last.small_blind, last.big_blind, big_blind)
    table = _note_missed_blinds(table, last, positions)
    dealt = [number for number in ready if number not in owing or _may_post(table, number, positions)]
    others = clockwise_from(big_blind, dealt)[:-1]
    if len(others) == 1:
        return table, Positions(others[0], others[0], big_blind), dealt
    # The button acts last, so it moves up to a newcomer who sat behind it, and never rests on a blind.
    before_the_blinds = [number for number in others if number != positions.small_blind][-1]
    if not _is_between(positions.button, before_the_blinds, positions.small_blind):
        positions = positions._replace(button=before_the_blinds)
    return table, positions, dealt


def _start_afresh(table: TableState, ready: list[int], button: int | None) -> tuple[TableState, Positions, list[int]]:
    """Places the button when no game was running. Nobody can have missed a blind, so none is owed."""
    for number in ready:
        if (seat := table.seat(number)).owes_big_blind or seat.owes_small_blind:
            table = table.with_seat(number, replace(seat, owes_big_blind=False, owes_small_blind=False))
    if button is None and table.positions is not None:
        big_blind = clockwise_from(table.positions.big_blind, ready)[0]
        button = clockwise_from(big_blind, ready)[-min(3, len(ready))]
    button = ready[0] if button is None else button
    order = clockwise_from(button, ready)
    if len(order) == 2:
        return table, Positions(order[1], order[1], order[0]), ready
    return table, Positions(button, order[0], order[1]), ready


def _is_between(seat: int, after: int, before: int) -> bool:
    """Whether `seat` lies strictly between the other two, going clockwise."""
    return after < seat < before if after < before else seat > after or seat < before


def _note_missed_blinds(table: TableState, last: Positions, now: Positions) -> TableState:
    for number, seat in enumerate(table.seats):
        if seat is None or seat.is_ready or seat.reserved:
            continue
        if _is_between(number, last.big_blind, now.big_blind):
            seat = replace(seat, owes_big_blind=True)
        if number == now.small_blind or _is_between(number, last.small_blind, now.small_blind):
            seat = replace(seat, owes_small_blind=True)
        table = table.with_seat(number, seat)
    return table


def _may_post(table: TableState, number: int, positions: Positions) -> bool:
    """Whether a player who owes the big blind is dealt in."""
    if number == positions.big_blind:
        return True
    # Posting from the button to the small blind would buy a whole round at less than its price.
    behind_the_blinds = _is_between(number, positions.big_blind, positions.button)
    return behind_the_blinds and positions.button != positions.big_blind and not table.seat(number).wait_for_big_blind
