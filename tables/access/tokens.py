"""What a token allows."""

from tables.models import Player, Table, Token, Tournament


def may_play(token: Token | None) -> bool:
    """A browser's session has no token, and may always play."""
    return token is None or token.can_play


def card_viewer(player: Player | None, token: Token | None) -> str | None:
    """Returns the player whose hole cards a live view shows. A read-only token gets a spectator's view."""
    return player.person.id if player and may_play(token) else None


def key_for(game: Table | Tournament, token: Token | None) -> str:
    """A key is enough to sit down, so a read-only token gets empty text in place of a private game's key."""
    is_public = game.is_public or (isinstance(game, Table) and game.tournament and game.tournament.is_public)
    return game.key if is_public or may_play(token) else ""
