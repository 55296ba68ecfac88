"""Keeping sockets from outliving the login that opened them."""

from django.http import HttpRequest

from tables.models import Player
from tables.shared import broadcast


def close_sockets(player: Player) -> None:
    """On every device. Those whose session still holds connect again."""
    broadcast.to_site({"type": "signed_out", "player": str(player.pk)})


def close_sockets_on_logout(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user is not None:
        request.session.delete()  # Django does this after the signal, by when the socket could be back.
        close_sockets(user)
