"""`python -m engine`."""

import argparse
import os
import sys

from engine.equity import cli as equity
from engine.errors import PokerError
from engine.fairness import cli as verify
from engine.history import cli as replay
from engine.matches import cli as match


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m engine", description="Poker's rules, without the site.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command, summary in (
        ("replay", replay, "play hands from PHH files"),
        ("equity", equity, "work out each hand's share of the pot"),
        ("match", match, "play bots against each other, and measure their win rates"),
        ("verify", verify, "check a hand's receipt against its sealed deck"),
    ):
        subparser = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    options = parser.parse_args(arguments)
    try:
        return int(options.run(options))
    except PokerError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, closed the pipe. This stops a second error when Python flushes output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


if __name__ == "__main__":
    sys.exit(main())
