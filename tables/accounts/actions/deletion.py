"""Deleting an account. The row is kept, without its name or credentials, because hands and transfers refer to it."""

from django.db import transaction
from django.utils import timezone

from engine.errors import Illegal
from tables.accounts.actions import moderation, players, sessions, tokens
from tables.models import ChatMessage, Player
from tables.shared.transactions import advisory_lock


def delete_account(player: Player) -> None:
    _keep_an_admin(player)
    if obstacles := moderation.unseat(player):
        raise Illegal("still_playing", " ".join(obstacles))
    erase(player)
    moderation.unseat(player)  # The player may have sat down on another device in the meantime.


@transaction.atomic
def erase(player: Player) -> None:
    _keep_an_admin(player)
    for token_id in player.tokens.values_list("pk", flat=True):
        tokens.revoke(player, token_id)
    ChatMessage.objects.filter(player=player).delete()
    player.shares.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.set_unusable_password()
    player.is_active = player.is_staff = player.is_superuser = False
    player.code_secret, player.last_login, player.erased_at = "", None, timezone.now()
    players.save_as(player, f"Deleted {player.pk}")
    transaction.on_commit(lambda: sessions.close_sockets(player))


@transaction.atomic
def _keep_an_admin(player: Player) -> None:
    if player.is_superuser:
        advisory_lock("admins")
        if not Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk).exists():
            raise Illegal("last_admin", "You are this site's only admin. Make another one first.")
