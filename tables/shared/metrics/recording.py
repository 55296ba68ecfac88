"""This process's counts. Nothing here waits or does any I/O."""

from django.db import transaction
from prometheus_client import CollectorRegistry, Counter, Histogram

from engine import table as engine
from engine.table import clocks
from tables.shared import clock

REGISTRY = CollectorRegistry()

ACTION_SECONDS = Histogram(
    "pokersite_action_seconds",
    "From reading a socket's command until its answer is ready, the commit included.",
    buckets=(0.002, 0.005, 0.01, 0.015, 0.025, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10),
    registry=REGISTRY,
)
TIMER_LAG_SECONDS = Histogram(
    "pokersite_timer_lag_seconds",
    "From a table's deadline until the commit that answers it.",
    buckets=(
        *(0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5),
        *(0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 15, 60),
    ),
    registry=REGISTRY,
)
CONFLICTS = Counter(
    "pokersite_write_conflicts", "Writes that began again because another reached the table first.", registry=REGISTRY
)
HANDS = Counter("pokersite_hands_dealt", "Hands dealt.", registry=REGISTRY)
ERRORS = Counter("pokersite_errors", "Log entries of the level error or worse, repeats included.", registry=REGISTRY)
EVENTS = Counter("pokersite_events", "Log entries by their event, repeats included.", ["event"], registry=REGISTRY)
# These series start at zero, because Prometheus sees no increase in a series that first appears with a count.
for _event in ("crash", "login", "login_failed", "request_failed", "table_halted", "task_failed", "throttled"):
    EVENTS.labels(_event)

# This maps each open socket to its player's id.
sockets: dict[object, str | None] = {}


def socket_opened(socket: object, player_id: str | None) -> None:
    sockets[socket] = player_id


def socket_closed(socket: object) -> None:
    sockets.pop(socket, None)


def committed(before: engine.TableState, after: engine.TableState, command_id: str, now: int) -> None:
    if command_id:  # Only a player's command has an id. Anything that was overdue has already had its own commit.
        return
    if after.hand_number > before.hand_number:
        transaction.on_commit(HANDS.inc)
    due = _deadline(before)
    if due is not None and due <= now and due != _deadline(after):
        transaction.on_commit(lambda: TIMER_LAG_SECONDS.observe(max(clock.now() - due, 0) / 1000))


def _deadline(table: engine.TableState) -> int | None:
    """Returns the deadline to measure timer lag from. Odds are due at 0, meaning "at once", which would hide the real
    deadline.
    """
    due = clocks.deadline(table)
    if due == 0:
        return table.clock.ends if table.clock else clocks.dealer_due_at(table)
    return due
