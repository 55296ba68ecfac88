from typing import Any

from django.core.management.base import CommandError, CommandParser

from engine.errors import PokerError
from tables.accounts.actions import tokens
from tables.accounts.queries.players import player_called
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Print a new API token for a player. They can revoke it on their account page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name")
        parser.add_argument("--read-only", action="store_true", help="it cannot play; a house bot's never can")

    def handle(self, *args: Any, **options: Any) -> None:
        player = player_called(options["name"])
        if player is None:
            raise CommandError(f"There is no player called {options['name']!r}. Sign up on the site first.")
        if not player.is_active:
            raise CommandError(f"{player.username} is deactivated, so no token of theirs would work.")
        try:
            secret = tokens.issue(player, "Command line", can_play=not (options["read_only"] or player.is_bot))
        except PokerError as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(secret)
