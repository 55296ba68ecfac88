"""Avatars as a table's socket sends them."""

from collections.abc import Collection

from tables.models import Player
from tables.models.avatars import avatar_of
from tables.shared.protocol import AvatarView


def avatars_of(player_ids: Collection[str]) -> dict[str, AvatarView]:
    chosen = Player.objects.filter(pk__in=player_ids).values_list("pk", "avatar_face", "avatar_colour")
    avatars = {str(pk): avatar_of(pk, face, colour) for pk, face, colour in chosen}
    return {player: {"emoji": avatar.emoji, "colour": avatar.colour} for player, avatar in avatars.items()}
