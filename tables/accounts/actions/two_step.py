"""Two-step login: a code from an authenticator app (TOTP), or a recovery code, as well as the password."""

import string
import textwrap
import time

import pyotp
from django.contrib.postgres.fields import ArrayField
from django.db.models import CharField, Func, Value
from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.translation import gettext_lazy as _

from engine.errors import Illegal
from tables.models import Player
from tables.models.tokens import digest_of
from tables.shared import throttles

STEP_SECONDS = 30
RECOVERY_CODES = 8
RECOVERY_DIGITS = 20  # They are digits so that a phone's number pad can type them. That many need no slow hash.
WRONG_CODE = _("That code is wrong, or has been used. Type the one that your app shows next.")


def new_secret() -> str:
    return pyotp.random_base32()


def link_for_app(player: Player, secret: str, site: str) -> str:
    issuer = f"Pokersite {site}"  # English: a name.
    return pyotp.TOTP(secret).provisioning_uri(player.username, issuer_name=issuer)


def turn_on(player: Player, secret: str, code: str) -> None:
    """Turns two-step login on. The code proves that the player's app has the secret."""
    throttles.CODE_TRIES.spend(player.pk)
    player.code_secret, player.code_step = secret, _step_of(secret, code)
    player.save(update_fields=["code_secret", "code_step"])


def turn_off(player: Player) -> None:
    player.code_secret, player.code_step, player.recovery_codes = "", 0, []
    player.save(update_fields=["code_secret", "code_step", "recovery_codes"])


def new_recovery_codes(player: Player) -> list[str]:
    """They replace any earlier ones. Only their hashes are kept."""
    codes = [get_random_string(RECOVERY_DIGITS, string.digits) for _ in range(RECOVERY_CODES)]
    player.recovery_codes = [digest_of(f"{player.pk}:{code}") for code in codes]
    player.save(update_fields=["recovery_codes"])
    return ["-".join(textwrap.wrap(code, 5)) for code in codes]


def spend_code(player: Player, code: str) -> bool:
    """A code works once, so one that was overseen is of no use. Returns whether it was a recovery code."""
    throttles.CODE_TRIES.spend(player.pk)
    digest = digest_of(f"{player.pk}:{_digits(code)}")
    row = Player.objects.filter(pk=player.pk)
    is_recovery_code = digest in player.recovery_codes
    if is_recovery_code:
        player.recovery_codes.remove(digest)
        others = Func("recovery_codes", Value(digest), function="array_remove", output_field=ArrayField(CharField()))
        is_spent = row.filter(recovery_codes__contains=[digest]).update(recovery_codes=others)
    else:
        step = _step_of(player.code_secret, code)
        is_spent = row.filter(code_step__lt=step).update(code_step=step)
    if not is_spent:
        raise Illegal("bad_code", str(WRONG_CODE))
    throttles.CODE_TRIES.forgive(player.pk)
    return is_recovery_code


def _digits(code: str) -> str:
    return "".join(code.replace("-", " ").split())


def _step_of(secret: str, code: str) -> int:
    """Finds the time step that the code belongs to. A phone's clock may be one step ahead or behind."""
    now, digits = int(time.time()) // STEP_SECONDS, _digits(code)
    for step in (now + 1, now, now - 1):
        if constant_time_compare(pyotp.HOTP(secret).at(step), digits):
            return step
    raise Illegal("bad_code", str(WRONG_CODE))
