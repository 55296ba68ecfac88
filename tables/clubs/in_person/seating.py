"""Seats at real tables, by the engine's draw and balancing plan. Players are members' ids, and numbers count from 1.

The site cannot see the button. So it breaks tables by itself, but asks who is due the big blind before it balances.
"""

import random
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.tournament import Break, Move, Seating, Standings, plan
from engine.tournament.seating import draw_seats

rng: random.Random = random.SystemRandom()


class Seat(NamedTuple):
    table: int
    number: int


Seats = Mapping[int, Seat]


def draw(players: Sequence[int], size: int, first_table: int = 1) -> dict[int, Seat]:
    tables = enumerate(draw_seats(players, size, rng), first_table)
    return {player: Seat(table, seat + 1) for table, drawn in tables for seat, player in drawn.items()}


def seat_latecomer(seats: Seats, player: int, size: int) -> dict[int, Seat]:
    """A latecomer goes to the shortest table. If all are full they open a new one, which balancing then fills."""
    tables = _tables(seats, size)
    shortest = min(tables, key=len)
    if free := [number for number, taken in enumerate(shortest.seats, 1) if taken is None]:
        return {player: Seat(shortest.table, rng.choice(free))}
    in_use = {table.table for table in tables}
    return draw([player], size, next(number for number in count(1) if number not in in_use))


def after_leaving(seats: Seats, player: int, size: int) -> dict[int, Seat]:
    """Returns the new seats of those whose table breaks. The final table is drawn anew."""
    others = {other: seat for other, seat in seats.items() if other != player}
    orders = _orders(others, size)
    broken = {order.table for order in orders if isinstance(order, Break)}
    left = {seat.table for seat in others.values()} - broken
    if len(left) == 1 and len({seat.table for seat in seats.values()}) > 1:
        return draw(list(others), size, min(left))
    moves = (order for order in orders if isinstance(order, Move) and order.source in broken)
    return {int(move.player): Seat(move.destination, move.seat + 1) for move in moves}


def next_move(seats: Seats, size: int, due_big_blind: int | None = None) -> Move | None:
    """Returns the move that the tables need next. Its player is right only if `due_big_blind` is given."""
    return next((order for order in _orders(seats, size, due_big_blind) if isinstance(order, Move)), None)


def _orders(seats: Seats, size: int, due_big_blind: int | None = None) -> list[Move | Break]:
    tables = _tables(seats, size)
    if due_big_blind is not None:
        due = seats[due_big_blind]
        next(table for table in tables if table.table == due.table).big_blind = (due.number - 2) % size
    return plan(Standings(len(seats), len(tables)), tables, rng) if tables else []


def _tables(seats: Seats, size: int) -> list[Seating]:
    numbers = sorted({seat.table for seat in seats.values()})
    tables = {number: Seating(number, [None] * size, None, between_hands=True) for number in numbers}
    for player, seat in seats.items():
        tables[seat.table].seats[seat.number - 1] = str(player)
    return list(tables.values())
