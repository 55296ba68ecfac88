"""Keeping other sites' pages from opening a socket with a player's cookie."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from tables.shared.bearer_tokens import bearer


def token_in(headers: dict[bytes, bytes]) -> str | None:
    return bearer(headers.get(b"authorization", b"").decode("latin-1"))


def is_same_origin(headers: dict[bytes, bytes], *, is_secure: bool) -> bool:
    """The origin must match exactly, port included. Browsers always send one. Programs need not, and a token needs no
    check because it overrides the cookie.
    """
    host = headers.get(b"host", b"").decode("latin-1").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if b"origin" not in headers or token_in(headers) is not None:
        return True
    origin = headers[b"origin"].decode("latin-1").lower()
    if settings.PUBLIC_URL and settings.PUBLIC_URL.startswith("https:") and not settings.IS_SHARED:
        return origin == settings.PUBLIC_URL
    # A tunnel may not report that it uses TLS, so an https origin is accepted. An http origin is refused on a secure
    # connection.
    return origin in (settings.PUBLIC_URL, f"https://{host}") or (origin == f"http://{host}" and not is_secure)


class SameOrigin(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        is_ours = is_same_origin(dict(scope["headers"]), is_secure=scope.get("scheme") == "wss")
        application: Any = self.inner if is_ours else WebsocketDenier.as_asgi()
        return await application(scope, receive, send)
