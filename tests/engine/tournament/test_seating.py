import random

import pytest

from engine.tournament import Break, Move, Seating, Standings, plan
from engine.tournament.seating import draw_seats


def table(number, picture, big_blind=0, between_hands=False):
    """A letter is a player, and a dot a free seat."""
    return Seating(number, [None if mark == "." else mark for mark in picture], big_blind, between_hands)


def orders(*tables):
    return plan(Standings(sum(map(len, tables)), len(tables)), tables, random.Random(1))


def test_tables_within_one_player_are_left_alone():
    assert orders(table(1, "abcde.", between_hands=True), table(2, "fghi..")) == []


def test_the_player_due_the_big_blind_moves_to_the_seat_that_it_reaches_first():
    assert orders(table(1, "abcdef", 3, between_hands=True), table(2, "g.hi.j", 2)) == [Move("e", 1, 2, 4)]


def test_nobody_is_moved_out_of_a_hand():
    assert orders(table(1, "abcdef"), table(2, "gh....", between_hands=True)) == []


def test_the_table_between_hands_breaks_as_soon_as_the_others_can_seat_it():
    *moves, broken = orders(table(1, "a.b.c.", between_hands=True), table(2, "d.e.f."))
    assert broken == Break(1)
    assert ({move.player for move in moves}, {move.seat for move in moves}) == ({"a", "b", "c"}, {1, 3, 5})


@pytest.mark.parametrize(("players", "sizes"), [(2, [2]), (9, [9]), (10, [5, 5]), (19, [7, 6, 6])])
def test_the_draw_uses_as_few_tables_as_will_do(players, sizes):
    drawn = draw_seats(range(players), 9, random.Random(0))
    assert [len(seats) for seats in drawn] == sizes
    assert sorted(player for seats in drawn for player in seats.values()) == list(range(players))


def test_the_draw_can_put_a_player_anywhere():
    draws = (draw_seats(range(4), 3, random.Random(seed)) for seed in range(200))
    places = {(n, seat) for drawn in draws for n, seats in enumerate(drawn) for seat, who in seats.items() if who == 0}
    assert len(places) == 6


@pytest.mark.parametrize("seed", range(60))
def test_seeing_only_the_shortest_tables_a_field_stays_balanced_down_to_one(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 10)
    drawn = draw_seats([str(number) for number in range(rng.randint(3, 150))], size, rng)
    tables = {n: Seating(n, [seats.get(seat) for seat in range(size)], 0, False) for n, seats in enumerate(drawn)}
    alive = {player for seats in drawn for player in seats.values()}

    def visit(number):
        here = Seating(number, tables[number].seats, rng.randrange(size), True)
        shortest = sorted((other for other in tables.values() if other.table != number), key=len)[:size]
        for order in plan(Standings(len(alive), len(tables)), [here, *shortest], rng):
            if isinstance(order, Break):
                assert not len(tables.pop(order.table))
                continue
            source, destination = tables[order.source].seats, tables[order.destination].seats
            assert (order.source, destination[order.seat]) == (number, None)
            source[source.index(order.player)], destination[order.seat] = None, order.player

    while len(alive) > 1:
        here = rng.choice([seating for seating in tables.values() if len(seating) > 1])
        for player in rng.sample([p for p in here.seats if p], rng.randint(1, min(3, len(here) - 1))):
            alive.remove(player)
            here.seats[here.seats.index(player)] = None
        visit(here.table)
        for number in list(tables):
            visit(number)
        sizes = [len(seating) for seating in tables.values()]
        assert sorted(player for seating in tables.values() for player in seating.seats if player) == sorted(alive)
        assert (len(tables), max(sizes) - min(sizes) <= 1) == (-(-len(alive) // size), True)
