"""Finding the open sockets whose login has ended since they connected."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.contrib.sessions.models import Session
from django.db.models.functions import Now

from tables.models import Player, Token


class Login(NamedTuple):
    """The session or token that a socket connected with, and its player as they were at that time."""

    player: Player
    session_key: str | None
    token_id: int | None


def lapsed(logins: Sequence[Login]) -> dict[Login, Literal["banned", "ended"]]:
    players = Player.objects.filter(pk__in={login.player.pk for login in logins})
    now = {pk: facts for pk, *facts in players.values_list("pk", "banned_at", "is_active", "password", "code_secret")}
    sessions = Session.objects.filter(pk__in={login.session_key for login in logins}, expire_date__gt=Now())
    tokens = Token.objects.filter(pk__in={login.token_id for login in logins})
    standing = {*sessions.values_list("pk", flat=True), *tokens.values_list("pk", flat=True)}
    ended: dict[Login, Literal["banned", "ended"]] = {}
    for login in logins:
        banned_at, is_active, *secrets = now.get(login.player.pk, (None, False))
        is_current = login.token_id or secrets == [login.player.password, login.player.code_secret]
        if not (is_active and is_current and (login.token_id or login.session_key) in standing):
            ended[login] = "banned" if banned_at else "ended"
    return ended
