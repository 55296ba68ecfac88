"""python -m benchmarks.imports [--files N] [FILE...]. It times `manage.py import_games`, and measures its memory.

Without files, it writes PokerNow logs of random play.
"""

import argparse
import json
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.options import within
from benchmarks.throwaway import throwaway_site
from tests.clubs.imports import logs

HANDS_A_FILE = 250
TARGET = 500  # Hands a second.
MOST_GROWTH = 1.1


class Run(NamedTuple):
    hands: int
    replayed: int
    seconds: float
    megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--files", type=within(int, 10, 1_000), default=60, help="how many logs to write")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, throwaway_site() as site:
        paths = asked.paths or [write_log(Path(folder), number) for number in range(asked.files)]
        site.python("from tables.models import Player; Player.objects.create_user('Ann')")
        print("| Files | Hands | Replayed | Seconds | Hands a second | Most memory |\n|--:|--:|--:|--:|--:|--:|")
        runs: list[Run] = []
        for some in (paths[: max(len(paths) // 5, 1)], paths):
            runs.append(run := import_into_new_club(site, some, f"Club {len(runs)}"))
            figures = f"{run.hands:,} | {run.replayed:,} | {run.seconds:.1f} | {run.hands / run.seconds:,.0f}"
            print(f"| {len(some)} | {figures} | {run.megabytes:.0f} MB |", flush=True)
    few, many = runs
    sys.exit(many.hands / many.seconds < TARGET or many.megabytes > MOST_GROWTH * few.megabytes)


def write_log(folder: Path, number: int) -> Path:
    untyped: Any = logs
    entries, _nets = untyped.played_log(HANDS_A_FILE, seed=number)
    path = folder / f"log-{number}.csv"
    path.write_bytes(untyped.as_csv(untyped.rows_of(entries, logs.START + timedelta(weeks=number))))
    return path


def import_into_new_club(site: Any, paths: list[Path], club: str) -> Run:
    """The time is the whole command's, from its start to its exit."""
    with tempfile.TemporaryFile("w+") as printed:
        started, most = time.perf_counter(), 0
        arguments = ("import_games", "--json", "--club", club, "--owner", "Ann", *(path.resolve() for path in paths))
        with site.spawn(*arguments, stdout=printed, stderr=None) as command:
            process = psutil.Process(command.pid)
            while command.poll() is None:
                most = max(most, process.memory_info().rss)
                time.sleep(0.02)
        seconds = time.perf_counter() - started
        printed.seek(0)
        files = json.load(printed)["files"]
    return Run(sum(file["hands"] for file in files), sum(file["replayed"] for file in files), seconds, most / 2**20)


if __name__ == "__main__":
    main()
