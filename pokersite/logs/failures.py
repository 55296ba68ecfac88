"""Describes an exception by its type and its stack. Its text could quote a secret, so it is kept only if known safe."""

import traceback
from collections.abc import Iterator
from typing import NotRequired, TypedDict

import psycopg
import redis
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from psycopg_pool import PoolTimeout

from engine.errors import BrokenInvariant, PokerError
from pokersite.logs.literals import is_literal
from pokersite.server.errors import SetupError

MAX_CAUSES = 5
MAX_FRAMES = 40

# The text of these exceptions describes only the code, the settings or the network.
_SAFE_TO_QUOTE = (
    BrokenInvariant,
    DisallowedHost,
    SetupError,
    ImportError,
    ImproperlyConfigured,
    PoolTimeout,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    redis.ConnectionError,
    redis.TimeoutError,
)
# When Python itself raises these, their text names only types and attributes. KeyError and ValueError quote values.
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
    """The cause comes first, as in Python's own tracebacks."""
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
        case _ if isinstance(error, _SAFE_TO_QUOTE):
            return str(error)
        case PokerError():
            return error.code
        case psycopg.Error(sqlstate=str(state)):
            names = (error.diag.table_name, error.diag.column_name, error.diag.constraint_name)
            return ", ".join([f"SQLSTATE {state}", *filter(None, names)])
        case psycopg.OperationalError():  # A connection failed. The text names the server, never the password.
            return " ".join(str(error).split())
        case OSError(strerror=str(reason)):
            return reason
    places = traceback.extract_tb(error.__traceback__, limit=-1)
    if len(error.args) != 1 or not isinstance(text := error.args[0], str) or not places:
        return None
    (place,) = places
    is_raised_by_python = isinstance(error, _ABOUT_TYPES) and place.line and "raise" not in place.line
    lines = range(place.lineno or 0, (place.end_lineno or 0) + 1)
    return text if is_raised_by_python or is_literal(text, place.filename, lines) else None
