"""From a log record to the facts that may be written down."""

import logging
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPMethod, HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest

from pokersite.logs import failures
from pokersite.logs.source import is_literal

WITHHELD = "…"
MAX_TEXT = 1_000

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def entry(record: logging.LogRecord) -> dict[str, Any]:
    """Call it while the record is being logged: it looks at the code that is doing so."""
    facts: dict[str, Any] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "event": event_of(record),
        "logger": record.name,
        "pid": record.process,
        "message": _message(record)[:MAX_TEXT],
    }
    facts |= {name: value for name, value in details(record).items() if name not in facts}
    if repeats := getattr(record, "repeats", 0):
        facts["repeats"] = repeats
    if record.exc_info and record.exc_info[1]:
        facts["exception"] = failures.describe(record.exc_info[1])
    return facts


def is_ours(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] in ("pokersite", "tables")


def event_of(record: logging.LogRecord) -> str:
    if is_ours(record) and isinstance(event := getattr(record, "event", None), str):
        return event
    if record.name == "django.request":
        return "throttled" if getattr(record, "status_code", 0) == HTTPStatus.TOO_MANY_REQUESTS else "request_failed"
    if record.name.startswith("django.security"):
        return "request_refused"
    return "task_failed" if record.name == "celery.app.trace" and record.exc_info else "other"


def details(record: logging.LogRecord) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        found |= _request(request)
        if record.name == "django.security.csrf":  # Usually the public address is set wrongly, and this shows how.
            with suppress(ValueError):
                found["origin"] = urlsplit(request.headers.get("Origin", "")).netloc.rpartition("@")[2][:100]
    if isinstance(status := getattr(record, "status_code", None), int):
        found["status"] = status
    if record.name == "celery.app.trace" and isinstance(task := getattr(record, "data", None), dict):
        found["task"] = task.get("name")
    if is_ours(record):
        given = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        found |= {name: value for name, value in given.items() if isinstance(value, int | float | None)}
        found |= {name: value[:MAX_TEXT] for name, value in given.items() if isinstance(value, str)}
    return found


def _request(request: HttpRequest) -> dict[str, Any]:
    """By its route, since its path may be a secret link."""
    match = request.resolver_match
    return {
        "method": request.method if request.method in HTTPMethod.__members__ else None,
        "route": f"/{match.route}" if match else None,
        "address": request.META.get("REMOTE_ADDR"),
    }


def _message(record: logging.LogRecord) -> str:
    """Of a library's message there remain its own words, numbers, and the kinds of its exceptions."""
    if record.name == "django.request":
        return "A request was throttled." if event_of(record) == "throttled" else "A request failed."
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]

    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return failures.summary(value)
        if is_ours(record) or isinstance(value, int | float | None):
            return value
        return value if isinstance(value, str) and is_literal(value, frames) else WITHHELD

    template = str(safe(record.msg))
    if template == WITHHELD:
        return f"Logged at {record.pathname}:{record.lineno}."
    if isinstance(record.args, Mapping):
        values: object = {name: safe(value) for name, value in record.args.items()}
    else:
        values = tuple(map(safe, record.args or ()))
    with suppress(TypeError, ValueError, KeyError):
        return (template % values if values else template).strip()
    return template.strip()
