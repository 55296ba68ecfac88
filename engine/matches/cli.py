"""`python -m engine match`."""

import json
import math
import pkgutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import Malformed

if TYPE_CHECKING:
    from engine.matches.results import MatchResult


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="+", metavar="PLAYER", help="easy, normal, random, call, raise, fold, or yours as module:name")
    add("--game", default="holdem", metavar="G", help="such as omaha, stud:no-limit or horse (default: holdem)")
    add("--hands", type=whole_number, default=10_000, metavar="N", help="how many to play (default: 10,000)")
    add("--seed", metavar="S", help="makes the match repeat (default: a new one, which is printed)")
    add("--blinds", type=_blinds, default=(5, 10), metavar="S/B", help="or S/B/ANTE (default: 5/10)")
    add("--stack", type=whole_number, metavar="N", help="chips at the start of each hand (default: 100 big blinds)")
    add("--seconds", type=float, default=10, metavar="N", help="the most that a decision may take (default: 10)")
    add("--processes", type=whole_number, metavar="N", help="default: one for each core")
    add("--phh", type=Path, metavar="FILE", help="write the hands to this .phhs file")
    add("--json", action="store_true", help="print JSON in place of a table")


def run(options: Namespace) -> int:
    """The exit status is 1 if a player forfeited a hand."""
    # The other commands need not wait for these to load.
    from engine.matches.match import match
    from engine.matches.players import numbered

    with redirect_stdout(sys.stderr):  # A module may print as it loads.
        players = [(text, _load(text) if ":" in text else text) for text in options.players]
    terms = {name: getattr(options, name) for name in ("hands", "seed", "blinds", "stack", "seconds", "processes")}
    try:
        result = match(options.game, numbered(players), phh=options.phh, **terms)
    except KeyboardInterrupt:
        return 130
    print(json.dumps(_as_json(result)) if options.json else result)
    return int(bool(result.forfeits))


def _load(text: str) -> Any:
    """`module:name`, or `path/to/module.py:name`. A class is called to make the player."""
    module, _, name = text.rpartition(":")
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).parent.resolve()))
        module = Path(module).stem
    try:
        found = pkgutil.resolve_name(f"{module}:{name}")
        return found() if isinstance(found, type) else found
    except Exception as error:
        raise Malformed("bad_player", f"{text} cannot be loaded. {type(error).__name__}: {error}") from None


def whole_number(text: str) -> int:
    return int(text.replace(",", ""))


def _blinds(text: str) -> tuple[int, ...]:
    if len(sizes := text.split("/")) not in (2, 3):
        raise ArgumentTypeError(f"{text!r} is not like 5/10 or 5/10/1")
    return tuple(map(whole_number, sizes))


def _as_json(result: "MatchResult") -> dict[str, Any]:
    """JSON has no infinity."""
    document = asdict(result)
    for name, rate in result.players.items():
        is_known = math.isfinite(rate.margin)
        document["players"][name] |= {"interval": rate.interval} if is_known else {"margin": None, "interval": None}
    return document
