"""Rules for players' names: which characters they may contain, and when two names count as the same."""

import unicodedata
from functools import cache

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 20
NAME_TAKEN = _("Another player has that name, or one that looks like it.")

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
# Phones add one of these selectors after symbols such as ♠.
_EMOJI_STYLE = regex.compile(r"(?<=\p{Emoji})[\ufe0e\ufe0f]")
_TOWER = regex.compile(r"\p{Mn}{5}")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def without_invisibles(name: str) -> str:
    return _INVISIBLE.sub("", name)


def name_key(name: str) -> str:
    """Returns the form in which names are compared at login, so that case and spacing do not matter."""
    return tidy_name(name).casefold()


def likeness(name: str) -> str:
    """Returns a value that is equal for names that look alike. It is Unicode's skeleton (UTS 39), ignoring case."""
    shapes = _skeleton(without_invisibles(tidy_name(name)))
    # A capital I looks like a lower-case l.
    return " ".join(_skeleton(shapes.casefold()).casefold().replace("i", "l").split())


def validate_name(name: str) -> None:
    if not name.isprintable() or _INVISIBLE.search(_EMOJI_STYLE.sub("", name)):
        raise ValidationError(_("A name cannot contain invisible or control characters."))
    if _TOWER.search(name):
        raise ValidationError(_("A name cannot have more than four accents on one letter."))
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def _skeleton(text: str) -> str:
    shapes = _shapes()
    return unicodedata.normalize("NFD", "".join(shapes.get(c, c) for c in unicodedata.normalize("NFD", text)))


@cache
def _shapes() -> dict[str, str]:
    """Maps each character to one representative of its look-alikes. The library lists each pair in both directions, so
    the representative is the character with the most entries.
    """
    # This import is slow, and few processes need it.
    from confusable_homoglyphs.confusables import confusables_data as alike

    shapes = {}
    for glyph, others in alike.items():
        family = sorted([glyph, *(other["c"] for other in others)])
        shape = max(family, key=lambda member: len(alike.get(member, ())))
        shapes[glyph.strip("\N{LEFT-TO-RIGHT MARK}")] = shape.replace("\N{LEFT-TO-RIGHT MARK}", "")
    return shapes
