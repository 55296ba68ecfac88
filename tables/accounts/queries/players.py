"""Finding a player by name or id."""

from tables.models import Player
from tables.models.identifiers import as_id
from tables.models.names import name_key


def player_called(name: str) -> Player | None:
    key = name_key(name)
    return Player.objects.filter(name_key=key).first() if key.isprintable() else None


def find_player(name: str, viewer: Player) -> Player | None:
    """Reads the text as `me`, as an id or as a name, in that order."""
    if name.lower() == "me":
        return viewer
    pk = as_id(name)
    return (Player.objects.filter(pk=pk).first() if pk else None) or player_called(name)
