"""Lays out the results graph. Positions are percentages, so that its text keeps the same size on every screen."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import pgettext

from engine.amounts import format_number
from tables.histories.queries.statistics import Point

MOST_TICKS = 5


class Tick(NamedTuple):
    at: str
    label: str


class Graph(NamedTuple):
    actual: str
    adjusted: str
    showdown: str
    non_showdown: str
    levels: list[Tick]
    hands: list[Tick]


def graph(points: list[Point]) -> Graph:
    values = [value for point in points for value in (*point[1:], point.actual - point.showdown)]
    step = _round_step(max(values) - min(values))
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)
    count = points[-1].hands

    def across(hands: int) -> str:
        return f"{100 * hands / count:.2f}"

    def down(blinds: float) -> str:
        return f"{100 * (high - blinds) / (high - low):.2f}"

    def line(heights: Iterable[float]) -> str:
        return " ".join(f"{across(point.hands)},{down(y)}" for point, y in zip(points, heights, strict=True))

    return Graph(
        actual=line(point.actual for point in points),
        adjusted=line(point.adjusted for point in points),
        showdown=line(point.showdown for point in points),
        non_showdown=line(point.actual - point.showdown for point in points),
        levels=[Tick(down(level), _short(level)) for level in range(low, high + 1, step)],
        hands=[Tick(across(hands), _short(hands)) for hands in range(0, count + 1, _round_step(count))],
    )


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in `MOST_TICKS` steps."""
    power = 10 ** math.floor(math.log10(max(span / MOST_TICKS, 1)))
    return next(int(power * factor) for factor in (1, 2, 5, 10) if power * factor * MOST_TICKS >= span)


def _short(number: int) -> str:
    units = (
        (10**12, pgettext("trillions, on a graph", "%(number)sT")),
        (10**9, pgettext("billions, on a graph", "%(number)sB")),
        (10**6, pgettext("millions, on a graph", "%(number)sM")),
        (10**3, pgettext("thousands, on a graph", "%(number)sk")),
    )
    size, words = next((unit for unit in units if abs(number) >= unit[0]), (1, "%(number)s"))
    return (words % {"number": format_number(Decimal(number) / size)}).replace("-", "\N{MINUS SIGN}")
