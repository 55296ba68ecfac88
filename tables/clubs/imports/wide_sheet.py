"""A wide sheet, which has a row for each player and a column for each night, or the other way round."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.amounts import Amounts, is_amount
from tables.clubs.imports.dates import WrittenDate, written_date, year_in
from tables.clubs.imports.headings import COLUMNS, is_not_result, is_sum
from tables.clubs.imports.sheet_nights import SheetNight, SheetResult, name_in
from tables.clubs.imports.sheets import HEADING_ROWS, Cell, Row, Sheet, heading
from tables.clubs.problems import storable_gettext as _

_STAKES = {(1, 1), (1, 2), (1, 3), (2, 4), (2, 5), (3, 6), (5, 5), (5, 10), (10, 20), (10, 25)}
_EXTREMES = {"max": max, "min": min}

Nets = dict[int, int]  # A row's amounts in cents, by column.
RowNumber = Callable[[Row, int], int]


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
                scores[place] = (has_names, not _are_stakes(dates), len(set(dates.values())))
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None:
        return None
    # Of several tables, the one with the most dates need not be the first.
    corner = min(_dates(top[best]))
    return next(place for place in scores if place == best or _is_like(top[place], top[best], corner))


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

    below = {heading(cell) for row in rows[:1] for cell in row.cells}
    if below.intersection(COLUMNS["buy_in"]) and below.intersection(COLUMNS["cash_out"]):
        message = _("Each date has a buy-in and a cash-out below it. Give each date one column, with the net.")
        raise Malformed("bad_results", message)
    names = 0 if is_turned else _name_column(headings)
    if names is None:
        before = range(min(_dates(headings)))
        names = max(before, key=lambda column: sum(not is_amount(row.cell(column) or "0") for row in rows))
    nights = [
        night
        for table in _tables(headings, rows, names, problems)
        for night in _nights(table, names, sheet.separator, row_number, problems)
    ]
    # Such as a long sheet whose headings are not understood.
    if is_turned and all(len(night.results) < 2 for night in nights):
        # Translators: Leave “Player” in English, because the file is matched against it.
        raise Malformed("bad_results", _("No date has amounts for two players. Head a column of names “Player”."))
    return nights


def _tables(headings: Row, rows: list[Row], names: int, problems: list[str]) -> list[list[Row]]:
    """Each season may have a table of its own, below the last. Returns each table's headings and then its rows."""
    tables = {tuple(headings.cells): [headings]}
    table, earlier = tables[tuple(headings.cells)], set[str]()
    corner = min(_dates(headings), default=0)
    for row in rows:
        if _is_like(row, headings, corner):
            table = tables.setdefault(tuple(row.cells), [row])
            earlier = {name_in(each, names) for each in table[1:]}
        elif name_in(row, names) in earlier:  # Such as running totals.
            message = _("From row %(row)d, a table with the same dates and players was left out.")
            problems.append(message % {"row": row.number})
            table, earlier = [], set()
        elif name_in(row, names):
            table.append(row)
    return list(tables.values())


def _is_like(row: Row, headings: Row, corner: int) -> bool:
    """Whether the row heads another table: it starts with the same words or with a year, and goes on with dates."""
    if row.cells[:corner] != headings.cells[:corner] and not (year_in(row.text(0)) and year_in(headings.text(0))):
        return False
    dates = _dates(row)
    if not dates or any(map(is_amount, row.cells[corner:])):
        return False
    return _name_column(row) is not None or not _are_stakes(dates)


def _are_stakes(dates: dict[int, WrittenDate]) -> bool:
    return all(each.may_be_day_first and not each.year and each[1:3] in _STAKES for each in dates.values())


def _nights(table: list[Row], names: int, separator: str, number: RowNumber, problems: list[str]) -> list[SheetNight]:
    headings, *rows = table
    dates = _dates(headings)
    _check_other_columns(headings, rows, {names, *dates}, dates, problems)
    # A row such as the host's has no amounts.
    named = [(name_in(row, names), row) for row in rows if any(is_amount(cell) for cell in _under(dates, row).values())]
    counted = (row for name, row in named if not is_sum(heading(name)))
    amounts = Amounts((cell for row in counted for cell in _under(dates, row).values()), separator)

    def nets_in(row: Row) -> Nets:
        cents = {column: amounts.cents(cell, number(row, column)) for column, cell in _under(dates, row).items()}
        return {column: net for column, net in cents.items() if net is not None}

    players = [(name, nets_in(row)) for name, row in named if not is_not_result(heading(name))]
    doubtful = []
    for name, row in named:
        if is_not_result(heading(name)):
            with suppress(Malformed):  # Stakes may be text, and an average finer than a cent.
                doubtful.append((name, nets_in(row)))
    results: dict[int, list[SheetResult]] = {column: [] for column in dates}
    for name, nets in players + _players_among(doubtful, [nets for _name, nets in players]):
        for column, net in nets.items():
            results[column].append(SheetResult(name, net))
    # A night to come may be filled with zeros.
    return [SheetNight(dates[column], own) for column, own in results.items() if any(each.net for each in own)]


def _players_among(doubtful: list[tuple[str, Nets]], others: list[Nets]) -> list[tuple[str, Nets]]:
    """Names are arbitrary. "Total" is a player if more nights add up so, and "Max" also if it is not the maximum."""
    totals, columns = Counter[int](), defaultdict(list)
    for nets in others:
        totals.update(nets)
        for column, net in nets.items():
            columns[column].append(net)
    extremes = {word: {column: pick(nets) for column, nets in columns.items()} for word, pick in _EXTREMES.items()}
    players = []
    for name, nets in sorted(doubtful, key=lambda each: heading(each[0]) not in extremes):
        extreme = extremes.get(heading(name))
        is_no_extreme = extreme is not None and any(net != extreme.get(column, 0) for column, net in nets.items())
        mended = sum((totals[column] + net == 0) - (totals[column] == 0) for column, net in nets.items())
        if is_no_extreme or mended > 0:
            players.append((name, nets))
            totals.update(nets)
    return players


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


def _under(dates: dict[int, WrittenDate], row: Row) -> dict[int, Cell]:
    return {column: cell for column, cell in enumerate(row.cells) if column in dates}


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
