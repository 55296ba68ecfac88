from argparse import SUPPRESS
from typing import Any

from django.core.management.base import CommandError, CommandParser

from tables.console.actions import auditing
from tables.management.base import UncheckedCommand
from tables.models import AuditRun


class Command(UncheckedCommand):
    help = "Reconcile the ledger with the stacks, and play every stored hand again. Fails on any difference."

    def add_arguments(self, parser: CommandParser) -> None:
        # The admin passes the id of the `AuditRun` that it created.
        parser.add_argument("--run", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        run = AuditRun.objects.get(pk=options["run"]) if options["run"] else AuditRun.objects.create()
        auditing.carry_out(run, self.stdout.write)
        if run.differences:
            raise CommandError(f"Differences: {run.differences:,} ({run.covered}).")
        self.stdout.write(f"No differences ({run.covered}).")
