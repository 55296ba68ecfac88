"""Events and views from random play have exactly the keys and values that their types declare."""

import json
import typing

import pytest

from engine.events import Event, TableEvent
from engine.fairness.proofs import with_proofs
from engine.table import Settings, View, apply, commands, open_table, view_for
from engine.table.state import Person, Seat
from tests.engine.table.crowd import evening
from tests.shapes import fits, hints_of


def through_json(value):
    return json.loads(json.dumps(value))


def tournament_steps():
    table = open_table(Settings(tournament=True, seats=3))
    arrivals = tuple(commands.Arrival(number, Seat(name, name, stack=100)) for number, name in enumerate("ABC"))
    for command in (
        commands.Arrive(arrivals),
        commands.AddChips("A", 50, "add_on"),
        commands.Depart("C", "eliminated", 3),
        commands.NoteClaim(Person("B", "B")),
        commands.HandOver(Person("A", "A"), "B", Person("D", "B")),
        commands.Redraw((1, 0, 2)),
        commands.DealLevel(1, 5, 10, 0),
        commands.Void(1, "A test"),
    ):
        after, events = apply(table, command, 0)
        yield table, after, events
        table = after


def cash_game_steps():
    games = ("holdem", "holdem", "omaha8:pot-limit", "27-triple", "stud8", "pineapple")
    for seed in range(12):
        yield from ((step.before, step.after, step.events) for step in evening(seed, games[seed % len(games)], 400))


def test_every_kind_of_event_and_every_view_fits_its_type():
    type_of = {kind: each for each in typing.get_args(Event) for kind in typing.get_args(hints_of(each)["type"])}
    met = set()
    for count, (before, table, events) in enumerate([*tournament_steps(), *cash_game_steps()]):
        sent = with_proofs(events, before.proof)
        assert {type_of[event["type"]] for event in sent} <= set(typing.get_args(TableEvent))
        for event in through_json(events + sent):
            assert fits(event, type_of[event["type"]]), event
            met.add(event["type"])
        if count < 6 or count % 7 == 0:
            view = through_json(view_for(table, table.clock and table.seat(table.clock.seat).player))
            assert fits(view, View), view
    # These two need a seven-deuce to win, and the library's table.
    assert type_of.keys() - met <= {"bounty", "undo"}


@pytest.mark.parametrize(
    "wrong",
    [{"seat": "1"}, {"seat": True}, {"audience": "A"}, {"tip": 1}, {"type": "dance"}, {"type": "call"}],
)
def test_an_event_with_a_wrong_extra_or_missing_key_does_not_fit(wrong):
    fold = {"type": "fold", "audience": None, "seat": 1}
    assert fits(fold, Event)
    assert not fits(fold | wrong, Event)
