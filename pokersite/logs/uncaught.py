"""Sends uncaught exceptions and warnings to the log. Python would print their whole text, which may hold secrets."""

import logging
import sys
import threading
import warnings

log = logging.getLogger(__name__)


def send_to_log() -> None:
    """For the site's long-running processes. A command that is run by hand keeps Python's own tracebacks."""
    sys.excepthook = lambda _, error, __: _crashed("The process crashed.", error)
    threading.excepthook = lambda crash: _crashed("A thread crashed.", crash.exc_value)
    sys.unraisablehook = lambda crash: _crashed("An exception could not be raised.", crash.exc_value)
    warnings.showwarning = _warned


def _crashed(message: str, error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        log.critical(message, exc_info=error, extra={"event": "crash"})


def _warned(message: object, category: type[Warning], filename: str, lineno: int, *_: object, **__: object) -> None:
    log.warning("%s at %s:%s.", category.__name__, filename, lineno)
