"""Finding the token that a request or a socket presents."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Token
from tables.models.tokens import digest_of


def bearer(authorization: str) -> str | None:
    """Returns the Bearer secret of an Authorization header. Other schemes, such as a proxy's Basic, are ignored."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def working_tokens() -> QuerySet[Token]:
    return Token.objects.filter(player__is_active=True)


def use(secret: str) -> Token | None:
    """Returns the token with its player, or None if the secret is not valid."""
    token = working_tokens().select_related("player").filter(digest=digest_of(secret)).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at > timedelta(hours=1)):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token
