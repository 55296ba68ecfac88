"""Authenticating a new socket, and finding its table."""

from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.functions import Now
from django.http import Http404, parse_cookie
from django.utils.crypto import constant_time_compare

from tables.access.tables import access_table
from tables.live.origin import token_in
from tables.models import Player, Table, Token
from tables.shared import bearer_tokens

_TABLE_FIELDS = ("key", "name", "kind", "is_public", "version", "shut_out", "tournament", "is_closed", "is_halted")


class BadToken(Exception):
    pass


class ConnectionRequest(NamedTuple):
    key: str
    secret: str | None
    session_key: str | None


class Arrival(NamedTuple):
    table: Table
    player: Player | None
    token: Token | None
    session_key: str | None


def connection_request(key: str, headers: dict[bytes, bytes]) -> ConnectionRequest:
    """Reads the credentials from the handshake's headers. A token overrides any cookie."""
    secret = token_in(headers)
    session_key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
    return ConnectionRequest(key.lower(), secret, session_key if secret is None and session_key.isalnum() else None)


def player_by_cookie(headers: dict[bytes, bytes]) -> Player | None:
    """Finds the player for a socket that accepts no token. Sending one skips the origin check, so it gives None."""
    session_key = connection_request("", headers).session_key
    return _logged_in({session_key}).get(session_key) if session_key else None


def admit_together(requests: list[ConnectionRequest]) -> list[Arrival | BadToken | Http404]:
    """Authenticates a batch of sockets and finds their tables. After a restart, thousands of them connect at once."""
    players = _logged_in({request.session_key for request in requests if request.session_key})
    tables = Table.objects.only(*_TABLE_FIELDS).in_bulk({request.key for request in requests}, field_name="key")

    def admit(request: ConnectionRequest) -> Arrival | BadToken | Http404:
        token = None
        if request.secret is not None and (token := bearer_tokens.use(request.secret)) is None:
            return BadToken()
        player = token.player if token else players.get(request.session_key or "")
        try:
            return Arrival(
                access_table(request.key, player, tables.get(request.key)), player, token, request.session_key
            )
        except Http404 as refusal:
            return refusal

    return list(map(admit, requests))


def _logged_in(session_keys: set[str]) -> dict[str, Player]:
    """Returns the player of each valid session, as `auth.get_user` would, but in two queries for the whole batch.

    For 500 sessions, `get_user` took 1.15 s of this process's CPU time and this function 0.05 s. When 3,000 sockets
    reconnect at once that is 7 s against 0.3 s, taken from the tables in play. tests/live/test_handshake.py checks
    that the two agree. Unlike `get_user`, this does not try `SECRET_KEY_FALLBACKS`, which the site does not set.
    """
    stored = Session.objects.filter(pk__in=session_keys, expire_date__gt=Now()).values_list("pk", "session_data")
    sessions = {key: session for key, data in stored if auth.SESSION_KEY in (session := SessionStore().decode(data))}
    players = Player.objects.filter(is_active=True).in_bulk([int(each[auth.SESSION_KEY]) for each in sessions.values()])
    return {
        key: player
        for key, session in sessions.items()
        if (player := players.get(int(session[auth.SESSION_KEY])))
        and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }
