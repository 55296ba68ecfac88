"""CSV and XLSX files as rows of cells."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from engine.errors import Malformed
from engine.files import decode
from tables.clubs import limits
from tables.clubs.problems import storable_gettext as _

# A workbook's numbers and dates keep their type, because they are never ambiguous.
Cell = str | Decimal | datetime

SEPARATORS = "\t;,|"
HEADING_ROWS = 30  # The headings are looked for in this many rows that are not blank.


class Row(NamedTuple):
    number: int
    cells: list[Cell]

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def text(self, column: int | None) -> str:
        cell = self.cell(column)
        return f"{cell.normalize():f}" if isinstance(cell, Decimal) else str(cell)


class Sheet(NamedTuple):
    title: str
    rows: list[Row]  # None is blank.
    separator: str = ""


def heading(cell: Cell) -> str:
    """Returns a heading without its case, accents, spaces and unit: "Buy-In ($)" is "buyin"."""
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", str(cell)[:100]).replace("+/-", "net")
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", bare).casefold())


def columns_of(row: Row) -> dict[str, int]:
    """Of two columns with one heading, the first counts."""
    return {heading(cell): column for column, cell in reversed(list(enumerate(row.cells)))}


def csv_sheet(data: bytes, is_understood: Callable[[Sheet], object]) -> Sheet | None:
    """The separator is the first under which the top of the file is understood."""
    try:
        text = decode(data)
    except UnicodeDecodeError:
        raise not_text() from None
    if "\0" in text:
        raise not_text()
    try:
        for separator in SEPARATORS:
            rows = _rows(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
            top = list(islice(rows, HEADING_ROWS))
            if is_understood(Sheet("", top, separator)):
                return Sheet("", [*top, *rows], separator)
    except csv.Error:
        raise Malformed("bad_file", _("A cell is too long, or a quotation mark is never closed.")) from None
    return None


def workbook_sheets(data: bytes) -> list[Sheet]:
    """A formula gives the value that was saved with it."""
    import openpyxl  # Only the worker needs it.

    sheets, left = [], limits.MAX_IMPORT_ROWS
    try:
        with warnings.catch_warnings(action="ignore"):  # It warns of each feature that it does not read.
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Programs often state a wrong size.
                sheets.append(Sheet(sheet.title, list(_rows(sheet.iter_rows(values_only=True), left))))
                left -= len(sheets[-1].rows)
    except Malformed:
        raise
    except Exception:  # The library names no exception of its own for a damaged workbook.
        raise Malformed("bad_file", _("The workbook is damaged. Open it, and save it again.")) from None
    return sheets


def not_text() -> Malformed:
    return Malformed("bad_file", _("This is not a CSV or XLSX file. Save it as CSV UTF-8 or as XLSX."))


def _rows(values: Iterable[Sequence[object]], most: int = limits.MAX_IMPORT_ROWS) -> Iterator[Row]:
    count = size = 0
    for number, row in enumerate(values, 1):
        cells = [value.strip() if isinstance(value, str) else _cell(value) for value in row]
        while cells and cells[-1] == "":
            cells.pop()
        count, size = count + bool(cells), size + len(row) + 1
        if count > most or size > limits.MAX_IMPORT_CELLS:
            message = _("A file has at most %(rows)d rows and %(cells)d cells.")
            raise Malformed("too_large", message % {"rows": limits.MAX_IMPORT_ROWS, "cells": limits.MAX_IMPORT_CELLS})
        if cells:
            yield Row(number, cells)


def _cell(value: object) -> Cell:
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Decimal(str(value))
    return "" if value is None else str(value)
