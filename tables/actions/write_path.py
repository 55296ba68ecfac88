"""The one way to change a table, for sockets, pages, tasks, bots and the admin alike.

Load the snapshot, apply any overdue deadline, run the reducer, audit, and commit if nobody else has meanwhile.
Only then is anyone told.
"""

import traceback
from dataclasses import dataclass

from django.db import IntegrityError, transaction

from engine import table as engine
from engine.errors import BrokenInvariant, Illegal, PokerError
from engine.events import Event
from engine.table import clocks, commands
from engine.table.commands import Command
from tables import clock, metrics
from tables.actions import broadcast, halting, uptime
from tables.actions.commit import Change, Conflict, commit
from tables.actions.halting import Halted
from tables.models import ActionLog, Table
from tables.queries.updates import Stored, Update, load, update_of

ATTEMPTS = 50


@dataclass(frozen=True)
class Outcome:
    stored: Stored
    update: Update | None = None  # None if the command found nothing to do.


def perform(table_id: int, command: Command, command_id: str = "") -> Outcome:
    """Raises `PokerError` for a refusal, which has changed nothing. A player can use an id only once at a table."""
    for _ in range(ATTEMPTS):
        stored, now = load(table_id), clock.now()
        if stored.is_halted:
            raise Halted
        try:
            # These two are the ways out for a table whose overdue deadline is what halts it.
            tick = None if isinstance(command, commands.Void | commands.EndGame) else _overdue(stored.state, now)
            outcome = _attempt(stored, tick, "", now) if tick else Outcome(stored)
            if isinstance(command, commands.Tick) and tick:
                return outcome
            return _attempt(outcome.stored, command, command_id, now)
        except Conflict:
            metrics.CONFLICTS.inc()
        except (PokerError, IntegrityError):
            if _is_repeat(table_id, command, command_id):
                raise Illegal("duplicate", "That command has been carried out already.") from None
            raise
    raise Illegal("busy", "The table is too busy. Try again.")


def lift_halt(table_id: int) -> None:
    if Table.objects.filter(pk=table_id, is_halted=True).update(is_halted=False, due_at=0):
        update = update_of(load(table_id), [])
        transaction.on_commit(lambda: broadcast.to_table(table_id, update))


def _overdue(state: engine.Table, now: int) -> Command | None:
    deadline = clocks.deadline(state)
    if deadline is None or deadline > now:
        return None
    # Nobody is timed out unless the server was there for the whole of their clock.
    if state.clock and state.clock.ends <= now and not uptime.unbroken_since(state.clock.started, now):
        return commands.RestartClock()
    return commands.Tick()


def _attempt(stored: Stored, command: Command, command_id: str, now: int) -> Outcome:
    try:
        state, events = _reduce(stored.state, command, now)
        if not command_id and not events and state == stored.state:
            return Outcome(stored)
        committed = commit(Change(stored, state, events, command, command_id, now))
    except BrokenInvariant as fault:
        raise Halted(halting.halt(stored, command, fault, now)) from None
    metrics.committed(stored.state, state, command_id, now)
    update = update_of(committed, events, since=stored.version)
    transaction.on_commit(lambda: broadcast.to_table(stored.id, update))  # A director commits several tables at once.
    return Outcome(committed, update)


def _reduce(before: engine.Table, command: Command, now: int) -> tuple[engine.Table, list[Event]]:
    try:
        after, events = engine.apply(before, command, now)
    except (PokerError, BrokenInvariant):
        raise
    except Exception as crash:
        # The exception's own text might quote a card.
        place = traceback.extract_tb(crash.__traceback__)[-1]
        raise BrokenInvariant(f"{type(crash).__name__} in {place.name}, line {place.lineno}.") from None
    engine.audit(before, after, events)
    return after, events


def _is_repeat(table_id: int, command: Command, command_id: str) -> bool:
    by = getattr(command, "by", None)
    if not command_id or by is None:
        return False
    return ActionLog.objects.filter(table=table_id, player=by.id, command_id=command_id).exists()
