"""Reading a sheet that has a row of headings."""

import re
from itertools import zip_longest

from engine.language import gettext as _
from engine.tournament.pasting.breaks import find_break
from engine.tournament.pasting.cells import (
    AMOUNT,
    BIG_BLIND_ANTE,
    BLINDS,
    LENGTH,
    LEVEL_NUMBER,
    LONGEST_USUAL_MINUTES,
    TOTAL,
    join_dashed_blinds,
    which_unit,
    with_unit,
)
from engine.tournament.pasting.rows import Row, Sheet, refusal
from engine.tournament.pasting.start_times import CLOCK_RANGE, sort_times

_SMALL = r"(?:(?:small|sm|little) ?(?:blinds?)?|sb|s b|s blind)"
_BIG = r"(?:(?:big|large) ?(?:blinds?)?|bb|b b|b blind)"
_UNITS = r"(?:minutes?|mins?|seconds?|secs?|hours?|hrs?)"
_OF_LEVEL = r"(?:(?:blind|level|round|play|playing)s? )?"
_IN_UNITS = rf"(?: (?:in )?{_UNITS})?(?: (?:per |of |each )?(?:level|round))?"
# Each pattern is for a heading's words, without its punctuation.
_HEADINGS = {
    "level": r"(?:blind )?(?:levels?|lvl|lev|lv|rounds?|rd|stage)(?: no| number| #)?|no|nr|#",
    "small": rf"{_SMALL}(?: amount)?",
    "big": rf"{_BIG}(?: amount)?",
    "blinds": rf"(?:blinds? )?{_SMALL} (?:and )?{_BIG}(?: antes?)?|blinds?(?: amounts?| (?:and )?antes?)?",
    "ante": rf"(?:{_BIG} ?|button )?antes?(?: {_BIG}| amount| per player)?|bba",
    "length": rf"{_OF_LEVEL}(?:duration|dur|length|interval|timer|{_UNITS}|time (?:in )?{_UNITS}){_IN_UNITS}",
    "start": r"(?:est |approx |level )?(?:starts?|starting|begins?)(?: time| at)?|time of day|from",
    "end": r"(?:est |approx |level )?(?:ends?|ending|finish)(?: time| at)?|to|until",
    "time": rf"{_OF_LEVEL}(?:times?|clock)(?: per (?:level|round))?",
    "break": rf"breaks?(?: after| length| time| duration)*{_IN_UNITS}",
}
_HEADING_UNITS = {
    "mm:ss": r"(?<!:)\bm+:ss",
    "h:mm": r"\bh+:mm(?!:)",
    "h": r"\b(?:hours?|hrs?|h)\b(?!:)",
    "s": r"\b(?:seconds?|secs?)\b|\(s\)",
    "min": r"\b(?:minutes?|mins?)\b|\(m\)",
}
# These two patterns split a line that has only spaces between its cells.
_HEADING_CELL = (
    rf"(?:{_SMALL} ?/ ?{_BIG}|{_SMALL}|{_BIG}|(?:start|end) time|level (?:length|duration)|[^\s(]+)"
    r"(?<! )(?![a-z])(?: ?\([^)]*\))?"
)
_CELL = rf"{LEVEL_NUMBER}|{CLOCK_RANGE}|{LENGTH}|{BLINDS}|\S+"
# A cell such as `100/200 (25)`, `100/200 + 25` or `100/200, ante 25`.
_ANTE = rf"(?:{BIG_BLIND_ANTE}|ante)"
_BLINDS_AND_ANTE = rf"({BLINDS}),? ?(?:\+ ?|(?=\(|.*{_ANTE}))(\(?(?:{_ANTE}:? )?{AMOUNT}(?: {_ANTE})?\)?)"
_TIMES = ("length", "time", "break")


def read_sheet(rows: list[Row]) -> Sheet | None:
    """Returns None if no row names the blinds."""
    named = [(row, cells) for row in rows if (cells := _heading_cells(row))]
    if not named:
        return None
    top, cells = max(named, key=lambda each: len(set(map(_column, each[1])) - {""}))
    place = next(index for index, row in enumerate(rows) if row is top)
    above, below = rows[:place], rows[place + 1 :]
    # Headings may take two rows, with Small and Big under a merged cell that says Blinds.
    if below and _is_part_of_headings(below[0]) and below[0].cells != top.cells:
        cells = _merged(cells, below.pop(0).cells)
    elif above and _is_part_of_headings(above[-1]):
        cells = _merged(above.pop().cells, cells)
    below = [row for row in below if row.cells != top.cells]
    columns = _columns(top, cells, below)
    units = {name: _unit(cell) for name, cell in zip(columns, cells, strict=True) if name in _TIMES}

    for row in above:
        if sum(bool(re.fullmatch(f"{AMOUNT}|{BLINDS}", cell)) for cell in row.cells[:3]) > 1 and row.text[0].isdigit():
            raise refusal(_("The headings go above the levels."), row)
    split = [row.cells if len(row.cells) > 1 else _split_on_spaces(row, columns) for row in below]
    lengths = {each[-1] for each in split if len(each) == len(columns)}
    last_blinds: list[str] = []
    for row, each in zip(below, split, strict=True):
        _read_row(row, each if len(row.cells) > 1 else _with_blank_ante(each, columns, lengths), columns, last_blinds)
        row.values |= {name: with_unit(row.values[name], units[name]) for name in units if name in row.values}
        row.values["unit"] = units.get("length", "")
        last_blinds = _blind_cells(row) if row.kind == "level" else last_blinds

    sheet = Sheet([*above, *below])
    sort_times(sheet.of_kind("level", "break"))
    for row in sheet.of_kind("level"):
        # A cell has its heading's unit by now, so a bare number means that the heading names none.
        if (length := row.values.get("length", "")).isdecimal() and int(length) > LONGEST_USUAL_MINUTES:
            raise refusal(which_unit(length), row)
    _check_labels(sheet.of_kind("level"))
    headings = list(zip(cells, columns, strict=True))
    sheet.notes = [
        _("The column “%(cell)s” was left out.") % {"cell": cell} for cell, name in headings if cell and not name
    ]
    sheet.big_blind_ante = any(name == "ante" and re.search(r"\b(?:bb|big)", cell) for cell, name in headings)
    return sheet


def _column(heading: str) -> str:
    """The name of the value that a heading announces, or "" if it is none of ours."""
    for text in (heading, re.split(r"[(\[]", heading)[0]):
        words = " ".join(re.findall(r"[a-z#]+|\d", text))
        if name := next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), ""):
            return "length" if name == "time" and _unit(heading) in ("h", "min", "s", "mm:ss") else name
    return ""


def _unit(heading: str) -> str:
    return next((unit for unit, pattern in _HEADING_UNITS.items() if re.search(pattern, heading)), "")


def _heading_cells(row: Row) -> list[str]:
    """The row's cells if they are headings. A lone "Blinds" is a title, and the rows below it need no heading."""
    if not re.search("blind|b ?b|big|large", row.text):
        return []
    cells = row.cells if len(row.cells) > 1 else _split_headings(row.text)
    names = [_column(cell) for cell in cells if cell]
    if len(names) < 2 or not {"big", "blinds"} & set(names):
        return []
    if any(re.match(r"\W?\d", cell) for cell in cells):
        if names[0] == "big" and len(names) > 2 and not any(names[1:]):
            raise refusal(_("The levels run across the sheet. Put each level on a row of its own."), row)
        return []
    return cells if len(row.cells) > 1 or 2 * names.count("") < len(names) else []


def _split_headings(text: str) -> list[str]:
    """`Big Blind Ante` is one heading if the big blind has a column already, and otherwise two."""
    cells: list[str] = []
    for cell in re.findall(_HEADING_CELL, text):
        *earlier, last = map(_column, ["", *cells])
        if _column(cell) == "ante" and last == "big" and {"big", "blinds"} & set(earlier):
            cell = f"{cells.pop()} {cell}"
        cells.append(cell)
    return cells


def _is_part_of_headings(row: Row) -> bool:
    words = [cell for cell in row.cells if cell]
    if len(row.cells) < 2 or re.search(r"\d", row.text) or find_break(words[0]):
        return False
    return len(words) > 1 and any(_column(cell) for cell in words)


def _merged(upper: list[str], lower: list[str]) -> list[str]:
    pairs = zip_longest(upper, lower, fillvalue="")
    return [both if _column(both := f"{high} {low}".strip()) else low if _column(low) else both for high, low in pairs]


def _columns(top: Row, cells: list[str], below: list[Row]) -> list[str]:
    columns = [_column(cell) for cell in cells]
    if "blinds" in columns:
        # One merged heading may stand over both blinds.
        after = columns.index("blinds") + 1
        filled = any(re.fullmatch(AMOUNT, cell) for row in below for cell in row.cells[after : after + 1])
        if filled and cells[after : after + 1] == [""]:
            columns[after - 1 : after + 1] = "small", "big"
    if "length" in columns or "start" in columns:
        spare = "" if "length" in columns and "start" in columns else "start" if "length" in columns else "time"
        columns = [spare if name == "time" else name for name in columns]
    for cell, name in zip(cells, columns, strict=True):
        if name and columns.count(name) > 1:
            raise refusal(_("“%(cell)s” and another column say the same thing. Keep one.") % {"cell": cell}, top)
        if name in ("small", "big", "blinds", "ante") and re.search(r"000|thousand|\bk\b|%", cell):
            raise refusal(
                _("“%(cell)s” does not seem to count single chips. Write the amounts in full.") % {"cell": cell}, top
            )
        if not name and "ante" not in columns and re.search(r"\bantes?\b", cell):
            raise refusal(_("Is “%(cell)s” the ante? Name that column Ante, or remove it.") % {"cell": cell}, top)
    if ("blinds" in columns) == ("big" in columns) or ("small" in columns) != ("big" in columns):
        # Translators: Leave the headings Small, Big and Blinds in English.
        raise refusal(_("Name one column Small and one Big, or a single one Blinds."), top)
    return columns


def _split_on_spaces(row: Row, columns: list[str]) -> list[str]:
    """A sentence or a break stays in one piece."""
    text = row.text
    if find_break(text) or not re.match(rf"{LEVEL_NUMBER}|\W*t?\d", text) or re.match(r"\S+ [a-z-]{4,} [a-z]", text):
        return [text]
    text = join_dashed_blinds(text) if "blinds" in columns else text
    cells: list[str] = re.findall(_CELL, text)
    last = len(columns) - 1
    return cells if columns[last] else [*cells[:last], " ".join(cells[last:])][: len(cells)]


def _with_blank_ante(cells: list[str], columns: list[str], lengths: set[str]) -> list[str]:
    """Spaces cannot show an empty cell. A row that is one cell short lacks its ante, unless it may lack its length."""
    if len(cells) != len(columns) - 1 or "ante" not in columns[:-1] or not columns[-1]:
        return cells
    if columns[-1] in _TIMES and re.fullmatch(AMOUNT, cells[-1]) and cells[-1] not in lengths:
        return cells
    place = columns.index("ante")
    return [*cells[:place], "", *cells[place:]]


def _read_row(row: Row, cells: list[str], columns: list[str], last_blinds: list[str]) -> None:
    """Sets the row's values and kind."""
    if re.match(TOTAL, row.text):
        return
    is_sentence = len(cells) == 1 and not _is_figure(cells[0])
    pairs = [] if is_sentence else list(zip_longest(columns, cells, fillvalue=""))
    row.values = values = {name: cell for name, cell in pairs if name}
    if ante := (not values.get("ante") and re.fullmatch(_BLINDS_AND_ANTE, values.get("blinds", ""))):
        values["blinds"], values["ante"] = ante.groups()
    others = [cell for name, cell in pairs if not name and cell]
    label, blinds = values.get("level", ""), _blind_cells(row)
    has_blinds = any(_is_figure(cell) and re.search("[1-9]", cell) for cell in blinds)
    is_numbered = re.match(rf"{LEVEL_NUMBER}|\d+\b", re.sub(LENGTH, "", label))
    if not has_blinds:
        row.kind = "break" if find_break(row.text) else "remark"
    elif find_break(" ".join(blinds if is_numbered else [label, *blinds])):
        row.kind = "break"
    elif ("break" in others and blinds == last_blinds) or ("level" not in values and cells[0] == "break"):
        row.kind = "break"  # Clock programs export a break with the blinds of the level before it.
    elif re.search("[a-z]{3}", label) and not is_numbered and not all(map(_is_figure, blinds)):
        row.kind = "remark"  # Such as "Starting stack, 10000".
    elif any(re.match(r"\W?\d", cell) for cell in cells[len(columns) :]):
        raise refusal(_("It has more cells than there are headings."), row)
    else:
        row.kind, values["note"] = "level", "\t".join([label, *others])


def _blind_cells(row: Row) -> list[str]:
    return [row.values[name] for name in ("small", "big", "blinds") if name in row.values]


def _is_figure(cell: str) -> bool:
    """Whether a cell is meant as chips, even if it is mistyped."""
    has_words = re.search(r"(?<!\S)(?!chips)[a-z][a-z-]+\W*(?!\S)", cell)
    return bool(re.match(BLINDS, cell) or (re.search(r"\d", cell) and not has_words))


def _check_labels(levels: list[Row]) -> None:
    """Among numbered levels, a row with another label may be a price list or the like."""
    if 2 * sum(bool(re.search(r"\d", row.values.get("level", ""))) for row in levels) >= len(levels):
        for row in levels:
            if (label := row.values.get("level")) and not re.search(r"\d|level|final|last|heads|start$", label):
                raise refusal(_("Is “%(cell)s” a level? Give it a number, or remove the row.") % {"cell": label}, row)
