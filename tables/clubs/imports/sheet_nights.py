"""What long and wide sheets are both read into."""

import re
from typing import NamedTuple

from tables.clubs.imports.dates import WrittenDate
from tables.clubs.imports.sheets import Row


class SheetResult(NamedTuple):
    name: str
    net: int
    bought_in: int | None = None
    place: int | None = None
    knockouts: int = 0


class SheetNight(NamedTuple):
    date: WrittenDate
    results: list[SheetResult]
    name: str = ""
    is_tournament: bool = False


def name_in(row: Row, column: int | None) -> str:
    """A careful program puts an apostrophe before text that a spreadsheet would run as a formula, as this site does."""
    return re.sub(r"^'(?=[=+\-@])", "", row.text(column))


def adds_up(results: list[SheetResult]) -> bool:
    return not sum(result.net for result in results)
