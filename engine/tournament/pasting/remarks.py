"""Rows that are neither levels nor breaks: titles, totals, and sentences such as "All levels are 20 minutes"."""

import re
from itertools import pairwise
from typing import NamedTuple

from engine.language import gettext as _
from engine.tournament.pasting.breaks import COLOUR_UP, break_length, lengths_in
from engine.tournament.pasting.cells import BLINDS, LENGTH, LEVEL_NUMBER, NOTHING, TOTAL, read_length
from engine.tournament.pasting.rows import Row, Sheet, naming, refusal

MAX_NOTED = 5

_LINK = (
    r"(?:\W|are|is|of|last|lasts|go|goes|up|increase|rise|double|change|every|each|will|be|all|length|duration|time)"
)
_LEVELS = r"\b(?:levels?|rounds?|blinds?)\b"
_LEVEL_LENGTH = (
    rf"({LENGTH}|\b\d+m) (?:per |each |a |blind )?{_LEVELS}|{_LEVELS}(?:{_LINK}|interval){{1,16}}({LENGTH}|\b\d+m\b)"
    rf"|{_LEVELS} (?:length|duration|time)\W{{1,3}}(?:min\w*\W{{1,3}})?(\d+)$"
)
_SOME_LEVELS = rf"{_LEVELS} \d+ ?(?:[-+:]|to|and|on)(?!min)|\b(?:then|thereafter|first \d+ {_LEVELS} (?:are|at|last))"
_REPEATED = r"\b(?:every|each|hourly|after (?:levels|rounds|(?:level|round) \d+ ?(?:,|and|&) ?\D{0,6}\d+\b(?! ?m)))"


class Stated(NamedTuple):
    """The lengths that remarks give for all levels and for all breaks. 0 means that none was given."""

    level_seconds: int
    break_seconds: int


def read_remarks(sheet: Sheet) -> Stated:
    """Also notes each remark that has figures and is left out, and refuses one that may be a level or a break."""
    levels = [place for place, row in enumerate(sheet.rows) if row.kind == "level"]
    among_levels = range(levels[0], levels[-1])
    for place, row in enumerate(sheet.rows):
        with naming(row):
            _sort_again(row, place in among_levels)
    has_lengths = any(row.values.get("length") or row.values.get("start") for row in sheet.of_kind("level"))
    has_breaks = any(row.kind == "break" or "break" in row.values for row in sheet.rows)
    level_seconds = break_seconds = 0
    left_out = []
    for place, row in enumerate(sheet.rows):
        if row.kind != "remark":
            continue
        text = row.text
        with naming(row):
            if not re.match(TOTAL, text):
                _refuse_if_unclear(row, place in among_levels, place > levels[-1])
            if re.search(r"\bbreaks?\b", text) and re.search(_REPEATED, text) and not has_breaks:
                raise refusal(_("After which levels do these breaks come? Put a row such as Break 10 min at each."))
            if found := re.search(rf"\bbreaks\b{_LINK}{{1,16}}({LENGTH})|({LENGTH}) (?:breaks|break every)", text):
                break_seconds = read_length(found[1] or found[2])
            if length := _level_length(text, level_seconds, has_lengths):
                level_seconds = length
            elif not found and re.search(r"\d", text):
                left_out.append(row)
    note = _("Row %(row)s was left out: “%(text)s”.")
    sheet.notes += [note % {"row": row.number, "text": (row.typed or row.text)[:60]} for row in left_out[:MAX_NOTED]]
    if len(left_out) > MAX_NOTED:
        sheet.notes.append(_("In all, %(count)s rows were left out.") % {"count": len(left_out)})
    return Stated(level_seconds, break_seconds)


def _sort_again(row: Row, is_among_levels: bool) -> None:
    """Corrects the kind of a row, now that its place among the levels is known."""
    if row.kind == "remark" and is_among_levels and re.search(COLOUR_UP, row.text) and break_length(row):
        row.kind = "break"  # A colour-up that takes time stops play.
    elif row.kind == "break" and re.search(_REPEATED, row.text) and not is_among_levels:
        row.kind = "remark"
    elif row.kind == "break" and not is_among_levels and not break_length(row):
        is_sentence = len(re.findall("[a-z]+", row.text)) > 1 and not re.match(r"\W*(?:\w+ )?break", row.text)
        row.kind = "remark" if is_sentence else "break"


def _refuse_if_unclear(row: Row, is_among_levels: bool, is_below: bool) -> None:
    text, label = row.text, row.values.get("level", "")
    numbers = [int(number) for number in re.findall(r"\d{1,15}", re.sub(r"(?<=\d),(?=\d{3})", "", text))]
    is_doubled = any(big == 2 * small > 0 for small, big in pairwise(numbers))
    pair = re.search(BLINDS, re.sub(rf"{_LEVELS} \d+-\d+\b|{COLOUR_UP}.*", "", text))
    has_two_figures = re.search(r"\d[km]?\t+\W?\d", "\t".join(row.cells))
    if (is_doubled and (pair or has_two_figures)) or (pair and is_among_levels):
        raise refusal(_("Is this a level? If so, write it like the others. If not, remove it."))
    has_length = row.values.get("length", "") not in NOTHING
    is_numbered = re.fullmatch(rf"\W*(?:{LEVEL_NUMBER}|\d+)\W*", label)
    if is_among_levels and (has_length or lengths_in(text)):
        raise refusal(_("It has a length and no blinds. Is it a break? If so, write Break in it."))
    if (has_length and not label) or (is_numbered and not is_below) or (is_among_levels and re.match(r"\d\S*/", text)):
        raise refusal(_("A level needs a small and a big blind."))


def _level_length(text: str, earlier: int, has_lengths: bool) -> int:
    """The length that a remark gives for every level, or 0."""
    found = {read_length(next(filter(None, groups))) for groups in re.findall(_LEVEL_LENGTH, text)}
    for_some = re.search(_SOME_LEVELS, text) and lengths_in(text)
    if for_some or len(found | {earlier} - {0}) > 1:
        if has_lengths:
            return 0
        raise refusal(_("Which levels last how long? Write each level's length in its own row."))
    return found.pop() if found else 0
