"""Splitting pasted text into rows and cells, and naming the row in a refusal."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from engine.amounts import format_chips
from engine.errors import Malformed
from engine.language import gettext as _
from engine.tournament.pasting.languages import in_english

MAX_CHARACTERS = 30_000
MAX_ROWS = 1_000
MAX_COLUMNS = 256
MAX_CELL = 200

_PLAIN_MARKS = str.maketrans({"’": "'", "′": "'", "⁄": "/", "\\": "/", "│": "|", **dict.fromkeys("‐‑‒–—−", "-")})
_THOUSANDS_COMMA = r"(?<=\d),(?=\d{3}\b)"
_CSV_HEADINGS = r"[a-z)#][,;][a-z]|^[a-z #()/]{1,20}(?:, [a-z #()/]{1,20}){2,}$"
# A messaging app copies "[29/12/2026, 19:01] Ann: " along with a message.
_SENDER = r"^\[[^\]]{0,30}\d:\d\d[^\]]{0,12}\] [^:\t]{1,40}: "


@dataclass
class Row:
    number: int  # The line of the pasted text, from 1.
    cells: list[str]  # In lower case. A line without the delimiter is a single cell.
    kind: Literal["level", "break", "remark"] = "remark"
    values: dict[str, str] = field(default_factory=dict)  # The text of each thing that it gives, such as "ante".
    typed: str = ""  # The line as it was pasted, if it had to be put in English.

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass
class Sheet:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    big_blind_ante: bool = False

    def of_kind(self, *kinds: str) -> list[Row]:
        return [row for row in self.rows if row.kind in kinds]


def refusal(reason: str, row: Row | None = None) -> Malformed:
    if row is None:
        return Malformed("bad_structure", reason)
    return Malformed(
        "bad_structure",
        _("Row %(row)s: %(reason)s") % {"row": row.number, "reason": reason},
        row=row.number,
        reason=reason,
    )


@contextmanager
def naming(row: Row) -> Iterator[None]:
    """Adds the row's number to any refusal that has none."""
    try:
        yield
    except Malformed as error:
        raise error if "row" in error.context else refusal(error.message, row) from None


def split_rows(text: str) -> list[Row]:
    """Rows with no letter or digit are left out."""
    if len(text) > MAX_CHARACTERS:
        raise Malformed(
            "too_large",
            _("A structure has at most %(most)s characters.") % {"most": format_chips(MAX_CHARACTERS)},
            maximum=MAX_CHARACTERS,
        )
    # The thin spaces that group thousands must go before normalising turns them into ordinary ones.
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3})", "", text)
    text = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_MARKS)
    typed = [re.sub(_SENDER, "", _visible(line)) for line in text.splitlines()]
    lines = [in_english(line) for line in typed]
    reworded = {number: line for number, line in enumerate(typed, 1) if line != lines[number - 1]}
    delimiter = _delimiter(lines)
    if delimiter == "," and not any(re.search(r",\S", re.sub(_THOUSANDS_COMMA, "", line)) for line in lines):
        # Where a space follows every comma between columns, the other commas group thousands.
        lines = [re.sub(_THOUSANDS_COMMA, "", line) for line in lines] if re.search(r"\d, ", text) else lines
    rows: list[Row] = []
    for number, cells in _records(lines, delimiter):
        row, line = Row(number, [" ".join(cell.split()).strip("*_` ") for cell in cells]), lines[number - 1]
        row.typed = " ".join(reworded.get(number, "").split())
        if max(map(len, row.cells), default=0) > MAX_CELL:
            raise refusal(_("A cell has at most %(most)s characters.") % {"most": MAX_CELL}, row)
        if any(row.cells[MAX_COLUMNS:]) or (len(rows) == MAX_ROWS and row.text):
            limits = {"rows": format_chips(MAX_ROWS), "columns": MAX_COLUMNS}
            raise refusal(_("A sheet has at most %(rows)s rows and %(columns)s columns.") % limits, row)
        del row.cells[MAX_COLUMNS:]
        if delimiter == "," and len(cells) > 2 and re.search(r"\d,0\d\d(?![^,])", re.sub('"[^"]*"', "", line.strip())):
            raise refusal(
                _("Commas part both the columns and the thousands. Write 1000, or use tabs or semicolons."), row
            )
        if any(character.isalnum() for character in row.text):
            rows.append(row)
    return rows


def _visible(line: str) -> str:
    """Drops control characters, and the marks that make a digit into an emoji."""
    return "".join(c for c in line if c == "\t" or (c.isprintable() and not unicodedata.category(c).startswith("M")))


def _delimiter(lines: list[str]) -> str | None:
    """The mark between the headings, or else in most lines of figures. The comma in `1,000/2,000` is not one."""
    headings = [line for line in lines if re.search(r"blind|\bbb\b|big", line) and re.search(_CSV_HEADINGS, line)]
    figures = [line.strip() for line in lines if re.search(r"\d\D+\d", line)]
    # Lines of prose, such as a title, have a vote only if there are no others.
    voters = headings or [line for line in figures if not re.search(r"[a-z]{2} [a-z]{2}", line)] or figures or lines
    for delimiter, sign in (("\t", "\t"), (";", ";"), ("|", r"\|"), (",", r"(?<!\d),|,(?!\d{3}\b)|^[\d,]+$")):
        if 2 * sum(bool(re.search(sign, line)) for line in voters) >= len(voters):
            return delimiter
    return None


def _records(lines: list[str], delimiter: str | None) -> list[tuple[int, list[str]]]:
    """Each record's first line and cells. A quoted cell may span lines, as a wrapped heading does."""
    if delimiter is None:
        return [(number, [line]) for number, line in enumerate(lines, 1)]
    with suppress(csv.Error):
        reader = csv.reader([line + "\n" for line in lines], delimiter=delimiter, skipinitialspace=True, strict=True)
        records, first_line = [], 1
        for cells in reader:
            records.append((first_line, cells))
            first_line = reader.line_num + 1
        # A stray quotation mark would swallow the levels below it.
        swallowed = rf"\n.*\d[{delimiter}]+\d"
        if not any(re.search(swallowed, cell) for _, cells in records for cell in cells):
            return records
    readers = (csv.reader([line], delimiter=delimiter, skipinitialspace=True) for line in lines)
    return [(number, next(each, [])) for number, each in enumerate(readers, 1)]
