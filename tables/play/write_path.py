"""The only way to change a table, for sockets, pages, tasks, bots and the admin alike.

It loads the snapshot, applies any overdue deadline, runs the reducer, audits the result, and commits if nobody else has
changed the table meanwhile. It broadcasts the change only after the commit.
"""

import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from engine import table as engine
from engine.errors import BrokenInvariant, Illegal, PokerError
from engine.events import Event
from engine.fairness.proofs import with_proofs
from engine.table import clocks, commands
from engine.table.commands import Command
from tables.models import Table
from tables.play import halting, log, seeds, uptime
from tables.play.changed_subjects import subjects_of
from tables.play.commit import Change, Conflict, commit, commit_together
from tables.play.halting import Halted
from tables.play.snapshots import StoredTable, load, load_all
from tables.play.updates import Update, update_of
from tables.shared import broadcast, clock, metrics, topics

ATTEMPTS = 50

# Every other command first commits whatever is overdue. Void and EndGame skip that step, so that they can rescue a
# table that halts on its overdue deadline.
_WITHOUT_TICK = (commands.Tick, commands.Void, commands.EndGame)


@dataclass(frozen=True)
class BatchedCommand:
    table_id: int
    command: Command
    command_id: str = ""
    # Passing the last known state saves a read. If it is out of date, the commit finds a conflict.
    last_seen: StoredTable | None = None


@dataclass(frozen=True)
class Outcome:
    stored: StoredTable
    update: Update | None = None  # None if the command found nothing to do.


def perform(table_id: int, command: Command, command_id: str = "") -> Outcome:
    """Raises `PokerError` for a refusal, which has changed nothing. A player can use an id only once at a table."""
    for _try in range(ATTEMPTS):
        stored, now = load(table_id), clock.now()
        if stored.is_halted:
            raise Halted
        try:
            needs_tick = not isinstance(command, _WITHOUT_TICK) and clocks.is_overdue(stored.state, now)
            outcome = _attempt(stored, commands.Tick(), "", now) if needs_tick else Outcome(stored)
            return _attempt(outcome.stored, command, command_id, now)
        except Conflict:
            _refuse_repeat(table_id, command, command_id)
            metrics.CONFLICTS.inc()
        except PokerError:
            _refuse_repeat(table_id, command, command_id)
            raise
    raise Illegal("busy", _("The table is too busy. Try again."))


def perform_together(batch: Sequence[BatchedCommand], *, is_broadcast: bool = True) -> list[Outcome | None]:
    """Does what `perform` does, in one commit for many tables. Do not call it inside a transaction.

    A command that meets anything unusual, including a refusal, changes nothing and gets None. Pass that one to
    `perform`. Without `is_broadcast`, the caller must itself deliver the updates to all who follow these tables.
    """
    loaded = load_all([batched.table_id for batched in batch if batched.last_seen is None], skip_damaged=True)
    now = clock.now()
    tables = [batched.last_seen or loaded.get(batched.table_id) for batched in batch]
    offers = seeds.OfferReader(stored.id for stored in tables if stored and not stored.state.live_hand)
    plans = [_plan(stored, batched, now, offers) for stored, batched in zip(tables, batch, strict=True)]
    # Only the first change to each table is committed.
    changes = {plan.before.id: plan for plan in reversed(plans) if plan}
    committed = commit_together(list(changes.values()))
    outcomes = {table_id: _outcome(changes[table_id], stored) for table_id, stored in committed.items()}
    _announce([(changes[table_id], outcome) for table_id, outcome in outcomes.items()], is_broadcast=is_broadcast)
    return [outcomes.get(plan.before.id) if plan and changes[plan.before.id] is plan else None for plan in plans]


def lift_halt(table_id: int) -> None:
    if Table.objects.filter(pk=table_id, is_halted=True).update(is_halted=False, due_at=0):
        update = update_of(load(table_id), []).as_broadcast()
        transaction.on_commit(lambda: broadcast.to_table(table_id, update))


def _plan(stored: StoredTable | None, batched: BatchedCommand, now: int, offers: seeds.OfferReader) -> Change | None:
    if stored is None or stored.is_halted:
        return None
    with suppress(PokerError, BrokenInvariant):
        overdue = _change(stored, commands.Tick(), "", now, offers) if clocks.is_overdue(stored.state, now) else None
        if isinstance(batched.command, commands.Tick):
            change = overdue
        else:
            change = None if overdue else _change(stored, batched.command, batched.command_id, now, offers)
        return None if change is None or change.needs_own_transaction else change
    return None


def _attempt(stored: StoredTable, command: Command, command_id: str, now: int) -> Outcome:
    try:
        change = _change(stored, command, command_id, now, seeds.OfferReader())
        outcome = _outcome(change, commit(change)) if change else Outcome(stored)
    except BrokenInvariant as fault:
        raise Halted(halting.halt(stored, command, fault, now)) from None
    if change:
        # The broadcast waits for the outer transaction, in which the director may change several tables.
        transaction.on_commit(lambda: _announce([(change, outcome)]))
    return outcome


def _change(
    stored: StoredTable, command: Command, command_id: str, now: int, offers: seeds.OfferReader
) -> Change | None:
    state, events = _reduce(stored, command, now, offers)
    if not command_id and not events and state == stored.state:
        return None
    return Change(stored, state, events, command, command_id, now)


def _outcome(change: Change, committed: StoredTable) -> Outcome:
    metrics.committed(change.before.state, change.state, change.command_id, change.now)
    events = with_proofs(change.events, change.before.state.proof)
    return Outcome(committed, update_of(committed, events, since=change.before.version))


def _announce(committed: Sequence[tuple[Change, Outcome]], *, is_broadcast: bool = True) -> None:
    seals = [change.state.seal for change, _ in committed if change.state.seal != change.before.state.seal]
    seeds.spend(seal.manifest for seal in seals if seal)
    if is_broadcast:
        broadcast.to_tables(
            {done.stored.id: done.update.as_broadcast(change.snapshot) for change, done in committed if done.update}
        )
    topics.changed(*{subject for change, _ in committed for subject in subjects_of(change)})


def _reduce(
    stored: StoredTable, command: Command, now: int, offers: seeds.OfferReader
) -> tuple[engine.TableState, list[Event]]:
    try:
        after, events = engine.apply(
            stored.state,
            command,
            now,
            offers=offers.at(stored.id),
            was_up_since=lambda time: uptime.unbroken_since(time, now),
        )
    except (PokerError, BrokenInvariant):
        raise
    except Exception as crash:
        # The exception's text is left out, because it might quote a card.
        place = traceback.extract_tb(crash.__traceback__)[-1]
        raise BrokenInvariant(f"{type(crash).__name__} in {place.name}, line {place.lineno}.") from None
    engine.audit(stored.state, after, events)
    return after, events


def _refuse_repeat(table_id: int, command: Command, command_id: str) -> None:
    if log.has_id(table_id, command, command_id):
        raise Illegal("duplicate", _("That command has been carried out already.")) from None
