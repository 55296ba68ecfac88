"""Prints a Markdown table of how fast the engine and other libraries do the same work."""

import os
import platform
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from benchmarks.engine import footprint
from benchmarks.engine.equity import EXACT, SAMPLED
from benchmarks.engine.play import players
from benchmarks.engine.race import Contender, race
from benchmarks.engine.ranking import RANKING
from benchmarks.engine.replay import replayers


class Race(NamedTuple):
    title: str
    contenders: list[Contender]
    show: Callable[[float], str]
    yardstick: str  # The module of the library that the others are compared with.


def per_action(rate: float) -> str:
    return f"{1e6 / rate:,.1f} µs an action"


def per_hand(rate: float) -> str:
    return f"{rate:,.0f} hands/s"


RACES = {
    "play": Race("Six-max no-limit, random play", players(6), per_action, "pokerkit"),
    "heads-up": Race("Heads-up no-limit, random play", players(2), per_action, "pokerkit"),
    "ranking": Race("Seven-card ranking", RANKING, per_hand, "eval7"),
    "exact": Race("Exact heads-up preflop equity", EXACT, lambda rate: f"{1e3 / rate:,.1f} ms", "poker_equity"),
    "omaha": Race("Omaha Monte Carlo", SAMPLED, lambda rate: f"{rate:,.0f} trials/s", "poker_equity"),
}


def race_rows(entry: Race, rounds: int) -> Iterator[tuple[str, ...]]:
    rates = race(entry.contenders, rounds)
    unit = next(rates.get(each.name) for each in entry.contenders if each.module == entry.yardstick)
    for place, contender in enumerate(entry.contenders):
        title, rate = "" if place else entry.title, rates.get(contender.name)
        if rate is None:
            yield title, contender.name, "not installed", ""
        else:
            release = "" if contender.module == "engine" else f" ({version(contender.module)})"
            yield title, contender.name + release, entry.show(rate), f"{rate / unit:.3g}×" if unit else ""


def footprint_rows() -> Iterator[tuple[str, ...]]:
    yield "`import engine`", "engine", f"{footprint.import_seconds() * 1e3:.0f} ms", ""
    yield "`from engine import Table`", "engine", f"{footprint.table_import_seconds() * 1e3:.0f} ms", ""
    yield "First ranking in a process", "engine", f"{footprint.first_ranking_seconds() * 1e3:.1f} ms", ""
    yield "First exact equity, with NumPy's import", "engine", f"{footprint.first_equity_seconds() * 1e3:.0f} ms", ""
    yield "Every game's tables, full", "engine", f"{footprint.table_bytes() / 1e6:.0f} MB", ""


def main() -> None:
    parts = [*RACES, "replay", "footprint"]
    parser = ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a .phhs file to time the replay with")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part; may be repeated")
    parser.add_argument("--rounds", type=int, default=9, help="turns for each contender (default: 9)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    races = dict(RACES)
    if options.file:
        races["replay"] = Race(f"Replaying `{options.file.name}`", replayers(options.file), per_hand, "pokerkit")
        if not options.file.is_file():
            parser.error(f"{options.file} is not a file")
    elif "replay" in (options.only or ()):
        parser.error("name a .phhs file to replay")
    print(
        f"Python {platform.python_version()}, NumPy {version('numpy')}, {platform.machine()}, {os.cpu_count()} cores\n"
    )
    print("| Work | Library | Result | Relative speed |\n|---|---|--:|--:|")
    for part in options.only or [*races, "footprint"]:
        for row in race_rows(races[part], options.rounds) if part in races else footprint_rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
