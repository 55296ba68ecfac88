"""Deleting an account. The row is kept, without its name or credentials, because hands and transfers refer to it."""

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Left, Replace
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables import hooks
from tables.accounts.actions import moderation, passkeys, players, sessions, tokens
from tables.models import ChatMessage, Player
from tables.models.tables import MAX_TABLE_NAME_LENGTH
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
    tokens.revoke_all(player)
    passkeys.remove_all(player)
    ChatMessage.objects.filter(player=player).delete()
    player.shares.all().delete()
    player.push_subscriptions.all().delete()
    player.voice_calls.all().delete()
    player.avatar_face = player.avatar_colour = ""
    player.groups.clear()
    player.user_permissions.clear()
    player.set_unusable_password()
    player.is_active = player.is_staff = player.is_superuser = False
    player.code_secret, player.last_login, player.erased_at = "", None, timezone.now()
    player.recovery_codes, former_name = [], player.username
    players.save_as(player, f"Deleted {player.pk}")  # English: a stored name.
    for games in (player.own_tables, player.own_tournaments):  # A game is named after its host unless they choose.
        named_after = games.filter(name__startswith=f"{former_name}'s ")
        named_after.update(
            name=Left(Replace("name", Value(former_name), Value(player.username)), MAX_TABLE_NAME_LENGTH)
        )
    for hook in hooks.account_erased:
        hook(player, former_name)
    transaction.on_commit(lambda: sessions.close_sockets(player))


@transaction.atomic
def _keep_an_admin(player: Player) -> None:
    if player.is_superuser:
        advisory_lock("admins")
        if not Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk).exists():
            raise Illegal("last_admin", _("You are this site's only admin. Make another one first."))
