"""Seats six WebSocket clients at each table of a throwaway site, plays, and reports what that took."""

import argparse
import json
from typing import Any

from benchmarks.options import within
from benchmarks.throwaway import throwaway_site


def as_text(figures: dict[str, Any]) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {spell(part)}" for name, part in value.items()) or "-"
        return "-" if value is None else f"{value:,}"

    lines = [f"{name:22}{spell(value)}" for name, value in figures.items() if name != "minutes"]
    if len(figures["minutes"]) > 1:
        lines += ["", "minute  actions/s  p99 ms  CPU ms  stolen %     MB"]
        for number, minute in enumerate(figures["minutes"], 1):
            cells = [minute[name] for name in ("actions_per_s", "p99_ms", "cpu_ms_per_action", "stolen_percent")]
            cells.append(sum(minute["rss_mb_by_process"].values()))
            lines.append("{:6}{:>11}{:>8}{:>8}{:>10}{:>7}".format(number, *map(spell, cells)))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    add = parser.add_argument
    add("--tables", type=within(int, 1, 4_000), required=True, metavar="N")
    add("--seconds", type=within(float, 1, 86_400), required=True, metavar="S", help="how long to measure")
    add("--think", type=within(float, 0, 60), default=0, metavar="SECONDS", help="mean pause; 0, the default: flat out")
    add("--spectators", type=within(int, 0, 5_000), default=0, metavar="N", help="arrive at one table all at once")
    add("--reconnect", type=within(int, 0, 24_000), default=0, metavar="N", help="players cut off all at once")
    add("--web-processes", type=within(int, 1, 64), metavar="N", help="default: as many as `serve` chooses")
    add("--json", action="store_true")
    options = vars(parser.parse_args())
    as_json, webs = options.pop("json"), options.pop("web_processes")
    with throwaway_site(*(["--web-processes", str(webs)] if webs else [])) as site:
        from benchmarks.load.run import Plan, measure

        figures = options | measure(site, Plan(**options))
    print(json.dumps(figures) if as_json else as_text(figures))


if __name__ == "__main__":
    main()
