"""The filters, the formatter and the handler that write log entries."""

import json
import logging
import sys
from http import HTTPStatus
from typing import Any, TextIO

from django.conf import settings

from pokersite.logs import entries, failures

REPEAT_SECONDS = 30
MAX_KINDS = 1_000


class SkipClientErrors(logging.Filter):
    """Django logs every 4xx response. Of those, only throttled requests matter to the operator."""

    def filter(self, record: logging.LogRecord) -> bool:
        status = getattr(record, "status_code", 500)
        return status >= 500 or status == HTTPStatus.TOO_MANY_REQUESTS


class SuppressRepeats(logging.Filter):
    """Logs a repeated warning once in REPEAT_SECONDS, with a count. In an outage, four timer ticks fail each second."""

    def __init__(self) -> None:
        super().__init__()
        self.passed: dict[object, tuple[float, int]] = {}  # When each was last logged, and its repeats since.

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        words = (str(record.msg), str(record.args)) if entries.is_from_site(record) else None
        fault = record.exc_info and record.exc_info[0]
        kind = (record.pathname, record.lineno, fault, words, *entries.details(record).values())
        passed_at, held_back = self.passed.get(kind, (0, 0))
        if abs(record.created - passed_at) < REPEAT_SECONDS:
            self.passed[kind] = (passed_at, held_back + 1)
            return False
        if len(self.passed) >= MAX_KINDS:
            self.passed = {}
        self.passed[kind] = (record.created, 0)
        record.repeats = held_back
        return True


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = entries.entry(record)
        return json.dumps(entry, separators=(",", ":")) if settings.LOG_FORMAT == "json" else _readable(entry)


class Handler(logging.StreamHandler[TextIO]):
    def handleError(self, record: logging.LogRecord) -> None:
        """Python's default would print the record's arguments, which may be secret."""
        print(f"A log entry from {record.pathname}:{record.lineno} could not be written.", file=sys.stderr)


def _readable(entry: dict[str, Any]) -> str:
    """Only an entry's first line starts in the first column, so a user's text cannot pass for another entry."""
    time, level, message = entry.pop("time"), entry.pop("level"), entry.pop("message")
    failure, logger = entry.pop("exception", None), entry.pop("logger")
    del entry["pid"], entry["event"]
    facts = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in entry.items() if value is not None]
    first = " ".join([time[:19].replace("T", " "), level, f"{logger}: {message}", *facts])
    rest = ["Traceback:", *failures.as_lines(failure)] if failure else []
    return "\n  ".join(printable(line) for line in (first, *rest))


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
