"""Decides which proxies' X-Forwarded-For and X-Forwarded-Proto headers are trusted."""

import ipaddress
import logging
import os
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from pokersite.server.errors import SetupError

LOOPBACK = ["127.0.0.0/8", "::1/128"]

log = logging.getLogger(__name__)


def from_environment() -> list[str]:
    words = os.environ.get("POKERSITE_PROXIES", "").lower().replace(",", " ").split()
    if words == ["none"]:
        return []
    try:
        networks = [ipaddress.ip_network(word, strict=False) for word in words]
    except ValueError:
        raise SetupError(
            "POKERSITE_PROXIES must list addresses or networks, as in 10.0.0.5,172.16.0.0/12, or be `none`."
        ) from None
    if any(network.prefixlen == 0 for network in networks):
        raise SetupError("POKERSITE_PROXIES must not cover every address: any visitor could then pose as another.")
    return [str(network) for network in networks] or LOOPBACK


class BehindProxies:
    """Puts the visitor's own address and scheme in the scope."""

    def __init__(self, application: Any, proxies: list[str]) -> None:
        self.forwarded = ProxyHeadersMiddleware(application, proxies)
        self.has_warned = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        host, port = scope["client"] or ("", 0)
        host = host.removeprefix("::ffff:")  # How IPv4 looks to a socket that listens on `::`.
        scope["client"] = (host, port)
        if not self.has_warned and host not in self.forwarded.trusted_hosts and _is_forwarded(scope):
            self.has_warned = True
            log.warning("Ignoring X-Forwarded headers from %s. If that is your proxy, set POKERSITE_PROXIES.", host)
        # The header X-Forwarded-Proto, if a trusted proxy sends it, overrides this.
        if _shows_tls(dict(scope["headers"]), is_from_proxy=host in self.forwarded.trusted_hosts):
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await self.forwarded(scope, receive, send)


def _shows_tls(headers: dict[bytes, bytes], *, is_from_proxy: bool) -> bool:
    """Some tunnels do not say that the visitor used HTTPS, but the address of the visitor's page does."""
    secure = f"https://{headers.get(b'host', b'').decode('latin-1')}".lower()
    page = (headers.get(b"origin") or headers.get(b"referer", b"")).decode("latin-1").lower()
    # A first visit names no page. Redirecting it to the address that it already has would never end.
    return f"{page}/".startswith(f"{secure}/") or (is_from_proxy and secure == settings.PUBLIC_URL)


def _is_forwarded(scope: Any) -> bool:
    return any(name in (b"x-forwarded-for", b"x-forwarded-proto") for name, _ in scope["headers"])
