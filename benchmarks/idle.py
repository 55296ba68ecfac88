"""Measures the processor time and the memory of a new site that has shown its lobby, and where nobody plays."""

import argparse
import json
import time
from typing import Any

from benchmarks.load.measurements import Measurements, Reading, memory_mb, services_of
from benchmarks.options import within
from benchmarks.throwaway import throwaway_site

SETTLE_SECONDS = 10


def measure(site: Any, seconds: float) -> dict[str, Any]:
    site.get("/")
    time.sleep(SETTLE_SECONDS)
    services = services_of(site)
    first = Reading(Measurements(), services)
    time.sleep(seconds)
    last = Reading(Measurements(), services)
    cpu = {name: round(100 * (last.cpu[name] - first.cpu[name]) / (last.at - first.at), 2) for name in services}
    memory = memory_mb(services)
    return {
        "cpu_percent": round(sum(cpu.values()), 2),
        "memory_mb": sum(memory.values()),
        "cpu_percent_by_process": cpu,
        "memory_mb_by_process": memory,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.idle", description=__doc__)
    parser.add_argument("--seconds", type=within(float, 1, 3600), default=60, help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args()
    with throwaway_site() as site:
        figures = measure(site, options.seconds)
    if options.json:
        print(json.dumps(figures))
        return
    for name, cpu in figures["cpu_percent_by_process"].items():
        print(f"{name:12}{cpu:6.2f}% of a core{figures['memory_mb_by_process'][name]:6} MB")
    print(f"{'all':12}{figures['cpu_percent']:6.2f}% of a core{figures['memory_mb']:6} MB")


if __name__ == "__main__":
    main()
