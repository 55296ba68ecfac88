"""Reports that would go around the log, with an exception's whole text or a request's every detail."""

import logging
import sys
import threading
import warnings

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.debug import ExceptionReporter

from pokersite.logs import failures

log = logging.getLogger(__name__)


def catch() -> None:
    """For the site's long-running processes. A command that is run by hand keeps Python's own tracebacks."""
    sys.excepthook = lambda _, error, __: _crashed("The process crashed.", error)
    threading.excepthook = lambda crash: _crashed("A thread crashed.", crash.exc_value)
    sys.unraisablehook = lambda crash: _crashed("An exception had nowhere to go.", crash.exc_value)
    warnings.showwarning = _warned


def _crashed(message: str, error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        log.critical(message, exc_info=error, extra={"event": "crash"})


def _warned(message: object, category: type[Warning], filename: str, lineno: int, *_: object, **__: object) -> None:
    log.warning("%s at %s:%s.", category.__name__, filename, lineno)


class DebugPage(ExceptionReporter):
    """Django's shows every local variable, and so the deck, to whichever player meets a fault."""

    def get_traceback_text(self) -> str:  # type: ignore[override]
        return "\n".join(failures.as_lines(failures.describe(self.exc_value))) if self.exc_value else ""

    def get_traceback_html(self) -> SafeString:
        page = "<!doctype html><title>Server error</title><h1>Server error</h1><pre>{}</pre>"
        return format_html(page, self.get_traceback_text())
