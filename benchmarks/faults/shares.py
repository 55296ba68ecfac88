"""Running one site's share of the faults, and adding up the sites' figures."""

import argparse
import math
import sys
from collections import Counter
from functools import partial
from typing import Any

from benchmarks.faults import plan
from benchmarks.faults.site import Site
from benchmarks.throwaway import throwaway_cluster


def run_site(options: argparse.Namespace, names: list[str], number: int) -> dict[str, Any]:
    seed, count = options.seed + number, len(range(number, options.faults, options.sites))
    planned = partial(plan.plan, count=count, seed=seed, outage=options.outage, long_share=options.long_share)
    with throwaway_cluster(partial(Site, faults=set(names if count else ()))) as site:
        from benchmarks.faults.run import Run

        for name, reason in site.skipped.items():
            print(f"Skipping the fault '{name}': {reason}.", file=sys.stderr)
        faults = planned([name for name in names if name not in site.skipped])
        figures = Run(site, seed, plants=options.plant).measure(faults) | {"skipped": list(site.skipped)}
    # If another site fails there is no total, and these counts would be lost with it.
    print(f"seed {seed}", {name: each for name, each in figures.items() if isinstance(each, int)}, file=sys.stderr)
    return figures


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
