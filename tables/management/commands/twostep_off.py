from typing import Any

from django.core.management.base import CommandError, CommandParser

from tables.accounts.actions import two_step
from tables.accounts.queries.players import player_called
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Turn off two-step login for somebody who has lost their authenticator."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = player_called(name)
        if player is None:
            raise CommandError(f"There is no player called {name!r}.")
        two_step.turn_off(player)
        self.stdout.write(f"{player} now logs in with a password alone.")
