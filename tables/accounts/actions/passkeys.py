"""Passkeys: adding one, logging in with one, and removing them.

The webauthn library checks the signatures. It is imported where it is used, since it would slow every process's start.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Passkey, Player

MAX_PASSKEYS = 20
MAX_CREDENTIAL_LENGTH = 20_000
MAX_CREDENTIAL_ID_BYTES = 1023  # WebAuthn's own limit.
TIMEOUT_SECONDS = 5 * 60


class Site(NamedTuple):
    """The address at which the browser has the site open."""

    host: str
    origin: str


def options_for_adding(player: Player, site: Site, challenge: bytes) -> str:
    """Returns JSON for `navigator.credentials.create`. The device keeps the name, so logging in needs none typed."""
    import webauthn
    from webauthn.helpers import structs

    _require_room(player)
    known = player.passkeys.filter(host=site.host).values_list("credential_id", flat=True)
    options = webauthn.generate_registration_options(
        rp_id=site.host,
        rp_name="Pokersite",
        user_id=salted_hmac("passkey user", str(player.pk), algorithm="sha256").digest(),
        user_name=player.username,
        challenge=challenge,
        timeout=TIMEOUT_SECONDS * 1000,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED,
            user_verification=structs.UserVerificationRequirement.REQUIRED,
        ),
        exclude_credentials=[structs.PublicKeyCredentialDescriptor(id=bytes(each)) for each in known],
    )
    return webauthn.options_to_json(options)


@transaction.atomic
def add(player: Player, site: Site, challenge: bytes, credential: str) -> None:
    import webauthn

    with _checking(credential):
        made = webauthn.verify_registration_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=site.host,
            expected_origin=site.origin,
            require_user_verification=True,
        )
    _require_room(_locked(player))
    if len(made.credential_id) > MAX_CREDENTIAL_ID_BYTES:
        raise _not_accepted()
    facts = {"player": player, "public_key": made.credential_public_key, "sign_count": made.sign_count}
    if not Passkey.objects.get_or_create(credential_id=made.credential_id, defaults=facts | {"host": site.host})[1]:
        raise Illegal("passkey_taken", _("That passkey has been added already."))
    _note_passkeys(player)


def options_for_login(site: Site, challenge: bytes) -> str:
    """Returns JSON for `navigator.credentials.get`."""
    import webauthn
    from webauthn.helpers import structs

    options = webauthn.generate_authentication_options(
        rp_id=site.host,
        challenge=challenge,
        timeout=TIMEOUT_SECONDS * 1000,
        user_verification=structs.UserVerificationRequirement.REQUIRED,
    )
    return webauthn.options_to_json(options)


@transaction.atomic
def authenticate(site: Site, challenge: bytes, credential: str) -> Player:
    import webauthn
    from webauthn.helpers import parse_authentication_credential_json

    with _checking(credential):
        answer = parse_authentication_credential_json(credential)
    usable = Passkey.objects.select_for_update(of=["self"]).filter(host=site.host, player__is_active=True)
    passkey = usable.select_related("player").filter(credential_id=answer.raw_id).first()
    if passkey is None:
        raise Illegal("unknown_passkey", _("No account has that passkey. It may have been removed."))
    with _checking(credential):
        proof = webauthn.verify_authentication_response(
            credential=answer,
            expected_challenge=challenge,
            expected_rp_id=site.host,
            expected_origin=site.origin,
            credential_public_key=bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
            require_user_verification=True,
        )
    passkey.sign_count, passkey.used_at = proof.new_sign_count, timezone.now()
    passkey.save(update_fields=["sign_count", "used_at"])
    return passkey.player


@transaction.atomic
def remove(player: Player, passkey_id: int, host: str) -> None:
    """Also ends every session, because the device that held the passkey may be lost. `host` is the site's present host
    name: a passkey for an earlier one is no way in.
    """
    has_password = _locked(player).has_usable_password()
    if not player.passkeys.filter(pk=passkey_id).delete()[0]:
        raise Illegal("unknown_passkey", _("That passkey has been removed already."))
    if not has_password and not player.passkeys.filter(host=host).exists():
        raise Illegal("last_way_in", _("That is your only way to log in. Choose a password or add a passkey first."))
    _note_passkeys(player)
    player.end_sessions()


def remove_all(player: Player) -> None:
    """The caller gives the player a password, or is deleting their account."""
    player.passkeys.all().delete()
    _note_passkeys(player)


def _locked(player: Player) -> Player:
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def _note_passkeys(player: Player) -> None:
    player.has_passkey = player.passkeys.exists()
    player.save(update_fields=["has_passkey"])


def _require_room(player: Player) -> None:
    if player.passkeys.count() >= MAX_PASSKEYS:
        message = _("An account has at most %(most)s passkeys. Remove one first.") % {"most": MAX_PASSKEYS}
        raise Illegal("too_many_passkeys", message, maximum=MAX_PASSKEYS)


@contextmanager
def _checking(credential: str) -> Iterator[None]:
    """The library raises Python's own errors, as well as its own, for a credential of the wrong shape."""
    from webauthn.helpers.exceptions import WebAuthnException

    if len(credential) > MAX_CREDENTIAL_LENGTH:
        raise _not_accepted()
    try:
        yield
    except (WebAuthnException, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise _not_accepted() from None


def _not_accepted() -> Illegal:
    return Illegal("bad_passkey", _("The passkey's answer could not be verified. Try again."))
