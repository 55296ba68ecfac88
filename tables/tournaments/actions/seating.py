"""Opening tables and seating players at them."""

import random
from typing import cast

from django.db.models import QuerySet

from engine import table as engine
from engine.table import commands
from engine.table.directing import restricted
from engine.table.state import BotLevel, Seat
from engine.tournament import Seating
from engine.tournament.seating import draw_seats
from tables.ledger.queries.merges import merges_of
from tables.models import Entry, NightId, Table, Tournament
from tables.play.snapshots import load, store_table
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.actions.announcements import announce
from tables.tournaments.table_names import NUMBERED_TABLE

FIND_YOUR_SEAT_MS = 8_000
# A large tournament allows more time, because its players' pages take longer to reach their tables.
MORE_MS_AN_ENTRANT = 10

rng: random.Random = random.SystemRandom()


def open_tables(tournament: Tournament) -> QuerySet[Table]:
    return tournament.tables.filter(is_closed=False)


def shortest_tables(tournament: Tournament, count: int, but: list[int]) -> list[int]:
    tables = open_tables(tournament).filter(is_halted=False).exclude(pk__in=but)
    return list(tables.order_by("seated", "pk").values_list("pk", flat=True)[:count])


def seating_of(table_id: int, state: engine.TableState, *, between_hands: bool) -> Seating:
    big_blind = state.positions.big_blind if state.positions else None
    return Seating(table_id, [seat.player if seat else None for seat in state.seats], big_blind, between_hands)


def start(tournament: Tournament) -> None:
    now = clock.now()
    tournament.status, tournament.highest_level = Tournament.Status.RUNNING, 1
    tournament.started_at, tournament.clocked_at = clock.as_datetime(now), now
    announce(tournament, "start")
    entries = list(tournament.entries.select_related("player").order_by("pk"))
    for drawn in draw_seats(entries, tournament.format.seats, rng):
        _seat(tournament, _open_table(tournament), drawn, FIND_YOUR_SEAT_MS + MORE_MS_AN_ENTRANT * len(entries))


def seat_latecomer(tournament: Tournament, entry: Entry) -> None:
    """Seats a late entrant at the shortest table. If all are full it opens a new one, which balancing then fills."""
    for table_id in shortest_tables(tournament, 1, but=[]):
        if free := load(table_id).state.free_seats():
            return _seat(tournament, table_id, {rng.choice(free): entry})
    return _seat(tournament, _open_table(tournament), {rng.randrange(tournament.format.seats): entry})


def _open_table(tournament: Tournament) -> int:
    tournament.open_tables += 1
    tournament.needs_final_draw = tournament.open_tables > 1
    state = restricted(engine.open_table(tournament.format.table_settings()), tournament.restrictions)
    name = NUMBERED_TABLE % {"number": tournament.tables.count() + 1}
    return store_table(state, name=name, kind=Table.Kind.TOURNAMENT, tournament=tournament).pk


def _seat(tournament: Tournament, table_id: int, entries: dict[int, Entry], settle_ms: int = 0) -> None:
    bank, arrivals = tournament.format.time_bank_seconds * 1000, []
    merges = merges_of(NightId.of(tournament))
    for number, entry in sorted(entries.items()):
        entry.table_id = table_id
        seat = Seat(
            *merges.person(entry.player),
            bot=entry.player.is_bot,
            stack=entry.stack,
            time_bank=bank,
            bot_level=cast(BotLevel, entry.bot_level),
        )
        arrivals.append(commands.Arrival(number, seat))
    perform(table_id, commands.Arrive(tuple(arrivals), settle_ms))
    Entry.objects.bulk_update(entries.values(), ["table"])
