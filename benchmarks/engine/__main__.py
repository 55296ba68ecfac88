"""Prints a Markdown table of how fast the engine and other libraries do the same work."""

import os
import platform
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from importlib.metadata import version

from benchmarks.engine import footprint
from benchmarks.engine.equity import EXACT, SAMPLED
from benchmarks.engine.play import PLAY
from benchmarks.engine.race import Contender, race
from benchmarks.engine.ranking import RANKING

RACES: dict[str, tuple[str, list[Contender], Callable[[float], str]]] = {
    "play": ("Six-max no-limit, random play", PLAY, lambda rate: f"{1e6 / rate:,.1f} µs an action"),
    "ranking": ("Seven-card ranking", RANKING, lambda rate: f"{rate:,.0f} hands/s"),
    "exact": ("Exact heads-up preflop equity", EXACT, lambda rate: f"{1e3 / rate:,.1f} ms"),
    "omaha": ("Omaha Monte Carlo", SAMPLED, lambda rate: f"{rate:,.0f} trials/s"),
}


def race_rows(key: str, rounds: int) -> Iterator[tuple[str, ...]]:
    title, contenders, show = RACES[key]
    rates = race(contenders, rounds)
    for contender in contenders:
        rate = rates.get(contender.name)
        if rate is None:
            yield "", contender.name, "not installed", ""
        elif contender.module == "engine":
            yield title, contender.name, show(rate), ""
        else:
            name = f"{contender.name} ({version(contender.module)})"
            yield "", name, show(rate), f"{rates['engine'] / rate:,.2f}×"


def footprint_rows() -> Iterator[tuple[str, ...]]:
    yield "`import engine`", "engine", f"{footprint.import_seconds() * 1e3:.0f} ms", ""
    yield "First ranking in a process", "engine", f"{footprint.first_ranking_seconds() * 1e3:.1f} ms", ""
    yield "First exact equity, with NumPy's import", "engine", f"{footprint.first_equity_seconds() * 1e3:.0f} ms", ""
    yield "Every game's tables, full", "engine", f"{footprint.table_bytes() / 1e6:.0f} MB", ""


def main() -> None:
    parts = [*RACES, "footprint"]
    parser = ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part; may be repeated")
    parser.add_argument("--rounds", type=int, default=9, help="turns for each contender (default: 9)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    print(
        f"Python {platform.python_version()}, NumPy {version('numpy')}, {platform.machine()}, {os.cpu_count()} cores\n"
    )
    print("| Work | Library | Result | The engine's speed against it |\n|---|---|--:|--:|")
    for part in options.only or parts:
        for row in race_rows(part, options.rounds) if part in RACES else footprint_rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
