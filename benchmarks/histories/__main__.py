"""python -m benchmarks.histories [--hands N ...]. It runs a throwaway site, which takes about 8 GB at a million."""

import argparse

from benchmarks.throwaway import throwaway_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, nargs="+", default=[100_000, 1_000_000], help="the sizes to measure at")
    sizes = sorted(parser.parse_args().hands)
    with throwaway_site() as site:
        from benchmarks.histories.measuring import Servers, report

        report(site.port, Servers(site.process("web"), site.process("postgres")), sizes)


if __name__ == "__main__":
    main()
