from django.db.models import QuerySet

from tables.models import Token


def bearer(authorization: str) -> str | None:
    """The secret in an Authorization header. Another scheme, such as a proxy's Basic, is not ours to judge."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def working_tokens() -> QuerySet[Token]:
    return Token.objects.filter(player__is_active=True)
