"""Frozen dataclasses that are quick to make and to copy. Those two are most of what a hand costs.

`replace` is the usual way to change a record. Code that runs at every action fills in a draft, in a third of the time:

    after = hand.draft()
    after.queue = hand.queue[1:]
    return after.freeze()

A draft is the only record that can be assigned to, and the function that makes it also freezes it.
"""

import dataclasses
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, dataclass_transform

__all__ = ["Record", "record", "replace"]


class Record:
    """The base of a class that is marked with `@record`."""

    __slots__ = ()
    _frozen: ClassVar[Any]

    def freeze(self) -> Self:
        self.__class__ = self._frozen
        return self

    if TYPE_CHECKING:

        def draft(self) -> Self: ...


R = TypeVar("R", bound=Record)


@dataclass_transform(field_specifiers=(dataclasses.field,))
def record(declared: type[R]) -> type[R]:
    """Like `dataclass`, it writes out the class's methods as source, because a loop over the fields is slow."""
    frozen: Any = dataclasses.dataclass(frozen=True, slots=True, init=False)(declared)
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    names = [field.name for field in dataclasses.fields(frozen)]
    scope = {
        "Frozen": frozen,
        "Draft": type(f"{frozen.__name__}Draft", (frozen,), {"__slots__": (), **plain}),
        "set_class": vars(object)["__class__"].__set__,
    }
    source = f"""
def __init__(self, {", ".join(names)}):
    set_class(self, Draft)
    {"; ".join(f"self.{name} = {name}" for name in names)}
    self.__class__ = Frozen

def draft(self):
    copy = Draft()
    {"; ".join(f"copy.{name} = self.{name}" for name in names)}
    return copy
"""
    exec(source, scope)
    frozen.__init__, frozen.draft, frozen._frozen = scope["__init__"], scope["draft"], frozen
    defaults = (field.default for field in dataclasses.fields(frozen))
    frozen.__init__.__defaults__ = tuple(value for value in defaults if value is not dataclasses.MISSING)
    made: type[R] = frozen
    return made


if TYPE_CHECKING:
    # The type checker knows this one, and checks each field name and type.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        if not isinstance(original, Record):
            return dataclasses.replace(original, **changes)
        copy = original.draft()
        for name in changes:
            setattr(copy, name, changes[name])
        return copy.freeze()
