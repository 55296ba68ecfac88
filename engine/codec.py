"""Records to JSON-ready values and back, driven by the records' type hints.

Stored data never depends on a dataclass's defaults, which a release may change. A record that is stored is marked
with `@stored`, and a field of it is left out only when it is empty (None, False, 0, "" or ()) or has the value that
the mark lists. A field that is missing is read back as that same value.

- To add a field, give it a default. Data from earlier releases reads as empty there. If it should read as something
  else, list that value in the mark. Never change a listed value, and never add one for a field that has been released.
- To rename a field, give its stored key in `keys`. To remove one, list its key in `retired`.
- For any other change, raise `FORMAT`, and convert older data in `load` and in the reader of the site's log.

Format 2 is format 1 without its English and without class names.

msgspec 0.23 was measured against this module on a six-seat table in mid-hand. It wrote the snapshot in 19 µs against
46 and read it no faster (72 µs), but from dataclasses it writes every field (4.8 KB against 1.5) and accepts unknown
ones, and it is a C extension, which the engine must run without.
"""

import dataclasses
import types
import typing
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from engine.cards import WITH_JOKERS
from engine.catalog import find_game
from engine.errors import Malformed
from engine.events import Event
from engine.variants import Game
from engine.wording import with_words, without_words

FORMAT = 2

T = TypeVar("T")
Convert = Callable[[Any], Any]

_REQUIRED = object()
_CARDS = {card: card for card in WITH_JOKERS}


class _Mark(NamedTuple):
    omitted: Mapping[str, object]
    keys: Mapping[str, str]
    retired: tuple[str, ...]


_MARKS: dict[type, _Mark] = {}


def stored(
    omitted: Mapping[str, object] = {}, *, keys: Mapping[str, str] = {}, retired: tuple[str, ...] = ()
) -> Callable[[type[T]], type[T]]:
    """Marks a dataclass as stored. The top of this module explains the arguments."""

    def mark(kind: type[T]) -> type[T]:
        _MARKS[kind] = _Mark(omitted, keys, retired)
        return kind

    return mark


def dump(record: object) -> dict[str, Any]:
    return {"format": FORMAT, **encode(record)}


def load(kind: type[T], data: object) -> T:
    if not isinstance(data, dict) or "format" not in data:
        raise Malformed("bad_snapshot", "This is not a snapshot: it has no format version.")
    if data["format"] not in range(1, FORMAT + 1):
        raise Malformed("unknown_format", f"This release reads snapshots of formats 1 to {FORMAT} only.")
    try:
        return decode(kind, {name: value for name, value in data.items() if name != "format"})
    except Malformed as error:
        raise Malformed("bad_snapshot", f"This snapshot is damaged. {error}") from None


def encode(record: object) -> dict[str, Any]:
    encoded: dict[str, Any] = _encoder(typing.cast(Any, type(record)))(record)
    return encoded


def decode(kind: type[T], data: object) -> T:
    """`1.0` and `true` are not taken for integers, and an unknown field is refused. Errors never quote a value."""
    try:
        record: T = _decoder(typing.cast(Any, kind))(data)
    except _Mismatch as mismatch:
        field = ".".join(mismatch.path)
        subject = f"The field {field!r}" if field else "It"
        raise Malformed("bad_field", f"{subject} {mismatch}.", field=field) from None
    return record


class _Mismatch(Exception):
    path: tuple[str, ...] = ()


class Field(NamedTuple):
    name: str
    key: str  # Its name in JSON.
    hint: Any
    omitted: Any  # The value that is left out of JSON.

    @property
    def is_required(self) -> bool:
        return self.omitted is _REQUIRED


def fields_of(kind: Any) -> list[Field] | None:
    """None unless `kind` is a dataclass or a named tuple. A record that is not stored leaves out its own defaults."""
    if dataclasses.is_dataclass(kind):
        omitted = {f.name: f.default for f in dataclasses.fields(kind) if f.default is not dataclasses.MISSING}
    elif hasattr(kind, "_field_defaults"):
        omitted = kind._field_defaults
    else:
        return None
    hints = {
        name: hint for name, hint in typing.get_type_hints(kind).items() if typing.get_origin(hint) is not ClassVar
    }
    keys = {}
    if mark := _MARKS.get(kind):
        omitted, keys = {name: _empty(hints[name]) for name in omitted} | {**mark.omitted}, {**mark.keys}
    return [Field(name, keys.get(name, name), hint, omitted.get(name, _REQUIRED)) for name, hint in hints.items()]


def _empty(hint: Any) -> Any:
    if _optional(hint):
        return None
    plain = typing.get_origin(hint) or hint
    return plain() if plain in (bool, int, float, str, tuple) else _REQUIRED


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
    if hint == tuple[Event, ...]:
        return without_words
    if inner := _optional(hint):
        present = _encoder(inner)
        return lambda value: None if value is None else present(value)
    if typing.get_origin(hint) is tuple:
        item = _encoder(typing.get_args(hint)[0])
        return list if item is _unchanged else lambda values: [item(value) for value in values]
    if (fields := fields_of(hint)) is None:
        return _unchanged
    # The function is written out as source, as a dataclass's methods are, because every action encodes a whole table.
    scope: dict[str, Any] = {}
    lines = ["def encode(record):", "data = {}"]
    for place, field in enumerate(fields):
        convert = _encoder(field.hint)
        scope |= {f"omitted_{place}": field.omitted, f"convert_{place}": convert}
        value = "value" if convert is _unchanged else f"convert_{place}(value)"
        lines.append(f"if (value := record.{field.name}) != omitted_{place}: data[{field.key!r}] = {value}")
    exec("\n    ".join([*lines, "return data"]), scope)
    encode_record: Convert = scope["encode"]
    return encode_record


@cache
def _decoder(hint: Any) -> Convert:
    if hint is Game:
        return find_game
    if hint == tuple[Event, ...]:
        as_events = _expect("a list", list)
        return lambda events: tuple(with_words(as_events(events)))
    if inner := _optional(hint):
        present = _decoder(inner)
        return lambda value: None if value is None else present(value)
    if hint == tuple[str, ...]:
        return _texts
    if typing.get_origin(hint) is tuple:
        item, as_list = _decoder(typing.get_args(hint)[0]), _expect("a list", list, tuple)
        return lambda values: tuple([item(value) for value in as_list(values)])
    if typing.get_origin(hint) is Literal:
        return _one_of(typing.get_args(hint))
    if (fields := fields_of(hint)) is not None:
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


def _texts(values: Any) -> tuple[str, ...]:
    """Most are cards. All tables share one text for each card, which saves memory and time in writing them."""
    if type(values) not in (list, tuple):
        raise _Mismatch("must be a list")
    if not {str}.issuperset(map(type, values)):
        raise _Mismatch("must be text")
    return tuple(map(_CARDS.get, values, values))


def _one_of(choices: tuple[str, ...]) -> Convert:
    def check(value: Any) -> Any:
        if value not in choices:
            raise _Mismatch(f"must be one of {', '.join(choices)}")
        return value

    return check


def _record_decoder(kind: Any, fields: list[Field]) -> Convert:
    decoders = {field.key: (place, _decoder(field.hint)) for place, field in enumerate(fields)}
    required = [field.key for field in fields if field.is_required]
    omitted = [field.omitted for field in fields]
    retired = _MARKS[kind].retired if kind in _MARKS else ()
    as_dict = _expect("an object", dict)

    def decode_record(data: Any) -> Any:
        values = omitted.copy()
        key = ""
        try:
            for key, value in as_dict(data).items():
                if key in decoders:
                    place, convert = decoders[key]
                    values[place] = convert(value)
                elif key not in retired:
                    raise _Mismatch("is unknown")
            for key in required:
                if key not in data:
                    raise _Mismatch("is missing")
        except _Mismatch as mismatch:
            mismatch.path = (str(key)[:40], *mismatch.path) if key else mismatch.path
            raise
        return kind(*values)

    return decode_record
