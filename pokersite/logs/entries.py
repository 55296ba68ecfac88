"""Turns a log record into an entry that holds no secret."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPMethod, HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.middleware import csrf

from pokersite.logs import failures
from pokersite.logs.literals import is_literal

WITHHELD = "…"
MAX_TEXT = 1_000

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def entry(record: logging.LogRecord) -> dict[str, Any]:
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


def is_from_site(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] in ("pokersite", "tables")


def event_of(record: logging.LogRecord) -> str:
    if is_from_site(record) and isinstance(event := getattr(record, "event", None), str):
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
        if record.name == "django.security.csrf":  # The origin shows how POKERSITE_URL is set wrongly.
            with suppress(ValueError):
                found["origin"] = urlsplit(request.headers.get("Origin", "")).netloc.rpartition("@")[2][:100]
    if isinstance(status := getattr(record, "status_code", None), int):
        found["status"] = status
    if record.name == "celery.app.trace" and isinstance(task := getattr(record, "data", None), dict):
        found["task"] = task.get("name")
    if is_from_site(record):
        given = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        found |= {name: value for name, value in given.items() if isinstance(value, int | float | None)}
        found |= {name: value[:MAX_TEXT] for name, value in given.items() if isinstance(value, str)}
    return found


def _request(request: HttpRequest) -> dict[str, Any]:
    """A request is named by its route, because its path may be a secret link."""
    match = request.resolver_match
    return {
        "method": request.method if request.method in HTTPMethod.__members__ else None,
        "route": f"/{match.route}" if match else None,
        "address": request.META.get("REMOTE_ADDR"),
    }


def _message(record: logging.LogRecord) -> str:
    """A library's message keeps only its literal text, its numbers and the types of its exceptions."""
    if record.name == "django.request":
        return "A request was throttled." if event_of(record) == "throttled" else "A request failed."
    # Django logs a CSRF failure through a helper, so the record does not name the file that has its wording.
    source = csrf.__file__ if record.name == "django.security.csrf" else record.pathname

    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return failures.summary(value)
        if is_from_site(record) or isinstance(value, int | float | None):
            return value
        return value if isinstance(value, str) and is_literal(value, source) else WITHHELD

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
