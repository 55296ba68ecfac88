"""What happens at a table of its own accord: timeouts, deals, bots' turns and the odds of an all-in."""

import random
from contextlib import suppress

from django.db import connection

from engine import bots
from engine import table as engine
from engine.equity import equity
from engine.errors import Illegal
from engine.table import clocks, commands
from engine.table.directing import wants_director
from tables import hooks
from tables.play import uptime
from tables.play.snapshots import Stored, load_all
from tables.play.write_path import Order, perform, perform_together
from tables.shared import clock

# A table that is being woken is left alone for this long. If its task is lost, the next sweep after that finds it.
LEASE_MS = 1_500

_CLAIM = """
    UPDATE {rows} SET due_at = %(lease)s
    WHERE id IN (SELECT id FROM {rows} WHERE due_at <= %(now)s FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING id
"""

_random = random.SystemRandom()


def claim_due_tables() -> list[int]:
    due = _claim("tables_table")
    uptime.note_alive(clock.now())
    return due


def claim_due_tournaments() -> list[int]:
    return _claim("tables_tournament")


def _claim(rows: str) -> list[int]:
    now = clock.now()
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM.format(rows=rows), {"now": now, "lease": now + LEASE_MS})
        return [pk for (pk,) in cursor.fetchall()]


def wake_together(table_ids: list[int]) -> list[int]:
    """Whatever is only a tick or a bot's move, in one commit. Returns the tables that need a `wake` of their own."""
    now, orders = clock.now(), []
    for stored in load_all(table_ids, skip_damaged=True).values():
        with suppress(Exception):  # Its own wake will meet the fault again, and hold up no other table.
            orders.append(Order(stored.id, _due(stored.state, now), last_seen=stored))
    done = {outcome.stored.id for outcome in perform_together(orders) if outcome and not _wants_more(outcome.stored)}
    return [table_id for table_id in table_ids if table_id not in done]


def _due(state: engine.Table, now: int) -> commands.Command:
    bot_due_at = clocks.bot_due_at(state)
    is_on_time = bot_due_at is not None and state.clock and bot_due_at <= now < state.clock.ends
    return bot_move(state, _random) if is_on_time else commands.Tick()


def _wants_more(stored: Stored) -> bool:
    return clocks.wants_odds(stored.state) or wants_director(stored.state, clock.now())


def wake(table_id: int) -> None:
    """Harmless at any time. A refusal means that somebody else got there first."""
    with suppress(Illegal):
        table = perform(table_id, commands.Tick()).stored
        state = table.state
        bot_due_at = clocks.bot_due_at(state)
        if table.tournament and wants_director(state, clock.now()):
            for visit in hooks.between_tournament_hands:
                visit(table.tournament, table_id)
        elif clocks.wants_odds(state):
            perform(table_id, odds(state))
        elif bot_due_at is not None and bot_due_at <= clock.now():
            perform(table_id, bot_move(state, _random))


def bot_move(state: engine.Table, rng: random.Random) -> commands.Act:
    assert state.clock is not None
    seat = state.seat(state.clock.seat)
    action, amount, cards = bots.decide(engine.view_for(state, seat.player), rng)
    return commands.Act(engine.Person(seat.player, seat.name), state.hand_number, action, state.turn, amount, cards)


def odds(state: engine.Table) -> commands.PostOdds:
    """From the cards on show alone: counting folded ones as dead would give them away."""
    hand = state.hand
    assert hand is not None
    live = hand.live()
    seats = engine.public_view(state)["seats"]
    shown = [seats[hand.players[index].seat]["hand"]["cards"] for index in live]
    first_run = [card for card in hand.first_board if card not in hand.board]
    shares = equity(shown, game=hand.rules.game.key, board=hand.board, dead=first_run).equity
    by_player = dict(zip(live, shares, strict=True))
    rounded = tuple(round(by_player.get(index, 0.0), 4) for index in range(len(hand.players)))
    return commands.PostOdds(state.hand_number, clocks.cards_dealt(hand), rounded)
