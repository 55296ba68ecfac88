"""Fast ways to make frozen dataclasses, whose own `__init__` sets each field with a slow call."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["builder", "replace"]

_new = object.__new__
_set = object.__setattr__

if TYPE_CHECKING:
    # The type checker knows this one, and checks each field name and type.
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """`dataclasses.replace` without its second trip through `__init__`, which would dominate a hand's cost."""
        copy = _new(type(record))
        # Not `|`: its result would share keys with the class, and such a dict is slower to read.
        _set(copy, "__dict__", {**record.__dict__, **changes})
        return copy


def builder(kind: type) -> Callable[[dict[str, Any]], Any]:
    """Returns a function that makes a `kind` from a dict of all its fields. It still runs `__post_init__`."""
    check = getattr(kind, "__post_init__", None)

    def build(values: dict[str, Any]) -> Any:
        record: Any = _new(kind)
        _set(record, "__dict__", values)
        if check:
            check(record)
        return record

    return build
