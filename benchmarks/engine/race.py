"""Times contenders at the same work.

They take short turns, so that a busy machine slows them all alike, and are charged for processor time, not time on the
clock. A library that uses threads is charged for all of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from statistics import median
from time import process_time
from typing import Any

Work = Callable[[], int]
"""Does a little of the work, and says how many units that was."""

TURN_SECONDS = 0.15


@dataclass(frozen=True)
class Contender:
    name: str
    module: str
    prepare: Callable[[Any], Work]
    """Takes the imported module. A library that is not installed is skipped."""


def race(contenders: list[Contender], rounds: int) -> dict[str, float]:
    """The median units a second of each contender that is installed."""
    works = {
        contender.name: contender.prepare(import_module(contender.module))
        for contender in contenders
        if find_spec(contender.module)
    }
    for work in works.values():
        _turn(work)
    turns = [{name: _turn(work) for name, work in works.items()} for _ in range(rounds)]
    return {name: median(turn[name] for turn in turns) for name in works}


def _turn(work: Work) -> float:
    units, start = 0, process_time()
    while (spent := process_time() - start) < TURN_SECONDS:
        units += work()
    return units / spent
