"""Working out what the bare figures are in rows that have no headings.

Every usual order of columns is tried. One is accepted only if no other gives a structure that someone might play.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.errors import Malformed
from engine.language import gettext as _
from engine.tournament.levels import MAX_LEVELS, Level
from engine.tournament.pasting.cells import LONGEST_USUAL_MINUTES, NOTHING, read_blinds, read_chips, read_length
from engine.tournament.pasting.rows import Row, naming, refusal

# A figure's place in its row: whether it follows blinds written as `25/50`, its cell, and its place in that cell.
Place = tuple[bool, int, int]
Figures = dict[Place, str]
Order = dict[Place, str]  # The name of the value at each place.

_WIDEST_BLINDS = 4  # The big blind, in small blinds.


def name_figures(levels: list[tuple[Row, Figures]], breaks: list[tuple[Row, Figures]]) -> None:
    """Adds each level's figures to its values. Either all of these levels have "blinds" already, or none has."""
    readings: list[tuple[Order, list[Level]]] = []
    errors: list[Malformed] = []
    orders = list(_orders(levels))
    for order in orders:
        try:
            if read := _read(levels, order):
                readings.append((order, read))
        except Malformed as error:
            errors.append(error)
    if len(readings) > 1:
        longest = 60 * LONGEST_USUAL_MINUTES
        readings = [(order, read) for order, read in readings if all(level.seconds <= longest for level in read)]
    if len(readings) == 2 and all({"ante", "length"} <= set(order.values()) for order, _ in readings):
        # The ante usually comes before the length. That order stands unless the other has steadier lengths.
        usual, other = (len({level.seconds for level in read}) for _, read in readings)
        readings = readings[:1] if usual <= other else readings
    if errors and not readings:
        # If an order fits the first rows, or is the only one, then the fault is in the row where it stops fitting.
        furthest = max(errors, key=_row_of)
        if len(orders) == 1 or _row_of(furthest) > levels[0][0].number:
            raise furthest
    if len(readings) != 1:
        raise _unclear(levels[0][0])
    ((order, _levels),) = readings
    for row, figures in levels:
        row.values |= _named(figures, order)
    for row, figures in breaks:
        # Only cells line up with the levels' columns. Spaces do not show which cells are empty.
        for (_past_blinds, *cell), figure in figures.items() if len(row.cells) > 1 else ():
            if any(name == "length" and list(place[1:]) == cell for place, name in order.items()):
                row.values["length"] = figure


def _unclear(row: Row) -> Malformed:
    message = _("It is not clear which column is which. Add a first row that names them, such as %(headings)s.")
    return refusal(message % {"headings": "Small, Big, Ante, Minutes"}, row)


def _row_of(error: Malformed) -> int:
    return int(str(error.context["row"]))


def _named(figures: Figures, order: Order) -> dict[str, str]:
    return {order[place]: figure for place, figure in figures.items() if order.get(place) and figure not in NOTHING}


def _orders(levels: list[tuple[Row, Figures]]) -> Iterator[Order]:
    places = sorted({place for _, figures in levels for place in figures})
    columns = {place: [figures.get(place, "") for _, figures in levels] for place in places}
    has_blinds = "blinds" in levels[0][0].values
    if has_blinds:
        places = [place for place in places if not set(columns[place]) <= set(NOTHING)]
    first = columns[places[0]] if places else []
    labels = [re.sub(r"\D", "", row.values.get("level", "")) for row, _ in levels]
    may_be_numbers = bool(places) and not places[0][0] and not all(labels)
    # Some rows may say `3:` or `Level 3`, and others only `3`.
    numbers = [label + figure for label, figure in zip(labels, first, strict=False)]
    is_numbered = may_be_numbers and _counts_up(numbers)
    if has_blinds:
        starts = [["level"]] if is_numbered else [] if may_be_numbers else [[]]
    elif len(first) > 1 and len(set(first)) == 1 and _could_be_blinds([columns[place] for place in places[1:3]]):
        return  # A first column that never changes may be the length or the ante.
    else:
        starts = [["small", "big"], ["level", "small", "big"]][: 1 + is_numbered]
    for start in starts:
        for rest in ([], ["ante"], ["length"], ["ante", "length"], ["length", "ante"]):
            if len(start) + len(rest) == len(places):
                yield dict(zip(places, [*start, *rest], strict=True))


def _could_be_blinds(pair: list[list[str]]) -> bool:
    try:
        return len(pair) == 2 and all(read_chips(small) < read_chips(big) for small, big in zip(*pair, strict=True))
    except Malformed:
        return False


def _counts_up(column: list[str]) -> bool:
    """Whether these are level numbers. A break may take a number too."""
    if not all(cell.isdecimal() and len(cell) < 4 and int(cell) <= 2 * MAX_LEVELS for cell in column):
        return False
    steps = [int(later) - int(earlier) for earlier, later in pairwise(column)]
    return set(steps) <= {1, 2} and (not steps or 1 in steps or int(column[0]) == 1)


def _read(levels: list[tuple[Row, Figures]], order: Order) -> list[Level] | None:
    """The levels under this order of columns, or None if nobody would play them."""
    # With all four columns in the usual order, odd blinds and antes are believed, unless the first column counts up.
    first = [next(iter(figures.values()), "") for _, figures in levels]
    is_usual = list(order.values()) == ["small", "big", "ante", "length"] and not _counts_up(first)
    read = []
    for row, figures in levels:
        named = _named(figures, order)
        if named.keys() & row.values.keys():
            return None
        values = row.values | named
        with naming(row):
            seconds = read_length(values.get("length", "")) if "length" in order.values() else 60
            level = Level(*read_blinds(values), seconds)
        if "ante" in named and level.ante > level.big_blind:
            return None
        if "small" in named and not is_usual and 0 < level.small_blind * _WIDEST_BLINDS < level.big_blind:
            return None
        read.append(level)
    # With the length before the ante, a short row may as well lack an ante that comes before the length.
    is_ragged = len({len(figures) for _, figures in levels}) > 1
    if is_ragged and list(order.values())[-2:] == ["length", "ante"] and len({level.seconds for level in read}) > 1:
        return None
    # An ante does not stay the same while the blinds grow eightfold.
    fixed_ante = "ante" in order.values() and read[0].ante and len({level.ante for level in read}) == 1
    return None if fixed_ante and not is_usual and read[-1].big_blind >= 8 * read[0].big_blind else read
