"""A long sheet, which has a row for each player and night."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.errors import Malformed
from tables.clubs.imports.amounts import Amounts, is_absent
from tables.clubs.imports.dates import WrittenDate, written_date
from tables.clubs.imports.headings import COLUMNS, is_not_result, is_sum
from tables.clubs.imports.sheet_nights import SheetNight, SheetResult, adds_up, name_in
from tables.clubs.imports.sheets import HEADING_ROWS, Row, Sheet, columns_of, heading
from tables.clubs.problems import storable_gettext as _

_AMOUNTS = ("net", "buy_in", "cash_out", "rebuys")
MAX_COUNT = 10_000


class _Entry(NamedTuple):
    row: Row
    name: str
    net: int | None
    buy_in: int | None
    cash_out: int | None
    rebuys: int | None


def find_headings(sheet: Sheet) -> int | None:
    """Returns the place of the headings among the rows. A sheet of one night may have its date in a title."""
    for place, row in enumerate(sheet.rows[:HEADING_ROWS]):
        columns = _columns(row)
        has_amounts = "net" in columns or {"buy_in", "cash_out"} <= columns.keys()
        if "player" in columns and has_amounts and not any(map(written_date, row.cells)):
            return place if "date" in columns or _date_in_titles(sheet, place) else None
    return None


def nights_in(sheet: Sheet, top: int, problems: list[str]) -> list[SheetNight]:
    columns = _columns(sheet.rows[top])
    rows = [row for row in sheet.rows[top + 1 :] if row.cells != sheet.rows[top].cells]
    counted = (row for row in rows if not is_sum(heading(row.cell(columns["player"]))))
    amounts = Amounts((row.cell(columns.get(name)) for row in counted for name in _AMOUNTS), sheet.separator)
    if "won" in columns and "net" not in columns and any(_is_loss(row, columns["won"], amounts) for row in rows):
        columns["net"] = columns["won"]  # Nobody cashes out less than nothing.
        columns = {name: at for name, at in columns.items() if (name, at) != ("cash_out", columns["won"])}
    dated: list[tuple[WrittenDate, _Entry]] = []
    date = None if "date" in columns else _date_in_titles(sheet, top)
    for row in rows:
        name, cell = name_in(row, columns["player"]), row.cell(columns.get("date"))
        date = written_date(cell) or date  # A date that spans merged cells is written in the first only.
        is_summary = is_not_result(heading(cell)) or (cell == "" and is_sum(heading(name)))
        if not name or is_summary or all(is_absent(row.cell(columns.get(a))) for a in _AMOUNTS):
            continue
        if date is None or not (written_date(cell) or cell == ""):
            message = _("In row %(row)d, “%(cell)s” is not a date.") % {"row": row.number, "cell": str(cell)[:30]}
            raise Malformed("bad_date", message)
        cents = (amounts.cents(row.cell(columns.get(each)), row.number) for each in _AMOUNTS)
        dated.append((date._replace(time=WrittenDate._field_defaults["time"]), _Entry(row, name, *cents)))
    days = _days(dated, problems)
    return [night for date, entries in days for night in _nights_on(date, entries, columns, problems)]


def _is_loss(row: Row, column: int, amounts: Amounts) -> bool:
    with suppress(Malformed):  # The row is refused later, if it is a result.
        return (amounts.cents(row.cell(column), row.number) or 0) < 0
    return False


def _days(dated: list[tuple[WrittenDate, _Entry]], problems: list[str]) -> list[tuple[WrittenDate, list[_Entry]]]:
    """Gathers the rows of each date. Without years, only the order of the rows tells one year from the next."""
    runs = [(date, [entry for _date, entry in run]) for date, run in groupby(dated, key=lambda each: each[0])]
    by_date: dict[WrittenDate, list[_Entry]] = defaultdict(list)
    for date, entries in runs:
        by_date[date] += entries
    if len(runs) == len(by_date) or any(date.year for date in by_date):
        return list(by_date.items())
    if all(len(run) > 1 for _date, run in runs) and _has_a_name_twice(by_date.values()):
        return runs  # A date has come round again.
    problems.append(_("The dates have no year and are not in order, so they were taken to lie within twelve months."))
    days = sorted(by_date, key=lambda date: date[1:3])
    start = next((at for at, (one, other) in enumerate(pairwise(days), 1) if other.month - one.month > 6), 0)
    return [(date, by_date[date]) for date in days[start:] + days[:start]]


def _has_a_name_twice(days: Iterable[list[_Entry]]) -> bool:
    return any(len({entry.name for entry in entries}) < len(entries) for entries in days)


def _columns(row: Row) -> dict[str, int]:
    headings, columns = columns_of(row), dict[str, int]()
    for name, words in COLUMNS.items():
        free = (headings[word] for word in words if word in headings and headings[word] not in columns.values())
        if (column := next(free, None)) is not None:
            columns[name] = column
    if "won" in columns:
        columns.setdefault("cash_out" if "buy_in" in columns else "net", columns["won"])
    if "date" not in columns and "night" in columns:
        columns["date"] = columns.pop("night")
    return columns


def _date_in_titles(sheet: Sheet, top: int) -> WrittenDate | None:
    titles = [sheet.title, *(cell for row in sheet.rows[:top] for cell in row.cells)]
    return next(filter(None, map(written_date, titles)), None)


def _nights_on(
    date: WrittenDate, entries: list[_Entry], columns: dict[str, int], problems: list[str]
) -> list[SheetNight]:
    """One date has several nights if a column names them, and each adds up by itself."""
    players = [entry for entry in entries if not is_sum(heading(entry.name))]
    # Names are arbitrary, so "Total" is a player if the night needs them to add up.
    if len(players) < len(entries) and (_balances(players, columns) or not _balances(entries, columns)):
        entries = players
    games = defaultdict(list)
    for entry in entries:
        games[entry.row.text(columns.get("night")), entry.row.text(columns.get("title"))].append(entry)
    are_separate = all(len(game) > 1 and _balances(game, columns) for game in games.values())
    nights = []
    for game in games.values() if are_separate else [entries]:
        results = _results(game, columns, problems)
        is_tournament = any(result.place for result in results) or "tournament" in map(heading, game[0].row.cells)
        nights.append(SheetNight(date, results, name_in(game[0].row, columns.get("title")), is_tournament))
    return nights


def _balances(entries: list[_Entry], columns: dict[str, int]) -> bool:
    return any(map(adds_up, _readings(entries, columns)))


def _readings(entries: list[_Entry], columns: dict[str, int]) -> list[list[SheetResult]]:
    """A column of rebuys may hold amounts or counts, or be part of the buy-in."""
    extras = (_rebuy_amount, _rebuy_count, lambda entry: 0) if "rebuys" in columns else (_rebuy_amount,)
    return [[_result(entry, abs(entry.buy_in or 0) + extra(entry), columns) for entry in entries] for extra in extras]


def _results(entries: list[_Entry], columns: dict[str, int], problems: list[str]) -> list[SheetResult]:
    """The reading that adds up is right."""
    readings = _readings(entries, columns)
    results = next(filter(adds_up, readings), readings[0])
    if not adds_up(results) and any(entry.rebuys and entry.net is None for entry in entries):
        message = _("The night in row %(row)d does not add up, whether its rebuys are amounts or counts. Add a net.")
        raise Malformed("bad_amount", message % {"row": entries[0].row.number})
    for entry, result in zip(entries, results, strict=True):
        if result.bought_in is None and entry.buy_in is not None and "rebuys" not in columns:
            message = _("In row %(row)d, the net is not the cash-out less the buy-in. The net was used.")
            problems.append(message % {"row": entry.row.number})
    return results


def _rebuy_amount(entry: _Entry) -> int:
    return abs(entry.rebuys or 0)


def _rebuy_count(entry: _Entry) -> int:
    return abs((entry.rebuys or 0) // 100 * (entry.buy_in or 0))


def _result(entry: _Entry, bought_in: int, columns: dict[str, int]) -> SheetResult:
    """A blank cash-out means that all was lost."""
    net = (entry.cash_out or 0) - bought_in if entry.net is None else entry.net
    is_known = entry.buy_in is not None and (entry.cash_out is None or entry.cash_out - bought_in == net)
    place, knockouts = (_count(entry.row.text(columns.get(name))) for name in ("place", "knockouts"))
    return SheetResult(entry.name, net, bought_in if is_known else None, place or None, knockouts)


def _count(text: str) -> int:
    digits = text.lower().rstrip("stndrh.")
    return (
        int(digits) if digits.isascii() and digits.isdecimal() and len(digits) < 6 and int(digits) <= MAX_COUNT else 0
    )
