"""Turns the type of a request or an answer into its OpenAPI schema.

drf-spectacular's own reader drops `Annotated`, and knows neither sequences nor the engine's records.
"""

import inspect
import types
import typing
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NotRequired

from engine import codec
from engine.amounts import MAX_CHIPS
from engine.catalog import GAMES
from engine.variants import MAX_SEATS

Schema = dict[str, Any]


class Keywords:
    """Adds to a field's schema, as in `Annotated[int, Keywords(minimum=1)]`."""

    def __init__(self, **keywords: Any) -> None:
        self.keywords = keywords


def one_of(values: Iterable[str]) -> Keywords:
    return Keywords(enum=list(values))


GAME_KEY = one_of(GAMES)
SEAT = Keywords(minimum=0, maximum=MAX_SEATS - 1)
CHIPS = Keywords(minimum=0, maximum=MAX_CHIPS)

_BASIC = {bool: "boolean", int: "integer", float: "number", str: "string"}
_NEVER_NEGATIVE = """
    ante big_bet big_blind big_blind_ante bots bounties bounty bring_in buy_in count entrants finishing_stack hands
    opportunities paid pending people pot prize prize_pool rake remaining since small_blind stack starting_stack
    version waiting wallet won
"""
# These names mean the same in every answer, including those whose types are the engine's.
_BY_NAME: dict[tuple[str, str], Keywords] = {
    **{(name, "integer"): Keywords(minimum=0) for name in _NEVER_NEGATIVE.split()},
    **{(name, "integer"): SEAT for name in ("seat", "button", "payer", "viewer_seat")},
    **{(name, "string"): Keywords(format="uri") for name in ("url", "next", "poll")},
    **{
        (name, "string"): Keywords(format="date-time")
        for name in ("at", "opened_at", "starts_at", "started_at", "ended_at")
    },
    ("seats", "integer"): Keywords(minimum=2, maximum=MAX_SEATS),
    ("decimals", "integer"): Keywords(minimum=0, maximum=2),
    ("place", "integer"): Keywords(minimum=1),
    ("percent", "number"): Keywords(minimum=0, maximum=100),
    ("equity", "number"): Keywords(minimum=0, maximum=1),
}


def schema_of(hint: Any) -> Schema:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is NotRequired:
        return schema_of(arguments[0])
    if origin is Annotated:
        base, note = arguments
        return schema_of(base) | note.keywords if isinstance(note, Keywords) else schema_of(note)
    if origin is Literal:
        return {"type": _BASIC[type(arguments[0])], "enum": list(arguments)}
    if origin in (types.UnionType, typing.Union):
        return _union(arguments)
    if origin in (list, tuple, Sequence):
        return {"type": "array", "items": _union([each for each in arguments if each is not ...])}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1])}
    if hint is type(None):
        return {"nullable": True, "enum": [None]}
    if hint in (Any, object):
        return {}
    return {"type": _BASIC[hint]} if hint in _BASIC else _record(hint)


def _union(members: Sequence[Any]) -> Schema:
    choices = [schema_of(member) for member in members if member is not type(None)]
    schema: Schema = choices[0] if len(choices) == 1 else {"anyOf": choices}
    if len(kinds := {choice.get("type") for choice in choices}) == 1 and None not in kinds:
        schema["type"] = kinds.pop()
    if type(None) in members:
        schema["nullable"] = True
        if "enum" in schema:  # In OpenAPI 3.0, `nullable` does not add null to an enum.
            schema["enum"] = [*schema["enum"], None]
    return schema


def _record(record: Any) -> Schema:
    """Describes a TypedDict, or a record that the engine's codec writes."""
    if fields := codec.fields_of(record):
        return {"type": "object", "properties": {field.key: _field(field.key, field.hint) for field in fields}}
    hints = typing.get_type_hints(record, include_extras=True)
    schema = {
        "type": "object",
        "description": inspect.cleandoc(record.__doc__ or ""),
        "properties": {name: _field(name, hint) for name, hint in hints.items()},
        "required": sorted(record.__required_keys__),
    }
    return {keyword: value for keyword, value in schema.items() if value}


def _field(name: str, hint: Any) -> Schema:
    schema = schema_of(hint)
    return _BY_NAME.get((name, schema.get("type", "")), Keywords()).keywords | schema
