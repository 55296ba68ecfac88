"""When two names are one name, and what a name may hold."""

import unicodedata
from functools import cache

import regex
from django.core.exceptions import ValidationError

MAX_NAME_LENGTH = 20
NAME_TAKEN = "Another player has that name, or one that looks like it."

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_EMOJI_STYLE = regex.compile(r"(?<=\p{Emoji})[\ufe0e\ufe0f]")  # Phones put one after ♠.
_TOWER = regex.compile(r"\p{Mn}{5}")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """What may be typed to log in under this name."""
    return tidy_name(name).casefold()


def likeness(name: str) -> str:
    """The same for names that could be taken for each other: Unicode's skeleton (UTS 39), in either case."""
    shapes = _skeleton(_INVISIBLE.sub("", tidy_name(name)))
    return " ".join(_skeleton(shapes.casefold()).casefold().replace("i", "l").split())  # A capital I passes for l.


def validate_name(name: str) -> None:
    if not name.isprintable() or _INVISIBLE.search(_EMOJI_STYLE.sub("", name)):
        raise ValidationError("A name cannot contain invisible or control characters.")
    if _TOWER.search(name):
        raise ValidationError("A name cannot have more than four accents on one letter.")
    if not any(character.isalnum() for character in name):
        raise ValidationError("A name needs at least one letter or digit.")


def _skeleton(text: str) -> str:
    shapes = _shapes()
    return unicodedata.normalize("NFD", "".join(shapes.get(c, c) for c in unicodedata.normalize("NFD", text)))


@cache
def _shapes() -> dict[str, str]:
    """The library lists each pair both ways round. Of a family, the shape that all others lead to has the most."""
    from confusable_homoglyphs.confusables import confusables_data as alike  # It takes a while, and few processes ask.

    shapes = {}
    for glyph, others in alike.items():
        family = sorted([glyph, *(other["c"] for other in others)])
        shape = max(family, key=lambda member: len(alike.get(member, ())))
        shapes[glyph.strip("\N{LEFT-TO-RIGHT MARK}")] = shape.replace("\N{LEFT-TO-RIGHT MARK}", "")
    return shapes
