"""A wide sheet, which has a row for each player and a column for each night, or the other way round."""

from collections.abc import Callable
from itertools import zip_longest

from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.amounts import Amounts, is_absent, is_amount
from tables.clubs.imports.dates import WrittenDate, written_date
from tables.clubs.imports.headings import COLUMNS, is_not_result
from tables.clubs.imports.sheet_nights import SheetNight, SheetResult, adds_up, name_in
from tables.clubs.imports.sheets import HEADING_ROWS, Row, Sheet, heading


def find_headings(sheet: Sheet) -> int | None:
    """Returns the place of the headings among the rows. A title or a row of stakes such as 1/2 may look like dates."""
    scores, top = {}, sheet.rows[:HEADING_ROWS]
    for place, row in enumerate(top):
        if _has_nights_in_rows(row):
            return place
        if dates := _dates(row):
            has_names = _name_column(row) is not None
            # A row of a long sheet has a date too, but beside it are amounts, and below it more dates.
            is_data = any(is_amount(cell) for column, cell in enumerate(row.cells) if column not in dates)
            has_amounts = any(is_amount(below.cell(column)) for below in top[place + 1 :] for column in dates)
            if has_names or (has_amounts and not is_data and not is_not_result(heading(row.cell(min(dates) - 1)))):
                scores[place] = (has_names, len(set(dates.values())))
    return max(scores, key=scores.__getitem__, default=None)


def nights_in(sheet: Sheet, top: int, problems: list[str]) -> list[SheetNight]:
    headings, *rows = sheet.rows[top:]
    is_turned = _has_nights_in_rows(headings)
    if is_turned:
        if len(sheet.rows) * max(len(row.cells) for row in sheet.rows) > limits.MAX_IMPORT_CELLS:
            raise Malformed("too_large", _("A sheet has at most %(most)d cells.") % {"most": limits.MAX_IMPORT_CELLS})
        turned = zip_longest(*(row.cells for row in sheet.rows[top:]), fillvalue="")
        headings, *rows = (Row(0, list(cells)) for cells in turned)

    def row_number(row: Row, column: int) -> int:
        return sheet.rows[top + column].number if is_turned else row.number

    dates = _dates(headings)
    names = 0 if is_turned else _name_column(headings)
    if names is None:
        before = range(min(dates))
        names = max(before, key=lambda column: sum(not is_amount(row.cell(column) or "0") for row in rows))
    rows = [row for row in rows if name_in(row, names) and row.cells != headings.cells]
    _check_other_columns(headings, rows, {names, *dates}, dates, problems)

    # A row such as the stakes or the host has no amounts. One such as "Total" or "Max" may be a player's.
    rows = [row for row in rows if any(is_amount(row.cell(column)) for column in dates)]
    sure = [row for row in rows if not is_not_result(heading(name_in(row, names)))]
    doubtful = [row for row in rows if row not in sure and _has_only_amounts(row, dates)]
    amounts = Amounts((row.cell(column) for row in (*sure, *doubtful) for column in dates), sheet.separator)
    nights = _nights(sure, names, dates, amounts, row_number)
    for row in doubtful:
        with_row = _nights([*sure, row], names, dates, amounts, row_number)
        if _gap(with_row) < _gap(nights):
            sure, nights = [*sure, row], with_row
    # A night to come may be filled with zeros.
    return [night for night in nights if any(result.net for result in night.results)]


def _has_nights_in_rows(row: Row) -> bool:
    names = [cell for cell in row.cells[1:] if cell and not written_date(cell)]
    is_long = any(heading(cell) in (*COLUMNS["player"], *COLUMNS["cash_out"]) for cell in names)
    is_dated = heading(row.cell(0)) in (*COLUMNS["date"], *COLUMNS["night"])
    return is_dated and len(names) > 1 and not is_long and not _dates(row)


def _name_column(row: Row) -> int | None:
    return next((column for column, cell in enumerate(row.cells) if heading(cell) in COLUMNS["player"]), None)


def _dates(row: Row) -> dict[int, WrittenDate]:
    cells = ((column, cell) for column, cell in enumerate(row.cells) if column and not is_not_result(heading(cell)))
    return {column: date for column, cell in cells if (date := written_date(cell))}


def _has_only_amounts(row: Row, dates: dict[int, WrittenDate]) -> bool:
    return all(is_amount(row.cell(column)) or is_absent(row.cell(column)) for column in dates)


def _check_other_columns(
    headings: Row, rows: list[Row], used: set[int], dates: dict[int, WrittenDate], problems: list[str]
) -> None:
    """A night whose date is mistyped must not go missing unnoticed."""
    if not dates:
        return
    for column, cell in enumerate(headings.cells):
        is_other = column not in used and column > min(dates) and not is_not_result(heading(cell))
        if is_other and sum(is_amount(row.cell(column)) for row in rows) > 1:
            message = _("The amounts under “%(heading)s” were left out, because that is not a date.")
            problems.append(message % {"heading": str(cell)[:30]})


def _nights(
    rows: list[Row], names: int, dates: dict[int, WrittenDate], amounts: Amounts, row_number: Callable[[Row, int], int]
) -> list[SheetNight]:
    results: dict[int, list[SheetResult]] = {column: [] for column in dates}
    for row in rows:
        name = name_in(row, names)
        for column, cell in enumerate(row.cells):
            if column in dates and (net := amounts.cents(cell, row_number(row, column))) is not None:
                results[column].append(SheetResult(name, net))
    return [SheetNight(date, results[column]) for column, date in dates.items()]


def _gap(nights: list[SheetNight]) -> int:
    return sum(abs(sum(result.net for result in night.results)) for night in nights if not adds_up(night.results))
