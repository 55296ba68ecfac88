"""Deleting an account. The row is kept, without its name or credentials, because hands and transfers refer to it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables import hooks
from tables.accounts.actions import moderation, passkeys, players, sessions, tokens
from tables.models import ChatMessage, Player
from tables.shared.transactions import advisory_lock
from tables.shared.usual_names import replace_host_name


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
    for games in (player.own_tables, player.own_tournaments):
        replace_host_name(games.all(), former_name, player.username)
    for hook in hooks.account_erased:
        hook(player, former_name)
    transaction.on_commit(lambda: sessions.close_sockets(player))


@transaction.atomic
def _keep_an_admin(player: Player) -> None:
    if player.is_superuser:
        advisory_lock("admins")
        if not Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk).exists():
            raise Illegal("last_admin", _("You are this site's only admin. Make another one first."))
