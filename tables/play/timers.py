"""What happens at a table without a player's command: timeouts, deals, bots' turns and the odds of an all-in."""

import random
from contextlib import suppress

from django.db import connection

from engine import table as engine
from engine.equity import equity
from engine.errors import Illegal
from engine.table import clocks, commands, pace
from tables import hooks
from tables.models import Table, Tournament
from tables.play import uptime
from tables.play.bot_turns import bot_move
from tables.play.snapshots import StoredTable, load_all
from tables.play.write_path import BatchedCommand, perform, perform_together
from tables.shared import clock

# A claimed table is not claimed again for this long. If its task is lost, the first sweep after that finds it.
LEASE_MS = 1_000
MOST_IN_A_ROW = 50  # After this many steps at a practice table, a worker's thread is free for others.

_CLAIM = """
    UPDATE {rows} SET due_at = %(lease)s
    WHERE id IN (SELECT id FROM {rows} WHERE {among} AND due_at <= %(now)s FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING id
"""

_random = random.SystemRandom()


def claim_due_tables() -> list[int]:
    due = _claim("tables_table", among="NOT is_closed")
    if uptime.note_alive(clock.now()):
        _bring_deadlines_forward()
        uptime.forget_set_back()
    return due


def _bring_deadlines_forward() -> None:
    """Without this, play would stop for as long as a clock was set back by."""
    now = clock.now()
    Tournament.objects.filter(status=Tournament.Status.RUNNING, clocked_at__gt=now).update(clocked_at=now, due_at=now)
    for table_id in Table.objects.filter(is_closed=False, due_at__gt=now).order_by("pk").values_list("pk", flat=True):
        with suppress(Illegal):
            table = perform(table_id, commands.NoteTimeSetBack()).stored
            # Even if nothing changed, the table may have been claimed at the old time.
            Table.objects.filter(pk=table_id, version=table.version).update(due_at=clocks.deadline(table.state))


def claim_due_tournaments() -> list[int]:
    return _claim("tables_tournament")


def _claim(rows: str, among: str = "true") -> list[int]:
    now = clock.now()
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM.format(rows=rows, among=among), {"now": now, "lease": now + LEASE_MS})
        return [pk for (pk,) in cursor.fetchall()]


def wake_together(table_ids: list[int]) -> list[int]:
    """Commits the ticks and bots' moves of these tables together. Returns the tables that need a `wake` of
    their own.
    """
    now, batch = clock.now(), []
    for stored in load_all(table_ids, skip_damaged=True).values():
        with suppress(Exception):  # A table that fails here is woken alone, where the fault delays no other table.
            command = bot_move(stored, _random) if clocks.due(stored.state, now) == "bot" else commands.Tick()
            batch.append(BatchedCommand(stored.id, command, last_seen=stored))
    done = {outcome.stored.id for outcome in perform_together(batch) if outcome and not _wants_more(outcome.stored)}
    return [table_id for table_id in table_ids if table_id not in done]


def _wants_more(stored: StoredTable) -> bool:
    return clocks.due(stored.state, clock.now()) in ("director", "odds") or _is_kept_waiting(stored)


def _is_kept_waiting(table: StoredTable) -> bool:
    """A person who practises would wait a quarter of a second for each bot, if each move waited for a sweep."""
    return pace.is_practice(table.state) and clocks.is_overdue(table.state, clock.now())


def wake(table_id: int) -> None:
    """Does what is due at a table, and nothing if nothing is. A refusal means that somebody else did it first."""
    with suppress(Illegal):
        table = perform(table_id, commands.Tick()).stored
        for _ in range(MOST_IN_A_ROW):
            table = _do_what_is_due(table)
            if not _is_kept_waiting(table):
                return


def _do_what_is_due(table: StoredTable) -> StoredTable:
    match clocks.due(table.state, clock.now()):
        case "director" if table.tournament:
            for visit in hooks.between_tournament_hands:
                visit(table.tournament, table.id)
        case "odds":
            return perform(table.id, odds(table.state)).stored
        case "bot":
            return perform(table.id, bot_move(table, _random)).stored
        case _ if _is_kept_waiting(table):
            return perform(table.id, commands.Tick()).stored
    return table


def odds(state: engine.TableState) -> commands.PostOdds:
    """Works out the odds from the face-up cards only. Counting folded cards as dead would reveal them."""
    hand = state.hand
    assert hand is not None
    live = hand.live()
    seats = engine.public_view(state)["seats"]
    on_show = {seat["player"]: seat["hand"]["cards"] for seat in seats if seat and seat["hand"]}
    shown = [on_show[hand.players[index].id] for index in live]
    first_run = [card for card in hand.first_board if card not in hand.board]
    shares = equity(shown, game=hand.rules.game.key, board=hand.board, dead=first_run).equity
    by_player = dict(zip(live, shares, strict=True))
    rounded = tuple(round(by_player.get(index, 0.0), 4) for index in range(len(hand.players)))
    return commands.PostOdds(state.hand_number, clocks.cards_dealt(hand), rounded)
