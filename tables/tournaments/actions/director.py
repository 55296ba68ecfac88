"""The director, which does what a tournament needs between hands. It visits a table after the hand has committed, in a
separate transaction.

A visit reads that table and a few of the shortest ones, so its cost does not grow with the number of entrants.
"""

from collections import defaultdict

from engine import table as engine
from engine.table import commands
from engine.table.clocks import wants_director
from engine.table.directing import restricted
from engine.table.state import HoldReason
from engine.tournament import Break, Move, Standings, payouts, plan
from tables.models import Table, Tournament
from tables.play.snapshots import load
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.actions import deals, handing_over, idleness, results, seating, waiting
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import locked
from tables.tournaments.table_names import FINAL_TABLE

FOLLOW_YOUR_MOVE_MS = 2_000

Tables = dict[int, engine.TableState]


def visit(tournament_id: int, table_id: int) -> None:
    """Eliminates busted players, balances the tables, and deals or holds. It does nothing if the table is not waiting
    for it.
    """
    with locked(tournament_id) as tournament:
        state = load(table_id).state
        if tournament.status != Tournament.Status.RUNNING or not wants_director(state, clock.now()):
            return
        if restricted(state, tournament.restrictions) != state:
            state = perform(table_id, tournament.restrictions).stored.state
        if waiting.waits_for_rebuy(tournament, table_id, state):
            return
        tables = _finished_round(tournament, table_id, state) if tournament.is_hand_for_hand else {table_id: state}
        if tables is None:
            perform(table_id, commands.Hold("hand_for_hand"))
            return
        results.eliminate(tournament, tables)
        handing_over.carry_out(tournament, tables)
        if tournament.remaining == 1:
            if not waiting.waits_for_re_entry(tournament, table_id, tables[table_id]):
                results.finish(tournament)
            return
        idleness.check_attendance(tournament)
        _balance(tournament, tables)
        reason = _reason_to_hold(tournament, tables)
        for resting, state in sorted(tables.items()):
            _deal_or_hold(tournament, resting, state, reason)


def run_due(tournament_id: int) -> None:
    """Advances the clock, ends an expired deal, and starts or cancels a scheduled tournament. Celery calls this when it
    is due, each second during play.
    """
    with locked(tournament_id, is_clock_tick=True) as tournament:
        if tournament.status == Tournament.Status.RUNNING:
            deals.lapse(tournament)
        elif tournament.status == Tournament.Status.REGISTERING and tournament.starts_at:
            if tournament.starts_at > clock.as_datetime(clock.now()):
                return
            if tournament.entrants >= tournament.format.min_entrants:
                seating.start(tournament)
            else:
                announce(tournament, "too_few_entrants")
                results.cancel(tournament)


def _finished_round(tournament: Tournament, table_id: int, state: engine.TableState) -> Tables | None:
    """Returns every table once all have finished this hand-for-hand round, and None until then."""
    others = seating.open_tables(tournament).exclude(pk=table_id)
    if others.filter(hold__in=("", "rebuy")).exists():
        return None
    return {table_id: state} | {other: load(other).state for other in others.values_list("pk", flat=True)}


def _balance(tournament: Tournament, tables: Tables) -> None:
    # Nobody can be moved to a halted table, so balancing waits while there is one.
    if tournament.open_tables == 1 or seating.open_tables(tournament).filter(is_halted=True).exists():
        return
    shortest = seating.shortest_tables(tournament, tournament.format.seats, but=list(tables))
    seatings = [seating.seating_of(pk, state, between_hands=True) for pk, state in tables.items()]
    seatings += [seating.seating_of(pk, load(pk).state, between_hands=False) for pk in shortest]
    orders = plan(Standings(tournament.remaining, tournament.open_tables), seatings, seating.rng)

    arrivals: defaultdict[int, list[commands.Arrival]] = defaultdict(list)
    for move in (order for order in orders if isinstance(order, Move)):
        arrivals[move.destination].append(commands.Arrival(move.seat, tables[move.source].require_seat(move.player)[1]))
        tables[move.source] = perform(move.source, commands.Depart(move.player, "moved")).stored.state
        tournament.entries.filter(player=int(move.player)).update(table=move.destination)
    for destination, coming in sorted(arrivals.items()):
        state = perform(destination, commands.Arrive(tuple(coming), FOLLOW_YOUR_MOVE_MS)).stored.state
        if destination in tables:
            tables[destination] = state
    for broken in (order.table for order in orders if isinstance(order, Break)):
        perform(broken, commands.CloseTable())
        del tables[broken]
        tournament.open_tables -= 1


def _reason_to_hold(tournament: Tournament, tables: Tables) -> HoldReason | None:
    paid = (
        len(payouts.place_weights(tournament.entrants, tournament.format.split)) if not tournament.takes_entries else 0
    )
    was, tournament.is_hand_for_hand = (
        tournament.is_hand_for_hand,
        tournament.open_tables > 1 and tournament.remaining == paid + 1,
    )
    if was != tournament.is_hand_for_hand:
        announce(tournament, "hand_for_hand", on=tournament.is_hand_for_hand)
    if tournament.open_tables == 1 and tables and deals.put_to_the_vote(tournament):
        return "deal"
    if tournament.pause_reason or tournament.stage.is_break:
        return "paused" if tournament.pause_reason else "break"
    # When hand-for-hand play begins, the hands that other tables are playing count as its first round.
    if (
        tournament.is_hand_for_hand
        and not was
        and seating.open_tables(tournament).exclude(pk__in=tables).filter(hold="").exists()
    ):
        return "hand_for_hand"
    return None


def _deal_or_hold(tournament: Tournament, table_id: int, state: engine.TableState, reason: HoldReason | None) -> None:
    if tournament.open_tables == 1 and tournament.needs_final_draw:
        tournament.needs_final_draw = False
        announce(tournament, "final_table")
        Table.objects.filter(pk=table_id).update(name=FINAL_TABLE)
        order = seating.rng.sample(range(len(state.seats)), len(state.seats))
        state = perform(table_id, commands.Redraw(tuple(order))).stored.state
    ready = state.ready_seats()
    if reason or len(ready) < 2:
        perform(table_id, commands.Hold(reason or "players"))
        return
    number, level = tournament.stage[:2]
    button = None if state.positions else seating.rng.choice(ready)
    perform(table_id, commands.DealLevel(number, level.small_blind, level.big_blind, level.ante, button))
