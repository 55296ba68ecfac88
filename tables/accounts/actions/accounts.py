"""Accounts, and the links that carry a guest to another device."""

import hashlib
import secrets

from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from engine.errors import Illegal
from tables.accounts.actions.players import create_guest
from tables.models import Player
from tables.models.names import NAME_TAKEN
from tables.shared import redis_client
from tables.shared.transactions import advisory_lock

DEVICE_LINK_MINUTES = 10
DOUBLE_TAP_SECONDS = 30


def create_guest_once(name: str, browser: str) -> Player:
    """Creates one guest even if the form is sent twice. Neither request has a session yet, so `browser` is a secret
    that both carry.
    """
    key = f"new-guest:{_digest(f'{browser}:{name}')}"
    with transaction.atomic():
        advisory_lock(key)
        guest = _guest(redis_client.recall(key)) or create_guest(name)
        redis_client.remember(key, guest.pk, DOUBLE_TAP_SECONDS)
    return guest


def sign_up(name: str, password: str, guest: Player | None = None) -> Player:
    """A guest stays the same player, and so keeps their chips, seats, games and devices."""
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.username = name
    player.set_first_password(password)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Illegal("name_taken", str(NAME_TAKEN)) from None
    return player


def set_password(player: Player, password: str) -> None:
    player.set_password(password)
    player.save(update_fields=["password"])


def set_first_password(player: Player, password: str) -> None:
    """For an account that has had only passkeys. Its devices stay logged in."""
    player.set_first_password(password)
    player.save(update_fields=["password", "session_secret", "session_secret_for"])


def issue_device_token(guest: Player) -> str:
    """Returns a token for logging in on another device. It replaces any earlier token, and only its hash is stored."""
    token = f"{guest.pk}-{secrets.token_hex(16)}"
    redis_client.remember(f"device-link:{guest.pk}", _digest(token), DEVICE_LINK_MINUTES * 60)
    return token


def device_token_owner(token: str) -> Player | None:
    """Returns the guest whom the token belongs to, without using it up. A token stops working once they have an
    account.
    """
    owner = token.partition("-")[0]
    if not owner.isdecimal() or len(owner) > 18:
        return None
    is_current = constant_time_compare(redis_client.recall(f"device-link:{owner}") or "", _digest(token))
    return _guest(int(owner)) if is_current else None


def spend_device_token(token: str) -> Player | None:
    guest = device_token_owner(token)
    # If two requests use the token at once, only one succeeds in deleting it.
    return guest if guest and redis_client.forget(f"device-link:{guest.pk}") else None


def _guest(pk: int | None) -> Player | None:
    player = Player.objects.filter(pk=pk, is_active=True).first() if pk else None
    return player if player and player.is_guest else None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
