"""Moderating players: what an admin can do to them."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from tables import hooks
from tables.models import Player
from tables.shared import broadcast

FOR_EVER = datetime(9999, 1, 1, tzinfo=UTC)


@transaction.atomic
def ban(player: Player) -> None:
    """Ends the player's sessions and tokens, and closes their sockets. Call `unseat` after this has committed."""
    Player.objects.filter(pk=player.pk).update(is_active=False, banned_at=player.banned_at or timezone.now())
    player.push_subscriptions.all().delete()
    for hook in hooks.ban_changed:
        hook(player)
    transaction.on_commit(lambda: broadcast.to_site({"type": "bulletin", "player": player.pk}))


@transaction.atomic
def unban(player: Player) -> None:
    Player.objects.filter(pk=player.pk, erased_at=None).update(is_active=True, banned_at=None)
    for hook in hooks.ban_changed:
        hook(player)


def unseat(player: Player) -> list[str]:
    """Takes the player out of every game, and returns a sentence for each game where that failed. It is safe
    to repeat.
    """
    return [obstacle for leave in hooks.leave_games for obstacle in leave(player)]


def mute(player: Player, span: timedelta | None) -> None:
    Player.objects.filter(pk=player.pk).update(muted_until=timezone.now() + span if span else FOR_EVER)


def unmute(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(muted_until=None)
