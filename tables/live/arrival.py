"""Who a new socket is, and what it is told first."""

from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from engine.events import Event
from tables.actions import tokens
from tables.live.origin import token_in
from tables.models import Player, Table, Token
from tables.queries import updates
from tables.queries.access import access_table
from tables.queries.chat import recent_chat
from tables.queries.updates import Update


class BadToken(Exception):
    pass


class Arrival(NamedTuple):
    table: Table
    player: Player | None
    token: Token | None
    session_key: str | None


class Scene(NamedTuple):
    """The same for everyone who arrives at one moment. Its events are packed, and yet to be filtered for each."""

    present: Update
    events: list[Event]
    chat: list[dict[str, object]]


def admit(key: str, headers: dict[bytes, bytes]) -> Arrival:
    """Raises `BadToken` or `Http404`. Channels' own middleware would queue all sockets on one thread to do this."""
    token = None
    if (secret := token_in(headers)) is not None and (token := tokens.use(secret)) is None:
        raise BadToken
    session_key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(settings.SESSION_COOKIE_NAME)
    player = token.player if token else _logged_in(session_key)
    return Arrival(access_table(key, player), player, token, session_key if player and not token else None)


def scene_at(table_id: int) -> Scene:
    stored = updates.load(table_id)
    return Scene(updates.update_of(stored, []), updates.packed(updates.recent_events(stored)), recent_chat(table_id))


def _logged_in(session_key: str | None) -> Player | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user: object = auth.get_user(request)
    return user if isinstance(user, Player) else None
