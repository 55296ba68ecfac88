"""Creates many guests at once, each with a session cookie. Django must be set up first."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from tables.models import Player
from tables.models.names import likeness, name_key


class Guest(NamedTuple):
    player: Player
    cookie: str

    @property
    def headers(self) -> dict[str, str]:
        """Each guest has a different address, as if they came through a proxy on this machine."""
        address = ".".join(map(str, (10, *self.player.pk.to_bytes(3))))
        return {"Cookie": self.cookie, "X-Forwarded-For": address}


@transaction.atomic
def guests(count: int) -> list[Guest]:
    first = Player.objects.count()
    players = Player.objects.bulk_create([_guest(f"Guest {first + number}") for number in range(count)], 1_000)
    sessions = Session.objects.bulk_create([_session(player) for player in players], batch_size=1_000)
    cookies = [f"{settings.SESSION_COOKIE_NAME}={session.session_key}" for session in sessions]
    return list(map(Guest, players, cookies))


def _guest(name: str) -> Player:
    return Player(username=name, name_key=name_key(name), likeness=likeness(name), password=make_password(None))


def _session(player: Player) -> Session:
    login = {
        auth.SESSION_KEY: str(player.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        auth.HASH_SESSION_KEY: player.get_session_auth_hash(),
    }
    expiry = timezone.now() + timedelta(days=1)
    return Session(session_key=get_random_string(32), session_data=SessionStore().encode(login), expire_date=expiry)
