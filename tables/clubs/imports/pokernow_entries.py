"""The rows of a PokerNow log, put in the order in which things happened."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from engine.errors import Malformed
from tables.clubs.imports.dates import settle, written_date
from tables.clubs.imports.findings import Answers, Question
from tables.clubs.imports.sheets import Row
from tables.clubs.problems import storable_gettext as _

HAND_START = "-- starting hand #"
MAX_ENTRY = 5_000  # Characters. The longest that matters lists ten stacks.

_DIGIT = re.compile("[0-9]")
_EPOCH = datetime.fromtimestamp(0, UTC)
# PokerNow's `order` is the time in milliseconds, followed by two digits that count the rows of that millisecond.
_TIMED_ORDERS = range(10**14, 4 * 10**14)


class Entry(NamedTuple):
    text: str
    row: Row


class Entries:
    def __init__(self, rows: list[Row], columns: dict[str, int], answers: Answers, questions: set[Question]) -> None:
        self._at, self._order = columns.get("at"), columns.get("order")
        self._answers, self._questions = answers, questions
        entries = [Entry(row.text(columns["entry"])[:MAX_ENTRY], row) for row in rows]
        # A note or a repeated heading among the rows has no time.
        self.in_order = self._sorted([each for each in entries if each.text and self._is_timed(each)])

    def times(self, entries: list[Entry]) -> list[datetime]:
        """A spreadsheet may have rewritten `at`, and dropped its seconds. `order` then has the exact time."""
        with suppress(ValueError):
            if all((text := each.row.text(self._at)).endswith("Z") and "." in text for each in entries):
                return [datetime.fromisoformat(each.row.text(self._at)) for each in entries]
        orders = [self._order_of(each) or 0 for each in entries]
        if all(order in _TIMED_ORDERS for order in orders):
            return [_EPOCH + timedelta(milliseconds=order // 100) for order in orders]
        written = [written_date(each.row.cell(self._at)) for each in entries]
        if None in written:
            # Translators: “at” is a heading in PokerNow's file. Leave it as it is.
            message = _("Row %(row)d has no date and time in the column “at”.")
            raise Malformed("bad_date", message % {"row": entries[written.index(None)].row.number})
        return settle([each for each in written if each], self._answers, self._questions)

    def _is_timed(self, entry: Entry) -> bool:
        return bool(_DIGIT.search(entry.row.text(self._order)) or _DIGIT.search(entry.row.text(self._at)))

    def _order_of(self, entry: Entry) -> int | None:
        """Returns None if a spreadsheet has rounded it, as to 1.6495E+14."""
        cell = entry.row.cell(self._order)
        if isinstance(cell, Decimal):
            return int(cell) if cell.is_finite() else None
        digits = str(cell)
        if not digits.isdecimal():  # It may have been given a number's format.
            digits = re.sub(r"[.,]00?$|[,.'’\s]", "", digits)
        return int(digits) if digits.isdecimal() and len(digits) < 20 else None

    def _sorted(self, entries: list[Entry]) -> list[Entry]:
        orders = [self._order_of(each) for each in entries]
        # Rows that were pasted twice count once.
        by_order = {(order or 0, each.text): each for order, each in zip(orders, entries, strict=True)}
        if None not in orders and len(set(orders)) > 0.9 * len(by_order):
            return [each for _key, each in sorted(by_order.items(), key=lambda item: item[0][0])]
        return self._sorted_by_time(entries)

    def _sorted_by_time(self, entries: list[Entry]) -> list[Entry]:
        """Without `order`, the rows of one moment keep their places. A hand's stacks show which way those run."""
        times = self.times(entries)
        if times not in (sorted(times), sorted(times, reverse=True)):
            # Translators: “order” is a heading in PokerNow's file. Leave it as it is.
            message = _(
                "The column “order” is missing or was rounded, and the rows are not in the order of time. "
                "Use the file as PokerNow gave it."
            )
            raise Malformed("bad_order", message)
        marks = [
            (at, each.text.startswith(HAND_START))
            for at, each in zip(times, entries, strict=True)
            if each.text.startswith((HAND_START, "Player stacks"))  # English: the log's words.
        ]
        starts_first = Counter(one[1] for one, other in pairwise(marks) if one[0] == other[0] and one[1] != other[1])
        way = 1 if starts_first[True] > starts_first[False] else -1
        return [entries[place] for place in sorted(range(len(entries)), key=lambda place: (times[place], way * place))]
