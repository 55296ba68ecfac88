"""The names of clubs, members and nights. They may be anything visible, since many come from other programs."""

from collections.abc import Collection
from itertools import chain, count

from engine.errors import Malformed
from tables.clubs.problems import storable_gettext as _
from tables.models.clubs import MAX_MEMBER_NAME_LENGTH
from tables.models.names import name_key, tidy_name, without_invisibles


def clean_name(text: str, longest: int = MAX_MEMBER_NAME_LENGTH) -> str:
    """Returns the name without stray spaces and invisible marks, or raises `Malformed`."""
    name = tidy_name(without_invisibles(text))
    if not name:
        raise Malformed("bad_name", _("A name cannot be empty."))
    if len(name) > longest:
        raise Malformed("bad_name", _("A name has at most %(longest)d characters.") % {"longest": longest})
    if not name.isprintable():
        raise Malformed("bad_name", _("A name cannot contain control characters."))
    return name


def member_key(name: str) -> str:
    """Returns the form in which members' names are compared, so that case and spacing do not matter."""
    return name_key(without_invisibles(name))


def free_name(wanted: str, taken_keys: Collection[str]) -> str:
    names = chain([wanted], (f"{wanted} {number}" for number in count(2)))
    return next(name for name in names if member_key(name) not in taken_keys)
