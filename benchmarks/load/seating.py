"""Tables that are ready for their players to connect."""

from benchmarks.load.clients import SEATS, STACK
from benchmarks.people import Guest
from engine import table as engine
from engine.events import Event
from engine.table import Settings, commands
from tables.home_games.actions.opening import open_home_game
from tables.play.commit import Change, commit
from tables.play.snapshots import load
from tables.shared import clock

Guests = dict[str, list[dict[str, str]]]  # The headers of each table's six players, by the table's key.


def seat(people: list[Guest], settings: Settings) -> Guests:
    """Each table is paused, so that its first hand has all six in it. They buy in with one commit, to save time."""
    tables: Guests = {}
    for first in range(0, len(people), SEATS):
        six = people[first : first + SEATS]
        table = open_home_game(six[0].player, f"Table {len(tables)}", settings)
        pause, stored, now = commands.Pause(six[0].player.person), load(table.pk), clock.now()
        state = stored.state
        events: list[Event] = []
        for command in (pause, *(commands.Sit(guest.player.person, STACK, seat) for seat, guest in enumerate(six))):
            state, more = engine.apply(state, command, now)
            events += more
        commit(Change(stored, state, events, pause, "", now))
        tables[table.key] = [guest.headers for guest in six]
    return tables
