"""Checking JSON against the Python types that describe it."""

import types
import typing
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from engine import codec


@cache
def hints_of(record):
    if fields := codec.fields_of(record):
        return {field.key: field.hint for field in fields}
    return typing.get_type_hints(record, include_extras=True)


def fits(value, hint):
    """Whether a value that was read from JSON is of the type."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint in (Any, object):
        return True
    if origin in (NotRequired, Annotated):
        return fits(value, arguments[-1])
    if origin is Literal:
        return value in arguments
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, member) for member in arguments)
    if origin in (list, tuple, Sequence):
        return type(value) is list and all(fits(item, arguments[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(fits(item, arguments[1]) for item in value.values())
    if hint in (bool, int, float, str, type(None)):
        return type(value) is hint
    hints = hints_of(hint)
    required = getattr(hint, "__required_keys__", hints.keys())
    has_keys = type(value) is dict and required <= value.keys() <= hints.keys()
    return has_keys and all(fits(item, hints[key]) for key, item in value.items())
