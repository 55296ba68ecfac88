"""How old a login is, and closing a player's sockets when the login that opened them ends."""

import time

from django.http import HttpRequest

from tables.models import Player
from tables.shared import broadcast

LOGGED_IN_AT = "logged_in_at"


def note_login(request: HttpRequest, **_: object) -> None:
    request.session[LOGGED_IN_AT] = int(time.time())


def seconds_since_login(request: HttpRequest) -> float:
    return float(time.time() - request.session.get(LOGGED_IN_AT, 0))


def close_sockets(player: Player) -> None:
    """Closes the player's sockets on every device. A device whose session is still valid will reconnect."""
    broadcast.to_site({"type": "signed_out", "player": str(player.pk)})


def close_sockets_on_logout(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user is not None:
        # Django deletes the session only after this signal, and by then the socket could have reconnected with it.
        request.session.delete()
        close_sockets(user)
