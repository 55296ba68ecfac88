"""Balancing tables: who moves where, and which table breaks."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from engine.table.state import clockwise_from

T = TypeVar("T")


class Standings(NamedTuple):
    players: int
    tables: int


@dataclass
class Seating:
    """One table, as the director sees it. Players can leave it only between hands."""

    table: int
    seats: list[str | None]
    big_blind: int | None  # The seat of the big blind in its latest hand.
    between_hands: bool

    def __len__(self) -> int:
        return len(self.seats) - self.seats.count(None)

    def due_the_big_blind(self, *, taken: bool) -> int:
        """The seat, taken or free, that the big blind reaches first."""
        seats = [number for number, player in enumerate(self.seats) if (player is not None) == taken]
        return clockwise_from(-1 if self.big_blind is None else self.big_blind, seats)[0]


class Move(NamedTuple):
    player: str
    source: int
    destination: int
    seat: int


class Break(NamedTuple):
    table: int


def draw_seats(players: Sequence[T], seats: int, rng: random.Random) -> list[dict[int, T]]:
    """Seats the players at random, at as few tables as possible, whose sizes differ by one at most."""
    drawn = rng.sample(players, len(players))
    tables = -(-len(drawn) // seats)
    groups = (drawn[number::tables] for number in range(tables))
    return [dict(zip(rng.sample(range(seats), len(group)), group, strict=True)) for group in groups]


def plan(standings: Standings, tables: Sequence[Seating], rng: random.Random) -> list[Move | Break]:
    """`tables` need only hold those between hands, and as many of the shortest tables as a table has seats.

    Whichever table is between hands is the one that breaks, so tables whose hands never end together still merge.
    """
    tables = [Seating(table.table, list(table.seats), table.big_blind, table.between_hands) for table in tables]
    size, count = len(tables[0].seats), standings.tables
    moves: dict[str, Move] = {}
    breaks = []

    def move(source: Seating, seat: int, destination: Seating, free: int) -> None:
        player = source.seats[seat]
        assert player is not None
        source.seats[seat], destination.seats[free] = None, player
        origin = moves[player].source if player in moves else source.table
        moves[player] = Move(player, origin, destination.table, free)

    while standings.players <= (count - 1) * size and (
        free_to_move := [table for table in tables if table.between_hands]
    ):
        broken = min(free_to_move, key=lambda table: (len(table), -table.table))
        tables.remove(broken)
        count -= 1
        breaks.append(Break(broken.table))
        taken = [number for number, player in enumerate(broken.seats) if player is not None]
        for seat in rng.sample(taken, len(taken)):
            shortest = min(tables, key=len)
            move(broken, seat, shortest, rng.choice([n for n, player in enumerate(shortest.seats) if player is None]))

    while free_to_move := [table for table in tables if table.between_hands]:
        longest, shortest = max(free_to_move, key=len), min(tables, key=len)
        if len(longest) - len(shortest) < 2:
            break
        move(longest, longest.due_the_big_blind(taken=True), shortest, shortest.due_the_big_blind(taken=False))
    return [*moves.values(), *breaks]
