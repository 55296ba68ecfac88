import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from tables.accounts.actions import passkeys, tokens
from tables.models import Player


class Command(changepassword.Command):
    help = "Set a player's password. Like any other reset, it also revokes their tokens and passkeys."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        player = Player.objects.get(username=options["username"] or getpass.getuser())
        tokens.revoke_all(player)
        passkeys.remove_all(player)
        return str(done)
