from typing import Any

from django.core.management.base import CommandParser

from pokersite.sync import command
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    """This lists the command in `help`. pokersite/cli.py runs it without Django, whose settings need a site."""

    help = command.HELP

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        command.sync(options["url"], options["folder"], options["token"], options["once"])
