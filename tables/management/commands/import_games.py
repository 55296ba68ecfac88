import gc
import json
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from engine.errors import PokerError
from tables.accounts.queries.players import player_called
from tables.clubs import limits
from tables.clubs.actions.imports.from_disk import Outcome, host_of_club, import_paths
from tables.clubs.actions.imports.saving import Choices
from tables.clubs.amounts import decimal_text
from tables.clubs.imports.findings import Answers

_ADVICE = {"no_year": "Give it with --year.", "unclear_date": "Say which with --day-first or --month-first."}


def year(text: str) -> int:
    if not limits.FIRST_DATE.year <= int(text) <= limits.LAST_DATE.year:
        raise ArgumentTypeError(f"a year is from {limits.FIRST_DATE.year} to {limits.LAST_DATE.year}")
    return int(text)


class Command(BaseCommand):
    help = "Import PokerNow logs and ledgers, spreadsheets and club exports into a club. Fails if any file is refused."
    requires_system_checks = []  # They import every view, which takes as long as importing hundreds of hands.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--club", required=True, metavar="NAME", help="it is created if the owner hosts none")
        parser.add_argument("--owner", required=True, metavar="PLAYER", help="a player's name")
        parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
        parser.add_argument("--cents", action="store_true", help="PokerNow's whole numbers are cents")
        parser.add_argument("--year", type=year, help="of a spreadsheet's first night, if its dates have none")
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--day-first", action="store_true", default=None, help="3/4 is 3 April")
        order.add_argument("--month-first", action="store_false", default=None, dest="day_first", help="3/4 is March 4")
        parser.add_argument("--unsettled", action="store_true", help="add the nights to the club's balance")

    def handle(self, *args: Any, **options: Any) -> None:
        player = player_called(options["owner"])
        if player is None:
            raise CommandError(f"There is no player called {options['owner']!r}. Sign up on the site first.")
        try:
            host = host_of_club(player, options["club"])
        except PokerError as refusal:
            raise CommandError(refusal.message) from None
        gc.set_threshold(
            50_000
        )  # A file makes many small objects, and searching them for cycles is a fifth of its time.
        answers = Answers(options["cents"], options["day_first"], options["year"])
        entries, refused = [], 0
        for outcome in import_paths(host, options["files"], answers, Choices(in_balance=options["unsettled"])):
            outcome.problems += [_ADVICE[code] for code in sorted(outcome.refusals & _ADVICE.keys())]
            refused += bool(outcome.refusals)
            if options["json"]:
                entries.append(_as_json(outcome))
            else:
                self.stdout.write(_as_text(outcome))
        if options["json"]:
            self.stdout.write(json.dumps({"club": host.club.key, "files": entries}, indent=2))
        else:
            self.stdout.write(f"The club is at {host.club.get_absolute_url()} on the site.")
        if refused:
            raise CommandError(f"Files that were not imported: {refused}.")


def _as_json(outcome: Outcome) -> dict[str, Any]:
    counts = {name: getattr(outcome, name) for name in ("file", "kind", "nights", "hands", "replayed")}
    nets = {name: decimal_text(cents) for name, cents in sorted(outcome.nets.items())}
    return counts | {"nets": nets, "problems": outcome.problems}


def _as_text(outcome: Outcome) -> str:
    added = f"{outcome.kind}, nights added {outcome.nights}, hands added {outcome.hands}"
    is_refused = outcome.refusals and outcome.kind != "zip"
    lines = [f"{outcome.file}: {'not imported' if is_refused else added}", *(f"  {each}" for each in outcome.problems)]
    # A file's own text must not reach the terminal as control codes.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
