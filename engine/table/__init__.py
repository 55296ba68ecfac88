"""A table, with its seats, clocks and run of hands: `apply(table, command, now) -> table, events`."""

from engine.table.audit import audit
from engine.table.reducer import apply, deal, end_hand
from engine.table.settings import Settings
from engine.table.state import Person, TableState, open_table
from engine.table.view import own_view, public_view, view_for
from engine.table.view_types import View

__all__ = [
    "Person",
    "Settings",
    "TableState",
    "View",
    "apply",
    "audit",
    "deal",
    "end_hand",
    "open_table",
    "own_view",
    "public_view",
    "view_for",
]
