"""`python -m engine replay`."""

import argparse
import gc
import json
import sys
from decimal import Decimal
from pathlib import Path

from engine.amounts import format_chips
from engine.catalog import full_name
from engine.errors import PokerError
from engine.history.files import read_file
from engine.history.narration import narrate
from engine.history.phh import MAX_AMOUNT, MAX_DECIMALS
from engine.history.replay import Replay, replay

_LARGEST_KNOWN_STACK = 100 * MAX_AMOUNT * 10**MAX_DECIMALS
_CHIP_FACTS = ("minimum", "maximum", "call", "amount")
_CHIP_REFUSALS = (
    "raise_too_small",
    "raise_too_large",
    "between_bet_sizes",
    "not_enough_chips",
    "cannot_check",
    "bring_in_due",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a .phh or .phhs file")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each hand")


def run(options: argparse.Namespace) -> int:
    """The exit status is 2 if a file could not be read, or else 1 if a hand was refused."""
    return max([_replay_file(path, options.json) for path in options.files])


def _replay_file(path: Path, as_json: bool) -> int:
    gc.disable()  # Reading makes many lists and no garbage, so collecting would only walk them again and again.
    try:
        records = read_file(path)
    except PokerError as error:
        sys.stdout.flush()
        print(_printable(f"error: {error}"), file=sys.stderr)
        return 2
    finally:
        gc.enable()
    refused = False
    for label, fields in records:
        result = replay(fields)
        if as_json:
            print(json.dumps(_as_json(result)))
        else:
            print("\n  ".join(map(_printable, _as_text(label, result))), end="\n\n")
        refused |= result.status == "refused"
    return int(refused)


def _printable(line: str) -> str:
    """Replaces control characters, and characters that the terminal's encoding lacks, in text from the file."""
    encoding = sys.stdout.encoding or "utf-8"
    return "".join(c if c.isprintable() else " " for c in line).encode(encoding, "replace").decode(encoding)


def _stacks(result: Replay) -> list[int | None]:
    """None for a stack that the record gave as `inf`."""
    players = result.hand.players if result.hand else ()
    return [player.stack if player.stack <= _LARGEST_KNOWN_STACK else None for player in players]


def _explain(refusal: PokerError, decimals: int) -> str:
    if isinstance(seat := refusal.context.get("seat"), int):
        return f"It is p{seat + 1}'s turn."
    facts = [
        f"{name} {format_chips(value, decimals)}"
        for name, value in refusal.context.items()
        if refusal.code in _CHIP_REFUSALS and name in _CHIP_FACTS and isinstance(value, int)
    ]
    return f"{refusal.message.rstrip('.')} ({', '.join(facts)})." if facts else refusal.message


def _as_json(result: Replay) -> dict[str, object]:
    decimals = result.record.decimals if result.record else 0
    stacks = [float(Decimal(stack).scaleb(-decimals)) if decimals and stack else stack for stack in _stacks(result)]
    line: dict[str, object] = {"status": result.status, "stacks": stacks}
    if result.refusal:
        line |= {"action": result.action, "code": result.refusal.code, "message": _explain(result.refusal, decimals)}
    return line


def _as_text(label: str, result: Replay) -> list[str]:
    record = result.record
    if record is None:
        return [label, f"Refused: {result.refusal}"]

    def stacks(amounts: list[int | None]) -> str:
        written = ("unknown" if amount is None else format_chips(amount, record.decimals) for amount in amounts)
        return ", ".join(f"{name} {amount}" for name, amount in zip(record.names, written, strict=True))

    rules = record.opening.rules
    finishing = _stacks(result)
    starting = [now if now is None else p.stack for p, now in zip(record.opening.players, finishing, strict=True)]
    lines = [f"Stacks: {stacks(starting)}", *narrate(result.events, dict(enumerate(record.names)), record.decimals)]
    if result.refusal and result.action is not None:
        reason = _explain(result.refusal, record.decimals)
        lines.append(f"Refused at actions[{result.action}], {record.actions[result.action][:80]!r}: {reason}")
    else:
        lines.append(f"{result.status.capitalize()}: {stacks(finishing)}")
    return [f"{label}: {full_name(rules.game, rules.limit)}", *lines]
