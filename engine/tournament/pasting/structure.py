"""Putting a sheet's levels, breaks and remarks together into a structure."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.amounts import format_chips
from engine.language import gettext as _
from engine.tournament.levels import MAX_LEVELS, Level
from engine.tournament.pasting import remarks
from engine.tournament.pasting.breaks import break_length, find_break, lengths_in
from engine.tournament.pasting.cells import (
    LENGTH,
    LONGEST_USUAL_MINUTES,
    NOTHING,
    read_blinds,
    read_length,
    write_length,
)
from engine.tournament.pasting.rows import Row, Sheet, naming, refusal
from engine.tournament.pasting.start_times import time_until_next

_AFTER_LEVEL = r"\bafter (?:level|lvl|round) (\d+)"


class Structure(NamedTuple):
    levels: tuple[Level, ...]
    notes: tuple[str, ...]  # Sentences on what was left out or filled in.
    big_blind_ante: bool  # Whether the text says that the big blind pays the ante.


def build(sheet: Sheet, usual_seconds: int) -> Structure:
    if not sheet.rows:
        raise refusal(_("There are no levels. Each needs a small blind and a big blind."))
    if not sheet.of_kind("level"):
        raise refusal(_("A level needs a small and a big blind."), sheet.rows[-1])
    stated = remarks.read_remarks(sheet)
    rows = sheet.of_kind("level", "break")
    level_rows = sheet.of_kind("level")
    has_lengths = any("length" in row.values for row in level_rows)
    if not has_lengths and not stated.level_seconds and not any(row.values.get("start") for row in level_rows[1:]):
        note = _("No lengths were given, so each level lasts %(length)s.")
        sheet.notes.append(note % {"length": write_length(usual_seconds)})
        stated = stated._replace(level_seconds=usual_seconds)

    levels: list[Level] = []
    breaks: list[tuple[Row, int, int]] = []  # Each has its row, the count of levels above it, and its length.
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        with naming(row):
            if row.kind == "break":
                seconds = break_length(row) or time_until_next(row, following) or stated.break_seconds
                if not seconds:
                    raise refusal(_("Say how long the break is, such as 10 min."))
                breaks.append((row, len(levels), seconds))
                continue
            blinds = read_blinds(row.values)
            if has_lengths:
                cell = row.values.get("length", "")
                seconds = stated.level_seconds if stated.level_seconds and not cell else read_length(cell)
            elif not (seconds := time_until_next(row, following) or stated.level_seconds):
                if row is not level_rows[-1] or not levels:
                    raise refusal(_("Its length is missing. Give every row a start time, or a length."))
                seconds = levels[-1].seconds
                note = _("The last level has no end time, so it lasts %(length)s too.")
                sheet.notes.append(note % {"length": write_length(seconds)})
            level = Level(*blinds, seconds, _break_after(row, following, stated.break_seconds))
            _check_next(levels, level, row is level_rows[-1] and not re.search(r"\d", row.values.get("level", "")))
            levels.append(level)
    for row, above, seconds in breaks:
        with naming(row):
            place = _level_before(row, above, level_rows)
            levels[place] = replace(levels[place], break_seconds=levels[place].break_seconds + seconds)
    if (longest := max(level.seconds for level in levels)) > 60 * LONGEST_USUAL_MINUTES:
        note = _("A level lasts %(length)s. If seconds were meant, write them like 600 s.")
        sheet.notes.append(note % {"length": write_length(longest)})
    in_cells = any("bb" in row.values.get("ante", "") for row in level_rows)
    return Structure(tuple(levels), tuple(sheet.notes), sheet.big_blind_ante or in_cells)


def _check_next(levels: list[Level], level: Level, may_be_a_total: bool) -> None:
    if levels and level.big_blind < levels[-1].big_blind:
        blinds = {"old": format_chips(levels[-1].big_blind), "new": format_chips(level.big_blind)}
        raise refusal(_("The big blind falls from %(old)s to %(new)s.") % blinds)
    if len(levels) == MAX_LEVELS:
        raise refusal(_("A structure has at most %(most)s levels.") % {"most": MAX_LEVELS})
    if may_be_a_total and len(levels) > 1 and level.big_blind == sum(each.big_blind for each in levels):
        played = sum(each.seconds for each in levels)
        if level.seconds >= played:
            raise refusal(_("It is the sum of the rows above. Is it a level? Give it a number, or remove it."))


def _break_after(row: Row, following: Row | None, usual_seconds: int) -> int:
    """The break that a level's own row gives, in a Break column or in a note."""
    if (cell := row.values.get("break", "")) not in NOTHING:
        if usual_seconds and cell in ("yes", "y", "x", "break"):
            return usual_seconds
        return min(lengths) if len(lengths := lengths_in(cell)) == 1 else read_length(cell)
    note = row.values.get("note", "")
    if not find_break(note):
        if "length" not in row.values and "start" not in row.values and re.search(LENGTH, note):
            raise refusal(_("Is the time in its note the level's length? Put the length straight after the blinds."))
        if "ante" not in row.values and re.search(r"\bante:? \W?\d|\d ante", note):
            raise refusal(_("Is the ante in its note this level's? Put the ante straight after the blinds."))
        return 0
    if following and following.kind == "break":
        return 0
    if len(lengths := lengths_in(note) or {usual_seconds} - {0}) != 1 or re.search(r"\bbefore\b", note):
        raise refusal(
            _("Its note speaks of a break. If one follows, add a row that says how long, such as Break 10 min.")
        )
    return lengths.pop()


def _level_before(row: Row, above: int, level_rows: list[Row]) -> int:
    """The index of the level that a break follows. That is the level above it, unless the break names another."""
    if named := re.search(_AFTER_LEVEL, row.text):
        labels = [re.sub(r"\D", "", each.values.get("level", str(count))) for count, each in enumerate(level_rows, 1)]
        if named[1] in labels:
            return labels.index(named[1])
        raise refusal(_("The break is after level %(number)s, but there is no such level.") % {"number": named[1]})
    if not above:
        raise refusal(_("A break comes after a level."))
    return above - 1
