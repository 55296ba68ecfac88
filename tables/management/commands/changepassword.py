import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from tables.accounts.actions import tokens
from tables.models import Player


class Command(changepassword.Command):
    help = "Set a player's password. Like any other reset, it also revokes their tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        tokens.revoke_all(Player.objects.get(username=options["username"] or getpass.getuser()))
        return str(done)
