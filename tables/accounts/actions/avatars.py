"""Choosing an avatar."""

from tables.models import Player, Table
from tables.shared import broadcast
from tables.shared.avatars import avatars_of
from tables.shared.protocol import AvatarsMessage


def choose(player: Player, face: str, colour: str) -> None:
    """Stores the choice, and shows it at once at the player's tables."""
    Player.objects.filter(pk=player.pk).update(avatar_face=face, avatar_colour=colour)
    message = AvatarsMessage(type="avatars", avatars=avatars_of([player.person.id]))
    tables = Table.objects.filter(insiders__contains=[player.pk], is_closed=False)
    broadcast.to_tables(dict.fromkeys(tables.values_list("pk", flat=True), message))
