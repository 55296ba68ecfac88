"""Write the JavaScript types of the socket's messages, which are derived from the Python ones.

Run it from the project's folder after changing an event, a view, a setting or a message:

    .venv/bin/python -m scripts.protocol_types
"""

import dataclasses
import json
import types
import typing
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from engine import codec
from engine.events import HandEvent, TableEvent
from engine.table import View
from tables.shared.protocol import CLIENT_MESSAGES, SERVER_FIELDS, ServerMessage

TARGET = Path(__file__).parents[1] / "static/js/shared/protocol.d.ts"
HEADING = "// Written by scripts/protocol_types.py from the Python types. Do not edit it by hand.\n"

_PLAIN = {Any: "unknown", object: "unknown", type(None): "null", bool: "boolean", str: "string"}
_PLAIN |= {int: "number", float: "number"}


class Declarations:
    """Collects a TypeScript declaration for every record that the given types mention."""

    def __init__(self) -> None:
        self._text: dict[str, str] = {}

    def __str__(self) -> str:
        return "\n".join([HEADING, *(self._text[name] for name in sorted(self._text))])

    def union(self, name: str, members: Sequence[str]) -> None:
        self._text[name] = f"export type {name} =" + "".join(f"\n  | {member}" for member in members) + ";\n"

    def interface(self, name: str, members: Sequence[str]) -> str:
        self._text[name] = f"export interface {name} {{\n" + "".join(f"  {member};\n" for member in members) + "}\n"
        return name

    def type_of(self, hint: Any) -> str:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if origin is NotRequired:
            return self.type_of(arguments[0])
        if origin is Annotated:  # A dict with the fields of the dataclass that it is annotated with.
            return self.type_of(arguments[1])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (types.UnionType, typing.Union):
            return " | ".join(map(self.type_of, arguments))
        if origin in (list, tuple, Sequence):
            item = self.type_of(arguments[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is dict:
            return f"Record<string, {self.type_of(arguments[1])}>"
        if typing.is_typeddict(hint) or dataclasses.is_dataclass(hint):
            return self.interface(hint.__name__, self.members_of(hint))
        raise TypeError(f"{hint} has no form in JSON.")

    def members_of(self, record: Any) -> list[str]:
        optional = getattr(record, "__optional_keys__", ())
        hints = typing.get_type_hints(record, include_extras=True)
        if fields := codec.fields_of(record):
            hints = {field.key: field.hint for field in fields}
        names = sorted(hints, key=lambda name: name != "type")
        return [f"{name}{'?' if name in optional else ''}: {self.type_of(hints[name])}" for name in names]

    def fields_sent(self, record: type | None) -> str:
        """What a client puts in one type of message, beside its `type` and `id`."""
        fields = [field for field in codec.fields_of(record) or () if field.key not in SERVER_FIELDS]
        members = [f"{field.key}{'' if field.is_required else '?'}: {self.type_of(field.hint)}" for field in fields]
        return f"{{ {'; '.join(members)} }}" if members else "Record<string, never>"


def declarations() -> str:
    found = Declarations()
    for name, union in {"HandEvent": HandEvent, "TableEvent": TableEvent, "ServerMessage": ServerMessage}.items():
        found.union(name, [found.type_of(member) for member in typing.get_args(union)])
    found.type_of(View)
    found.interface("ClientMessages", [f"{name}: {found.fields_sent(kind)}" for name, kind in CLIENT_MESSAGES.items()])
    return str(found)


if __name__ == "__main__":
    TARGET.write_text(declarations())
