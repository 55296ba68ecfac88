"""Plays cash games and tournaments, and runs clubs, on throwaway sites while breaking them. Counts what was lost."""

import argparse
import json
import math
import multiprocessing
import signal
import sys
from collections import Counter
from functools import partial
from typing import Any

from benchmarks.faults import plan
from benchmarks.faults.site import Site
from benchmarks.options import within
from benchmarks.throwaway import throwaway_cluster

MUST_BE_ZERO = (
    *("lost_actions", "doubled_actions", "chips_missing", "leaked_cards", "stuck_tables", "timeouts", "audit"),
    *("lost_in_clubs", "doubled_in_clubs"),
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    add = parser.add_argument
    add("--faults", type=within(int, 0, 10_000), required=True, metavar="N")
    add("--seed", type=int, default=0, metavar="S", help="decides the faults and their lengths")
    add("--only", metavar="WORD", help="only the faults with this in their name, such as freeze or redis")
    add("--sites", type=within(int, 1, 16), default=1, metavar="N", help="share the faults among sites side by side")
    seconds, share = within(float, plan.SHORTEST_SECONDS, 60), within(float, 0, 1)
    add("--outage", type=seconds, default=2.5, metavar="SECONDS", help="the longest usual outage (default: 2.5)")
    add("--long-share", type=share, default=0.2, metavar="P", help="these last up to 16 seconds more (default: 0.2)")
    add("--plant", action="store_true", help="lose writes and leak a card on purpose, to see that they are found")
    add("--json", action="store_true")
    options = parser.parse_args()
    names = [name for name in plan.NAMES if (options.only or "").lower() in name]
    if not names:
        parser.error(f"--only matches none of: {', '.join(plan.NAMES)}")
    if options.sites == 1:
        figures = added_up([run_site(options, names, 0)])
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the sites are stopped and deleted.
        with multiprocessing.get_context("spawn").Pool(options.sites, maxtasksperchild=1) as processes:
            figures = added_up(processes.map(partial(run_site, options, names), range(options.sites), 1))
    print(json.dumps(figures) if options.json else "\n".join(f"{name:20}{value}" for name, value in figures.items()))
    return int(any(figures[name] for name in MUST_BE_ZERO))


def run_site(options: argparse.Namespace, names: list[str], number: int) -> dict[str, Any]:
    seed, count = options.seed + number, len(range(number, options.faults, options.sites))
    planned = partial(plan.plan, count=count, seed=seed, outage=options.outage, long_share=options.long_share)
    with throwaway_cluster(partial(Site, faults=set(names if count else ()))) as site:
        from benchmarks.faults.run import Run

        for name, reason in site.skipped.items():
            print(f"Skipping the fault '{name}': {reason}.", file=sys.stderr)
        faults = planned([name for name in names if name not in site.skipped])
        return Run(site, seed, plants=options.plant).measure(faults) | {"skipped": list(site.skipped)}


def added_up(sites: list[dict[str, Any]]) -> dict[str, Any]:
    total: dict[str, Any] = {}
    for name, first in sites[0].items():
        if isinstance(first, dict):
            total[name] = dict(sum((Counter(site[name]) for site in sites), Counter()))
        else:
            total[name] = sum((site[name] for site in sites[1:]), first)
    recoveries = sorted(total.pop("recoveries"), key=lambda recovery: recovery[1])
    for rank in (50, 90, 99):
        total[f"recovery_p{rank}_s"] = recoveries[math.ceil(rank * len(recoveries) / 100) - 1][1] if recoveries else 0.0
    return total | {"skipped": sorted(set(total["skipped"])), "slowest_recovery_s": dict(recoveries)}


if __name__ == "__main__":
    sys.exit(main())
