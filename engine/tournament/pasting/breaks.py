"""Telling a break from a remark about one, and finding how long it lasts."""

import re

from engine.language import gettext as _
from engine.tournament.pasting.cells import LENGTH, read_length, with_unit
from engine.tournament.pasting.rows import Row, refusal

_WORD = r"(?:break ?time|break|pause|dinner|lunch|(?<!blind )(?<!level )interval|intermission|recess)"
# "Rebuys end at the break" speaks of a break, and is not one.
_MENTION = (
    r"\b(?:at|until|till?|before|during|through|thru|after|by|of|from|on|in|no) "
    rf"(?:the |a |our )?(?:[a-z]+ |\d(?:st|nd|rd|th) )?{_WORD}(?: break)?\b"
)
COLOUR_UP = r"\b(?:colou?r[ -]?(?:up|out|off)|chip[ -]?(?:up|race)|race[ -]?off)\b"


def find_break(text: str) -> re.Match[str] | None:
    """The word that announces a break, if the text has one."""
    return re.search(rf"\b{_WORD}(?![a-z])", re.sub(_MENTION, lambda mention: " " * len(mention[0]), text))


def lengths_in(text: str) -> set[int]:
    """The lengths that a sentence about a break names, in seconds. `25s` is left out, because it means chips."""
    return {read_length(length) for length in re.findall(rf"{LENGTH}|(?<![\w/.,])\d{{1,3}}m\b", text)}


def break_length(row: Row) -> int | None:
    """The length that a break's row gives, in seconds."""
    found = {length for cell in row.cells for length in lengths_in(cell)}
    cell = row.values.get("length", "")
    # The length column may hold the word Break, a zero or nothing instead.
    if re.fullmatch(r"[\d.,:]*[1-9][\d.,:]* ?(?:s|m|min|h)?", cell):
        found.add(read_length(cell))
    if len(found) > 1:
        raise refusal(_("It gives the break two lengths. Which one is meant?"))
    return found.pop() if found else _figure_after_label(row)


def _figure_after_label(row: Row) -> int | None:
    """Reads `Break 10`. A number before the word is a level's, and `Break 2` may be the second break."""
    text = "\t".join(row.cells)
    label = find_break(text)
    rest = re.sub(r"\([^)]*[a-z]{2}[^)]*\)|\bbreak\b", "", text[label.end() :] if label else "")
    rest = re.sub(r"(?<!\S)0(?!\S)|\t[^\t]*[a-z]{3}[^\t]*", "", rest)
    figure = re.fullmatch(r"(\W*)(\d{1,3}(?:\.\d\d?|(?::\d\d)?:[03]0| ?s)?)\W*", rest)
    if not figure or "#" in figure[1] or figure[2] in row.values.get("start", ""):
        return None
    in_another_column = figure[1].count("\t") > 1 and "length" in row.values
    if in_another_column or (figure[2] in ("1", "2", "3", "4") and "\t" not in figure[1]):
        return None
    return read_length(with_unit(figure[2], row.values.get("unit", "")))
