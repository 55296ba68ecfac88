"""What happens between a tournament's hands. A table commits its hand; then, apart, the director comes to it.

A visit reads that table and a few of the shortest, so its cost does not grow with the field.
"""

from collections import defaultdict

from engine import table as engine
from engine.table import commands
from engine.table.clocks import wants_director
from engine.table.state import HoldReason
from engine.tournament import Break, Move, Standings, payouts, plan
from tables.models import Table, Tournament
from tables.play import uptime
from tables.play.snapshots import load
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.actions import deals, results, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import directing

REBUY_MS = 20_000
FOLLOW_YOUR_MOVE_MS = 2_000

Tables = dict[int, engine.TableState]


def visit(tournament_id: int, table_id: int) -> None:
    """Eliminate, balance, and deal or hold. Harmless at any time."""
    with directing(tournament_id) as event:
        state = load(table_id).state
        if event.status != Tournament.Status.RUNNING or not wants_director(state, clock.now()):
            return
        if _awaits_rebuy(event, table_id, state):
            return
        tables = _whole_round(event, table_id, state) if event.is_hand_for_hand else {table_id: state}
        if tables is None:
            perform(table_id, commands.Hold("hand_for_hand"))
            return
        results.eliminate(event, tables)
        if event.remaining == 1:
            results.finish(event)
            return
        _balance(event, tables)
        reason = _reason_to_hold(event, tables)
        for resting, state in sorted(tables.items()):
            _carry_on(event, resting, state, reason)


def look(tournament_id: int) -> None:
    """What Celery does each second: run the clock, and start or give up whatever is due."""
    with directing(tournament_id) as event:
        if event.status == Tournament.Status.RUNNING:
            deals.lapse(event)
        elif event.status == Tournament.Status.REGISTERING and event.starts_at:
            if event.starts_at > clock.as_datetime(clock.now()):
                return
            if event.entrants >= event.format.min_entrants:
                seating.start(event)
            else:
                announce(event, "too_few_entrants")
                results.cancel(event)


def _awaits_rebuy(event: Tournament, table_id: int, state: engine.TableState) -> bool:
    """Hold the table for busted players who could rebuy. Like a clock, their time starts again after an outage."""
    busted = [int(seat.player) for _, seat in state.occupied() if not (seat.stack or seat.absent or seat.bot)]
    if not busted or not event.sells_rebuys or state.settings.manual:
        return False
    deciding = event.entries.filter(player__in=busted, rebuys__lt=event.format.rebuys)
    now = clock.now()
    if state.hold == "rebuy" and uptime.unbroken_since(now - REBUY_MS, now):
        for entry in deciding:
            perform(table_id, commands.StopWaiting(str(entry.player_id)))
        return False
    if not deciding.exists():
        return False
    perform(table_id, commands.Hold("rebuy", until=now + REBUY_MS))
    return True


def _whole_round(event: Tournament, table_id: int, state: engine.TableState) -> Tables | None:
    """Every table, once the last of them has played its hand."""
    others = seating.open_tables(event).exclude(pk=table_id)
    if others.filter(hold__in=("", "rebuy")).exists():
        return None
    return {table_id: state} | {other: load(other).state for other in others.values_list("pk", flat=True)}


def _balance(event: Tournament, tables: Tables) -> None:
    # A halted table can take nobody, so its free seats must not be counted on.
    if event.open_tables == 1 or seating.open_tables(event).filter(is_halted=True).exists():
        return
    shortest = seating.shortest_tables(event, event.format.seats, but=list(tables))
    seatings = [seating.seating_of(pk, state, between_hands=True) for pk, state in tables.items()]
    seatings += [seating.seating_of(pk, load(pk).state, between_hands=False) for pk in shortest]
    orders = plan(Standings(event.remaining, event.open_tables), seatings, seating.rng)

    arrivals: defaultdict[int, list[commands.Arrival]] = defaultdict(list)
    for move in (order for order in orders if isinstance(order, Move)):
        arrivals[move.destination].append(commands.Arrival(move.seat, tables[move.source].require_seat(move.player)[1]))
        tables[move.source] = perform(move.source, commands.Depart(move.player, "moved")).stored.state
        event.entries.filter(player=int(move.player)).update(table=move.destination)
    for destination, coming in sorted(arrivals.items()):
        state = perform(destination, commands.Arrive(tuple(coming), FOLLOW_YOUR_MOVE_MS)).stored.state
        if destination in tables:
            tables[destination] = state
    for broken in (order.table for order in orders if isinstance(order, Break)):
        perform(broken, commands.CloseTable())
        del tables[broken]
        event.open_tables -= 1


def _reason_to_hold(event: Tournament, tables: Tables) -> HoldReason | None:
    paid = len(payouts.place_weights(event.entrants, event.format.split)) if not event.takes_entries else 0
    was, event.is_hand_for_hand = event.is_hand_for_hand, event.open_tables > 1 and event.remaining == paid + 1
    if was != event.is_hand_for_hand:
        announce(event, "hand_for_hand", on=event.is_hand_for_hand)
    if event.open_tables == 1 and tables and deals.put_to_the_vote(event):
        return "deal"
    if event.is_paused or event.stage.is_break:
        return "paused" if event.is_paused else "break"
    # The hands that other tables are playing as the bubble begins are its first round.
    if (
        event.is_hand_for_hand
        and not was
        and seating.open_tables(event).exclude(pk__in=tables).filter(hold="").exists()
    ):
        return "hand_for_hand"
    return None


def _carry_on(event: Tournament, table_id: int, state: engine.TableState, reason: HoldReason | None) -> None:
    if event.open_tables == 1 and event.needs_final_draw:
        event.needs_final_draw = False
        announce(event, "final_table")
        Table.objects.filter(pk=table_id).update(name="Final table")
        order = seating.rng.sample(range(len(state.seats)), len(state.seats))
        state = perform(table_id, commands.Redraw(tuple(order))).stored.state
    ready = state.ready_seats()
    if reason or len(ready) < 2:
        perform(table_id, commands.Hold(reason or "players"))
        return
    number, level = event.stage[:2]
    button = None if state.positions else seating.rng.choice(ready)
    perform(table_id, commands.DealLevel(number, level.small_blind, level.big_blind, level.ante, button))
