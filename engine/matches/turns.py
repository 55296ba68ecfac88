"""Asking a player for its move, and saying why it forfeits."""

import signal
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from engine.bots.decision import Player
from engine.errors import PokerError
from engine.library.table import Table

MAX_REASON = 500
_MOVE_KEYS = {"action", "amount", "cards", "player"}


class _OutOfTime(BaseException):
    """Not an `Exception`, so that a player's own `except Exception` does not swallow it."""


def take_turn(table: Table, name: str, player: Player, seconds: float | None) -> str | None:
    """Makes the player's move. If there is no legal one to make, nothing changes, and it returns the reason."""
    view, events = table.view(name), table.events(name)
    try:
        with _time_limit(seconds):
            move = player(view, events)
    except _OutOfTime:
        return f"It took more than {seconds:g} s."
    except BaseException as error:
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        file = Path(
            frame.f_globals.get("__file__") or frame.f_code.co_filename
        )  # Copied code has lost its file's name.
        what = traceback.format_exception_only(error)[-1].strip()
        return f"It raised {what:.{MAX_REASON}} ({file.name}, line {line})."
    if not (isinstance(move, Mapping) and "action" in move and move.keys() <= _MOVE_KEYS):
        return f'It returned {move!r:.100}, which is not a move such as {{"action": "raise", "amount": 30}}.'
    try:
        table.act(**move)
    except PokerError as refusal:
        return f"Its move {move!r:.100} was refused. {refusal.message:.{MAX_REASON}}"
    return None


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Windows has no such timer, so there a player has all the time that it takes."""
    if seconds is None or not hasattr(signal, "setitimer"):
        yield
        return
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def prepare_process() -> None:
    """Ctrl-C is left to the parent, which ends this process."""

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, interrupt)
