"""Which of the lobby and the ledgers a change to a table concerns."""

from collections.abc import Iterator

from engine import table as engine
from engine.table import commands
from engine.table.audit import CHIP_FLOWS
from tables.access.tables import insiders
from tables.models import NightId, Table
from tables.play.commit import Change
from tables.shared import topics

_IN_THE_LEDGER = {*CHIP_FLOWS, "hand_start", "hand_end", "void", "host", "closed"}


def subjects_of(change: Change) -> Iterator[str]:
    """An action within a hand changes no subject. Nor does a tournament's table, whose changes the tournament
    reports.
    """
    stored, before, after = change.before, change.before.state, change.state
    if stored.tournament or (isinstance(change.command, commands.Act) and after.live_hand):
        return
    night = NightId(table=stored.id)
    if stored.kind == Table.Kind.HOME and any(event["type"] in _IN_THE_LEDGER for event in change.events):
        yield topics.content_of(night)
    if _listed(before) != _listed(after) or isinstance(change.command, commands.ReplaceLink):
        # The lobby leaves out spare house tables, so it does not follow each of those by its own subject.
        yield topics.PUBLIC_GAMES if stored.kind == Table.Kind.HOUSE else topics.listing_of(night)
        yield from map(topics.games_of, {*insiders(before)} ^ {*insiders(after)})


def _listed(state: engine.TableState) -> object:
    return state.settings, state.closed, state.hosts, len(state.waiting), [seat and seat.player for seat in state.seats]
