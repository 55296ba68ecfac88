"""State to JSON-ready values and back, driven by the records' type hints.

A field at its default is left out, so a new field with a default reads old data as it is. Renaming a field or changing
a default changes the format: raise `FORMAT` and convert in `load`.
"""

import dataclasses
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, TypeVar

from engine.catalog import find_game
from engine.errors import Malformed
from engine.events import Event
from engine.variants import Game

FORMAT = 1

T = TypeVar("T")
Convert = Callable[[Any], Any]

_REQUIRED = object()


def dump(record: object) -> dict[str, Any]:
    return {"format": FORMAT, **encode(record)}


def load(kind: type[T], data: object) -> T:
    if not isinstance(data, dict) or "format" not in data:
        raise Malformed("bad_snapshot", "This is not a snapshot: it has no format version.")
    if data["format"] != FORMAT:
        raise Malformed("unknown_format", f"This release reads snapshots of format {FORMAT} only.")
    try:
        return decode(kind, {name: value for name, value in data.items() if name != "format"})
    except Malformed as error:
        raise Malformed("bad_snapshot", f"This snapshot is damaged. {error}") from None


def encode(record: object) -> dict[str, Any]:
    encoded: dict[str, Any] = _encoder(typing.cast(Any, type(record)))(record)
    return encoded


def decode(kind: type[T], data: object) -> T:
    """Strictly: `1.0` and `true` are not integers, and an unknown field is refused. Errors never quote a value."""
    try:
        record: T = _decoder(typing.cast(Any, kind))(data)
    except _Mismatch as mismatch:
        field = ".".join(mismatch.path)
        subject = f"The field {field!r}" if field else "It"
        raise Malformed("bad_field", f"{subject} {mismatch}.", field=field) from None
    return record


class _Mismatch(Exception):
    path: tuple[str, ...] = ()


def _fields(kind: Any) -> dict[str, tuple[Any, Any]] | None:
    """The type and default of each field, if this is a dataclass or a named tuple."""
    if dataclasses.is_dataclass(kind):
        defaults = {f.name: f.default for f in dataclasses.fields(kind) if f.default is not dataclasses.MISSING}
    elif hasattr(kind, "_field_defaults"):
        defaults = kind._field_defaults
    else:
        return None
    return {name: (hint, defaults.get(name, _REQUIRED)) for name, hint in typing.get_type_hints(kind).items()}


def _optional(hint: Any) -> Any:
    """What `hint` is when it is not None, if it may be."""
    is_union = typing.get_origin(hint) in (types.UnionType, typing.Union)
    return typing.get_args(hint)[0] if is_union else None


def _unchanged(value: Any) -> Any:
    return value


@cache
def _encoder(hint: Any) -> Convert:
    if hint is Game:
        return lambda game: game.key
    if hint == Event:
        return _unchanged
    if inner := _optional(hint):
        present = _encoder(inner)
        return lambda value: None if value is None else present(value)
    if typing.get_origin(hint) is tuple:
        item = _encoder(typing.get_args(hint)[0])
        return list if item is _unchanged else lambda values: [item(value) for value in values]
    if (fields := _fields(hint)) is None:
        return _unchanged
    plan = [(name, default, _encoder(field_hint)) for name, (field_hint, default) in fields.items()]
    return lambda record: {
        name: value if convert is _unchanged else convert(value)
        for name, default, convert in plan
        if (value := getattr(record, name)) is not default and value != default
    }


@cache
def _decoder(hint: Any) -> Convert:
    if hint is Game:
        return find_game
    if hint == Event:
        return _expect("an object", dict)
    if inner := _optional(hint):
        present = _decoder(inner)
        return lambda value: None if value is None else present(value)
    if typing.get_origin(hint) is tuple:
        item, as_list = _decoder(typing.get_args(hint)[0]), _expect("a list", list, tuple)
        return lambda values: tuple([item(value) for value in as_list(values)])
    if typing.get_origin(hint) is Literal:
        return _one_of(typing.get_args(hint))
    if (fields := _fields(hint)) is not None:
        return _record_decoder(hint, fields)
    wanted = {int: "a whole number", float: "a number", str: "text", bool: "true or false", dict: "an object"}
    plain = typing.get_origin(hint) or hint
    return _expect(wanted[plain], plain, int if plain is float else plain)


def _expect(wanted: str, *kinds: type) -> Convert:
    def check(value: Any) -> Any:
        if type(value) not in kinds:
            raise _Mismatch(f"must be {wanted}")
        return value

    return check


def _one_of(choices: tuple[str, ...]) -> Convert:
    def check(value: Any) -> Any:
        if value not in choices:
            raise _Mismatch(f"must be one of {', '.join(choices)}")
        return value

    return check


def _record_decoder(kind: Any, fields: dict[str, tuple[Any, Any]]) -> Convert:
    decoders = {name: _decoder(hint) for name, (hint, _) in fields.items()}
    required = [name for name, (_, default) in fields.items() if default is _REQUIRED]
    as_dict = _expect("an object", dict)

    def decode_record(data: Any) -> Any:
        values = {}
        name = ""
        try:
            for name, value in as_dict(data).items():
                if name not in decoders:
                    raise _Mismatch("is unknown")
                values[name] = decoders[name](value)
            for name in required:
                if name not in values:
                    raise _Mismatch("is missing")
        except _Mismatch as mismatch:
            mismatch.path = (str(name)[:40], *mismatch.path) if name else mismatch.path
            raise
        return kind(**values)

    return decode_record
