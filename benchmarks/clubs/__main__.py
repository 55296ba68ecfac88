"""python -m benchmarks.clubs [--members N] [--nights N] [--requests N]. It times every page of a large club."""

import argparse
import sys

from benchmarks.options import within
from benchmarks.throwaway import throwaway_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=within(int, 20, 1_000), default=200)
    parser.add_argument("--nights", type=within(int, 10, 10_000), default=2_000)
    parser.add_argument("--requests", type=within(int, 1, 50), default=9, help="for each page")
    asked = parser.parse_args()
    with throwaway_site() as site:
        from benchmarks.clubs.measuring import report
        from benchmarks.clubs.seeding import large_club
        from benchmarks.histories.measuring import Servers

        servers = Servers(site.process("web"), site.process("postgres"))
        is_met = report(site.port, servers, large_club(asked.members, asked.nights), asked.requests)
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
