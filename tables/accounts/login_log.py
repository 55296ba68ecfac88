"""Logging logins. Players are logged by id, because a name may be deleted later or be a password typed in the wrong
field.
"""

import logging
from typing import Any

from django.contrib.auth import signals
from django.http import HttpRequest

from tables.models import Player
from tables.models.names import name_key

log = logging.getLogger(__name__)


def listen() -> None:
    signals.user_logged_in.connect(_logged_in)
    signals.user_logged_out.connect(_logged_out)
    signals.user_login_failed.connect(_login_failed)


def _logged_in(request: HttpRequest, user: Player, **_: object) -> None:
    log.info("Logged in.", extra={"event": "login", "player": user.pk, "staff": user.is_staff, "request": request})


def _logged_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user is not None:
        log.info("Logged out.", extra={"event": "logout", "player": user.pk, "request": request})


def _login_failed(credentials: dict[str, Any], request: HttpRequest | None = None, **_: object) -> None:
    key = name_key(str(credentials.get("username") or ""))
    player = Player.objects.filter(name_key=key).values_list("pk", flat=True).first() if key.isprintable() else None
    log.warning("A login failed.", extra={"event": "login_failed", "player": player, "request": request})
