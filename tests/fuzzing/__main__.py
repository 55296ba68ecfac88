"""`python -m tests.fuzzing`: a long run, on a throwaway site. The exit status is 1 if it finds a fault."""

import argparse
import os
import random
import sys
from contextlib import ExitStack
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from pokersite.server.servers import Servers  # noqa: E402
from tests.fuzzing.running import fuzz, prepared  # noqa: E402
from tests.fuzzing.targets import TARGETS  # noqa: E402


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzzing", description="Gives damaged input to every parser.")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, for each target (default: 10)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=TARGETS, metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--replay", type=Path, metavar="FILE", help="read one saved input again, without the caps")
    options = parser.parse_args()
    names = [options.replay.name.partition(".")[0]] if options.replay else options.only
    if unknown := set(names) - TARGETS.keys():
        parser.error(f"a saved input's name starts with its target, and there is no target {unknown.pop()!r}")
    with ExitStack() as stack:
        if any(TARGETS[name].rows for name in names):
            stack.enter_context(Servers(settings.DATA_FOLDER))
            call_command("migrate", verbosity=0)
        if options.replay:
            with prepared(TARGETS[names[0]]) as (read, _):
                read(options.replay.read_bytes())
            print("Accepted.")
            return 0
        print(f"Seed {options.seed}\n{'Target':20}{'Tried':>9}{'Accepted':>10}{'Slowest':>10}{'Faults':>8}")
        return int(any([run(name, options) for name in names]))  # noqa: C419 (Every target runs.)


def run(name, options):
    report = fuzz(TARGETS[name], options.seed, seconds=options.seconds)
    row = f"{name:20}{report.tried:9,}{report.accepted:10,}{report.slowest:8.2f} s{len(report.faults):8}"
    print(row, *report.save_faults(name), sep="\n  ", flush=True)
    return report.faults


sys.exit(main())
