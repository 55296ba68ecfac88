"""Plays cash games and tournaments on a throwaway site while breaking it, and counts what was lost."""

import argparse
import json
import sys

from benchmarks.options import within
from benchmarks.throwaway import throwaway_cluster

MUST_BE_ZERO = ("lost_actions", "doubled_actions", "chips_missing", "leaked_cards", "stuck_tables", "timeouts", "audit")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    add = parser.add_argument
    add("--faults", type=within(int, 0, 10_000), required=True, metavar="N")
    add("--seed", type=int, default=0, metavar="S", help="decides the faults and their lengths")
    add("--only", metavar="WORD", help="only the faults with this in their name, such as freeze or redis")
    add("--plant", action="store_true", help="lose a write and leak a card on purpose, to see that both are found")
    add("--json", action="store_true")
    options = parser.parse_args()
    with throwaway_cluster() as cluster:
        from benchmarks.faults import injection, run

        names = [name for name in injection.NAMES if (options.only or "").lower() in name]
        if not names:
            parser.error(f"--only matches none of: {', '.join(injection.NAMES)}")
        figures = run.measure(cluster, names, options.faults, options.seed, plants=options.plant)
    print(json.dumps(figures) if options.json else "\n".join(f"{name:20}{value}" for name, value in figures.items()))
    return int(any(figures[name] for name in MUST_BE_ZERO))


if __name__ == "__main__":
    sys.exit(main())
