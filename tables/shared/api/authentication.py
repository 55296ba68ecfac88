"""Who is calling: a program with a token, or a browser with its session."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.request import Request

from engine.errors import Illegal
from tables.models import Player, Token
from tables.shared import bearer_tokens
from tables.shared.bearer_tokens import bearer


class Bearer(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if (secret := bearer(request.headers.get("Authorization", ""))) is None:
            return None
        if (token := bearer_tokens.use(secret)) is None:
            raise Illegal("bad_token", "This token is unknown, or has been revoked.")
        return token.player, token


class Session(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        """Checks CSRF on Django's own request and keeps the raw body, because commands are parsed from those bytes."""
        _ = request._request.body
        super().enforce_csrf(request._request)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = Bearer
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Make one at /account/tokens/."}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = Session  # type: ignore[assignment]
    name = "session"
