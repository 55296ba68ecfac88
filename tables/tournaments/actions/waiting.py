"""Holding a table while players decide whether to rebuy or to re-enter."""

from engine import table as engine
from engine.table import commands
from engine.table.state import HoldReason
from tables.models import Tournament
from tables.play import uptime
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.rebuy_rules import rebuy_refusal, undecided_on_re_entry

REBUY_MS = 20_000
RE_ENTRY_MS = 30_000


def waits_for_rebuy(tournament: Tournament, table_id: int, state: engine.TableState) -> bool:
    """Holds the table for its busted players who could rebuy."""
    busted = [int(seat.player) for _, seat in state.occupied() if not (seat.stack or seat.absent or seat.bot)]
    if not busted or state.settings.manual:
        return False
    deciding = [entry for entry in tournament.entries.filter(player__in=busted) if not rebuy_refusal(tournament, entry)]
    is_stopped = tournament.is_paused or tournament.stage.is_break
    if deciding and _hold(table_id, state, "rebuy", REBUY_MS, is_stopped=is_stopped):
        return True
    for entry in deciding:
        perform(table_id, commands.StopWaiting(str(entry.player_id)))
    return False


def waits_for_re_entry(tournament: Tournament, table_id: int, state: engine.TableState) -> bool:
    """With one player left, holds the table for those who could enter again.

    The clock stands still meanwhile, so a break would never end, and only a pause stops their time.
    """
    if state.settings.manual or not undecided_on_re_entry(tournament).exists():
        return False
    return _hold(table_id, state, "re_entry", RE_ENTRY_MS, is_stopped=tournament.is_paused)


def _hold(table_id: int, state: engine.TableState, reason: HoldReason, wait_ms: int, *, is_stopped: bool) -> bool:
    """Returns False once the time is up. The time starts again in full after a pause, a break or an outage."""
    now = clock.now()
    if not is_stopped and state.hold == reason and uptime.unbroken_since(now - wait_ms, now):
        return False
    perform(table_id, commands.Hold(reason, until=None if is_stopped else now + wait_ms))
    return True
