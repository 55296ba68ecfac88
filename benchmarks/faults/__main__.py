"""Plays cash games and tournaments, and runs clubs, on throwaway sites while breaking them. Counts what was lost."""

import argparse
import json
import multiprocessing
import signal
import sys
from functools import partial

from benchmarks.faults import plan
from benchmarks.faults.shares import added_up, run_site
from benchmarks.options import within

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
            processes.close()
            processes.join()
    print(json.dumps(figures) if options.json else "\n".join(f"{name:20}{value}" for name, value in figures.items()))
    return int(any(figures[name] for name in MUST_BE_ZERO))


if __name__ == "__main__":
    sys.exit(main())
