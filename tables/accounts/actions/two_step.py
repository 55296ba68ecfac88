"""Two-step login for staff: a code from an authenticator app (TOTP), as well as the password."""

import time

import pyotp
from django.utils.crypto import constant_time_compare

from engine.errors import Illegal
from tables.models import Player
from tables.shared import throttles

STEP_SECONDS = 30
WRONG_CODE = "That code is wrong, or has been used. Type the one that your app shows next."


def new_secret() -> str:
    return pyotp.random_base32()


def link_for_app(player: Player, secret: str, site: str) -> str:
    return pyotp.TOTP(secret).provisioning_uri(player.username, issuer_name=f"Pokersite {site}")


def turn_on(player: Player, secret: str, code: str) -> None:
    """Turns two-step login on. The code proves that the player's app has the secret."""
    player.code_secret, player.code_step = secret, _step_of(player, secret, code)
    player.save(update_fields=["code_secret", "code_step"])


def turn_off(player: Player) -> None:
    player.code_secret, player.code_step = "", 0
    player.save(update_fields=["code_secret", "code_step"])


def spend_code(player: Player, code: str) -> None:
    """Accepts each code only once, so that someone who sees it being typed cannot use it."""
    step = _step_of(player, player.code_secret, code)
    if not Player.objects.filter(pk=player.pk, code_step__lt=step).update(code_step=step):
        raise Illegal("bad_code", WRONG_CODE)
    throttles.CODE_TRIES.forgive(player.pk)


def _step_of(player: Player, secret: str, code: str) -> int:
    """Finds the time step that the code belongs to. A phone's clock may be one step ahead or behind."""
    throttles.CODE_TRIES.spend(player.pk)
    now, digits = int(time.time()) // STEP_SECONDS, "".join(code.split())
    for step in (now + 1, now, now - 1):
        if constant_time_compare(pyotp.HOTP(secret).at(step), digits):
            return step
    raise Illegal("bad_code", WRONG_CODE)
