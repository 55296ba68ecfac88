"""Tables that are in the middle of their first hand, and wait for their players to connect."""

import random

from django.db import transaction

from benchmarks import policy
from benchmarks.load.clients import SEATS, STACK
from benchmarks.people import Guest
from engine import table as engine
from engine.events import Event
from engine.table import Settings, commands
from engine.table.state import Offers
from tables.home_games.actions.opening import open_home_game
from tables.play.commit import Change, commit
from tables.play.snapshots import StoredTable, load
from tables.shared import clock

Guests = dict[str, list[dict[str, str]]]  # The headers of each table's six players, by the table's key.


def seat(people: list[Guest], settings: Settings) -> Guests:
    tables: Guests = {}
    for first in range(0, len(people), SEATS):
        six = people[first : first + SEATS]
        with transaction.atomic():  # The timers must not find the table before it is dealt.
            table = open_home_game(six[0].player, f"Table {len(tables)}", settings)
            _begin_hand(_buy_in(load(table.pk), six), random.Random(first))
        tables[table.key] = [guest.headers for guest in six]
    return tables


def _buy_in(stored: StoredTable, six: list[Guest]) -> StoredTable:
    state, now = stored.state, clock.now()
    events: list[Event] = []
    for number, guest in enumerate(six):
        command = commands.Sit(guest.player.person, STACK, number)
        state, more = engine.apply(state, command, now)
        events += more
    return commit(Change(stored, state, events, command, "", now))


def _begin_hand(stored: StoredTable, rng: random.Random) -> None:
    """Stops at any one of the hand's turns. Tables that all began together would end their hands together."""
    now, turns = clock.now(), []
    state, events = engine.apply(stored.state, commands.Deal(), now, offers=Offers(stored.id, dict))
    while state.live_hand and state.clock:
        turns.append((state, events))
        acting = state.seat(state.clock.seat)
        move = policy.act(dict(engine.view_for(state, acting.player)), rng)
        person = engine.Person(acting.player, acting.name)
        act = commands.Act(person, move["hand"], move["action"], move["turn"], move.get("amount"))
        state, more = engine.apply(state, act, now)
        events = events + more
    commit(Change(stored, *rng.choice(turns), commands.Deal(), "", now))
