"""An exception, as a report may show it: its kind and its place. Its text can quote anything, so most is withheld."""

import traceback
from collections.abc import Iterator
from typing import NotRequired, TypedDict

import psycopg
import redis
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from psycopg_pool import PoolTimeout

from engine.errors import BrokenInvariant, PokerError
from pokersite.logs.source import is_literal
from pokersite.server.errors import HostingError

MAX_CAUSES = 5
MAX_FRAMES = 40

# These speak of the code, the settings or the network.
_PLAIN_SPOKEN = (
    BrokenInvariant,
    DisallowedHost,
    HostingError,
    ImportError,
    ImproperlyConfigured,
    PoolTimeout,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    redis.ConnectionError,
    redis.TimeoutError,
)
# Raised by Python itself, these name types and attributes. KeyError and ValueError quote values.
_ABOUT_TYPES = (ArithmeticError, AttributeError, IndexError, NameError, RecursionError, TypeError)


class Failure(TypedDict):
    type: str
    text: str | None
    stack: list[str]  # The innermost call last.
    cause: NotRequired["Failure"]


def describe(error: BaseException, causes: int = MAX_CAUSES) -> Failure:
    places = traceback.extract_tb(error.__traceback__, limit=-MAX_FRAMES)
    failure: Failure = {
        "type": _kind(error),
        "text": _safe_text(error),
        "stack": [f"{place.filename}:{place.lineno} in {place.name}: {place.line}" for place in places],
    }
    if causes and (cause := _cause(error)):
        failure["cause"] = describe(cause, causes - 1)
    return failure


def summary(error: BaseException) -> str:
    text = _safe_text(error)
    return f"{_kind(error)}: {text}" if text else _kind(error)


def as_lines(failure: Failure) -> Iterator[str]:
    """In the order of Python's own tracebacks."""
    if "cause" in failure:
        yield from as_lines(failure["cause"])
        yield "That led to:"
    yield from (f"  {place}" for place in failure["stack"])
    yield f"{failure['type']}: {failure['text']}" if failure["text"] else failure["type"]


def _kind(error: BaseException) -> str:
    return f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")


def _cause(error: BaseException) -> BaseException | None:
    if isinstance(error, BaseExceptionGroup):
        return error.exceptions[0]
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _safe_text(error: BaseException) -> str | None:
    match error:
        case _ if isinstance(error, _PLAIN_SPOKEN):
            return str(error)
        case PokerError():
            return error.code
        case psycopg.Error(sqlstate=str(state)):
            names = (error.diag.table_name, error.diag.column_name, error.diag.constraint_name)
            return ", ".join([f"SQLSTATE {state}", *filter(None, names)])
        case psycopg.OperationalError():  # No statement was answered. It names the server and never the password.
            return " ".join(str(error).split())
        case OSError(strerror=str(reason)):
            return reason
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if len(error.args) != 1 or not isinstance(text := error.args[0], str) or not frames:
        return None
    last_line = traceback.extract_tb(error.__traceback__, limit=-1)[0].line
    is_pythons_own = isinstance(error, _ABOUT_TYPES) and last_line and "raise" not in last_line
    return text if is_pythons_own or is_literal(text, frames[-1:]) else None
