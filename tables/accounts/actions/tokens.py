"""Personal tokens, for programs."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Player
from tables.models.tokens import digest_of
from tables.shared import broadcast
from tables.shared.transactions import advisory_lock

MAX_TOKENS = 100
PREFIX = "poker_"  # The prefix lets a person or a secret scanner recognise a token.


def issue(player: Player, name: str, *, can_play: bool) -> str:
    """Returns the secret, of which only a hash is kept."""
    secret = PREFIX + secrets.token_hex(20)
    with transaction.atomic():
        advisory_lock(f"tokens of {player.pk}")
        if player.tokens.count() >= MAX_TOKENS:
            message = _("A player has at most %(most)s tokens. Revoke one first.") % {"most": MAX_TOKENS}
            raise Illegal("too_many_tokens", message, maximum=MAX_TOKENS)
        player.tokens.create(name=name, digest=digest_of(secret), can_play=can_play)
    return secret


def revoke(player: Player, token_id: int) -> None:
    if player.tokens.filter(pk=token_id).delete()[0]:
        broadcast.to_site({"type": "revoked", "token": token_id})


def revoke_all(player: Player) -> None:
    for token_id in player.tokens.values_list("pk", flat=True):
        revoke(player, token_id)
