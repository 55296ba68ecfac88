"""A way back in for a player who has lost their password, or a guest who has lost their cookie."""

import secrets

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction

from tables.accounts.actions import accounts, passkeys, sessions, tokens
from tables.models import Player
from tables.models.identifiers import as_id


class _Signer(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: AbstractBaseUser, timestamp: int) -> str:
        """A link stops working when the password changes. It also stops if the player becomes staff, because the admin
        who issued it may have kept a copy.
        """
        assert isinstance(user, Player)
        return f"{user.pk}:{user.password}:{user.is_staff}:{timestamp}"


def reset_password(player: Player) -> str:
    """Ends their password, passkeys, sessions, tokens and earlier links. Returns the secret of a link that sets a new
    password.
    """
    # An account gets a random password, because a player without one counts as a guest.
    player.set_password(None if player.is_guest else secrets.token_urlsafe())
    player.save(update_fields=["password"])
    passkeys.remove_all(player)
    tokens.revoke_all(player)
    transaction.on_commit(lambda: sessions.close_sockets(player))
    return f"{player.pk}-{_Signer().make_token(player)}"


def owner_of(secret: str) -> Player | None:
    """Returns the player whom the reset link belongs to, without using it up."""
    pk, _, signature = secret.partition("-")
    player = Player.objects.filter(pk=as_id(pk) or 0, is_active=True).first()
    return player if _Signer().check_token(player, signature) else None


@transaction.atomic
def choose_password(secret: str, password: str) -> Player | None:
    """Sets the password and uses up the link. If two requests come at once, the second is refused."""
    if player := owner_of(secret):
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player := owner_of(secret):
        accounts.set_password(player, password)
        passkeys.remove_all(player)
        tokens.revoke_all(player)
    return player
