"""Reading rows that have no headings, such as `Level 3: 100/200, ante 25, 20 min` or `3 100 200 25 20`.

Values that label themselves are taken first. `columns` then works out what the remaining bare figures are.
"""

import re

from engine.language import gettext as _
from engine.tournament.pasting.breaks import find_break
from engine.tournament.pasting.cells import (
    AMOUNT,
    BIG_BLIND_ANTE,
    BLINDS,
    LENGTH,
    LEVEL_NUMBER,
    NOTHING,
    TOTAL,
    join_dashed_blinds,
)
from engine.tournament.pasting.columns import Figures, name_figures
from engine.tournament.pasting.rows import Row, Sheet, refusal
from engine.tournament.pasting.start_times import CLOCK_RANGE, sort_times

# Any other word begins a note, and the numbers in a note are not blinds.
_KNOWN_WORDS = (
    r"level|lvl|lev|lv|round|rd|blinds?|small|big|sb|bb|bba|antes?|no|none|nil|na|chips|hours?|hrs?|minutes?|mins?|mn"
    r"|seconds?|secs?|am|pm|duration|length|time|for|with|and|at|to|is|are|each|of"
)
_OTHER_WORD = rf"(?<![a-z])(?!(?:{_KNOWN_WORDS})(?![a-z]))[^\W\d_]{{2,}}"
_FIRST_LABEL = rf"^\W*?(?:{LEVEL_NUMBER}|\d+(?:st|nd|rd|th) (?:level|round)|\d{{1,3}}[.):]+(?= |\t))"
_DATE = r"(?<![\d/.-])(?:\d\d?([/.-])\d\d?\1(?:19|20)[2-9]\d|20[2-9]\d-\d\d-\d\d)(?![\d/])"
_SMALL, _BIG = r"\b(?:sb|small(?: blind)?)\b", r"\b(?:bb|big(?: blind)?)\b"
_LABELLED_BLINDS = (
    rf"{_SMALL}\W{{0,3}}?({AMOUNT})\W{{0,3}}{_BIG}\W{{0,3}}?({AMOUNT})",
    rf"({AMOUNT}) {_SMALL}\W{{0,3}}?({AMOUNT}) {_BIG}",
)
_ANTE = rf"(?:{BIG_BLIND_ANTE}|\bantes?)\b"
# These stand in the text for the blinds, for a note, and for any other value, once each has been taken out.
_BLINDS_WERE, _NOTE_WAS, _VALUE_WAS = "\x01", "\x02", "\x03"


def read_sheet(rows: list[Row]) -> Sheet:
    sheet = Sheet(_one_level_a_row(rows))
    figures = [(row, _read_row(row)) for row in sheet.rows]
    sort_times(sheet.of_kind("level", "break"))
    levels = [(row, found) for row, found in figures if row.kind == "level"]
    if levels and _may_be_a_date(first := levels[0][0]):
        message = _("Is “%(cell)s” a date? Remove it, or write Level 1 before it.")
        raise refusal(message % {"cell": first.values["blinds"]}, first)
    for has_blinds in (True, False):
        if alike := [(row, found) for row, found in levels if ("blinds" in row.values) == has_blinds]:
            name_figures(alike, [(row, found) for row, found in figures if row.kind == "break"])
    sheet.big_blind_ante = any(re.search(BIG_BLIND_ANTE, row.text) for row, _ in levels)
    return sheet


def _may_be_a_date(row: Row) -> bool:
    """Whether the blinds look like a month and a day, and not like a big blind of two to three small ones."""
    date = re.fullmatch(r"([1-9]|1[0-2])/(1[3-9]|2\d|3[01])", row.values.get("blinds", ""))
    return bool(date and "level" not in row.values and int(date[2]) / int(date[1]) not in (2, 2.5, 3))


def _one_level_a_row(rows: list[Row]) -> list[Row]:
    """Splits a list such as `25/50, 50/100, 100/200`, if no other row has blinds."""
    with_blinds = [row for row in rows if re.search(BLINDS, row.text)]
    if len(with_blinds) != 1 or len(re.findall(BLINDS, with_blinds[0].text)) < 2:
        return rows
    (listed,) = with_blinds
    text = "\t".join(listed.cells)
    if not re.search(r"\w", re.sub(BLINDS, "", text)):
        pieces = re.findall(BLINDS, text)
    else:
        pieces = re.split(r"\t|[,;] |-?>|→|\bthen\b", text)
    parts = [Row(listed.number, [piece.strip()]) for piece in pieces if piece.strip()]
    return [part for row in rows for part in (parts if row is listed else [row])]


def _read_row(row: Row) -> Figures:
    """Sets the row's kind and its labelled values, and returns its bare figures."""
    text = re.sub(_DATE, "", "\t".join(_joined_thousands(cell, len(row.cells) > 1) for cell in row.cells))
    if re.match(TOTAL, row.text):
        return {}
    whole, values = text, row.values
    text = _take(row, "level", _FIRST_LABEL, text)
    for pattern in _LABELLED_BLINDS:
        text = re.sub(pattern, r"\1/\2", text)
    text = _without_notes(row, text)
    text = _take(row, "level", LEVEL_NUMBER, text)
    text = _take(row, "time", CLOCK_RANGE, text)
    text = _take(row, "blinds", BLINDS, join_dashed_blinds(text), _BLINDS_WERE)
    text = _take(row, "length", LENGTH, text)
    if "blinds" in values and re.search(rf"\d {_ANTE}:? ?\W?\d", text):
        raise refusal(_("There is a number on each side of “ante”. Which one is the ante?"), row)
    text = _take(row, "ante", rf"(?:{_ANTE}(?: of|[:=])?\s?|\+ ?)({AMOUNT})|({AMOUNT}) ?(?:{_ANTE}|a\b)", text)
    if "ante" not in values and re.search(BIG_BLIND_ANTE, text) and not re.search(r"\bno\b", text):
        values["ante"] = "bb"

    figures = _figures(text)
    before_note = text.partition(_NOTE_WAS)[0]
    starts_with_blinds = _BLINDS_WERE in before_note or len(re.findall(r"\S*\d\S*", before_note)) > 1
    if find_break(whole) and not starts_with_blinds:
        if re.search(r"\b(?:then|next|resum\w+)\b", whole) and re.search(BLINDS, whole):
            raise refusal(_("It has both a break and a level. Put each on a row of its own."), row)
        row.kind = "break"
        values.pop("length", None)  # `break_length` reads it from the whole row.
    elif starts_with_blinds or ("level" in values and "blinds" in values) or (figures and _NOTE_WAS not in text):
        row.kind = "remark" if re.fullmatch(r"20\d\d", row.text) else "level"
    elif _NOTE_WAS in text:
        values.clear()
    return figures


def _joined_thousands(cell: str, is_one_column: bool) -> str:
    if is_one_column and re.fullmatch(r"\d{1,3}( \d{3})+", cell):
        return cell.replace(" ", "")
    return re.sub(r"(?<=\d) (?=0\d\d\b)", "", cell)


def _without_notes(row: Row, text: str) -> str:
    """A note is a pair of brackets with another word in it, or runs from such a word to the end of its cell."""
    notes = []

    def take_note(found: re.Match[str]) -> str:
        if not re.search(_OTHER_WORD, found[0]):
            return found[0]
        notes.append(found[0])
        return _NOTE_WAS

    text = re.sub(r"\([^()\t]*\)", take_note, text)
    # After a level's number, words before the blinds only name the game.
    blinds = re.search(BLINDS, text) if "level" in row.values and not find_break(text) else None
    start = blinds.start() if blinds and not re.search(r"[a-z]{2} \W?\d", text[: blinds.start()]) else 0
    head = re.sub(rf"{_OTHER_WORD}|'", "", text[:start])
    tail = re.sub(rf"(?:{LENGTH} (?=(?:dinner )?break))?(?:(?<!\w)\w*?)?{_OTHER_WORD}[^\t]*", take_note, text[start:])
    row.values["note"] = "\t".join(notes)
    return head + tail


def _take(row: Row, name: str, pattern: str, text: str, mark: str = _VALUE_WAS) -> str:
    """Moves what the pattern matches from the text into the row's values."""
    found = list(re.finditer(pattern, text))
    if len(found) > 1 and name != "level" and not find_break(row.text[:20]):
        questions = {
            "time": _("It has both “%(one)s” and “%(other)s”. Which one is this level's time?"),
            "blinds": _("It has both “%(one)s” and “%(other)s”. Which one is this level's blinds?"),
            "length": _("It has both “%(one)s” and “%(other)s”. Which one is this level's length?"),
            "ante": _("It has both “%(one)s” and “%(other)s”. Which one is this level's ante?"),
        }
        raise refusal(questions[name] % {"one": found[0][0], "other": found[1][0]}, row)
    if not found:
        return text
    row.values.setdefault(name, next(filter(None, found[0].groups()), found[0][0]))
    return f"{text[: found[0].start()]} {mark} {text[found[0].end() :]}"


def _figures(text: str) -> Figures:
    figures: Figures = {}
    past_blinds = False
    for column, cell in enumerate(text.split("\t")):
        count = 0
        # Between labelled values a dash is punctuation. Among bare figures it stands for no ante.
        dashes_count = cell in NOTHING or _BLINDS_WERE not in cell
        for word in re.findall(r"[^\s()\[\];@*>=]+", cell):
            if word == _BLINDS_WERE:
                past_blinds, count = True, 0
            elif re.search(r"\d", word) or (dashes_count and word in NOTHING and (figures or past_blinds)):
                figures[past_blinds, column, count] = word if word in NOTHING else re.sub(r"^\W+|\W+$", "", word)
                count += 1
    return figures
