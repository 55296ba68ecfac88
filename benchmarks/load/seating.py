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

LONG_HAND = 30  # Actions.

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
    """Each table stops where one might be found at any moment. Tables that began together would end their hands
    together.
    """
    now = clock.now()
    while True:
        state, events = engine.apply(stored.state, commands.Deal(), now, offers=Offers(stored.id, dict))
        for _ in range(rng.randrange(LONG_HAND)):
            if state.live_hand and state.clock:
                state, more = engine.apply(state, _move(state, state.clock.seat, rng), now)
                events += more
        if state.live_hand:
            commit(Change(stored, state, events, commands.Deal(), "", now))
            return


def _move(state: engine.TableState, seat: int, rng: random.Random) -> commands.Act:
    person = engine.Person(state.seat(seat).player, state.seat(seat).name)
    move = policy.act(dict(engine.view_for(state, person.id)), rng)
    return commands.Act(person, move["hand"], move["action"], move["turn"], move.get("amount"))
