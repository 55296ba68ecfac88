"""Chooses a tunnel program, and keeps its tunnel open for the length of a block."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.programs import say
from pokersite.server.sharing import cloudflared, tailscale
from pokersite.server.sharing.tunnel import Tunnel

ANY = "any"
# In order of preference.
PROGRAMS: dict[str, type[tailscale.Funnel | cloudflared.QuickTunnel]] = {
    "tailscale": tailscale.Funnel,
    "cloudflared": cloudflared.QuickTunnel,
}
_TO_INSTALL = {
    "tailscale": tailscale.INSTALL,
    "cloudflared": cloudflared.INSTALL,
    ANY: f"{tailscale.INSTALL}, or for an address that changes at each start {cloudflared.INSTALL}",
}


@contextmanager
def opened(choice: str | None, folder: DataFolder, listener: socket.socket) -> Iterator[Tunnel | None]:
    """Without a choice, nothing is published."""
    if choice is None:
        yield None
        return
    host, port = listener.getsockname()[:2]
    _check_settings(host)
    tunnel = _first_that_opens(choice, folder, port)
    try:
        yield tunnel
    finally:
        tunnel.stop()


def _check_settings(host: str) -> None:
    if settings.DEBUG:
        raise SetupError("POKERSITE_DEBUG must be off with --share: strangers would see the debug pages.")
    if settings.PUBLIC_URL:
        raise SetupError("POKERSITE_URL must be unset with --share, which gives the site its address.")
    if host not in ("127.0.0.1", "0.0.0.0", "::"):
        raise SetupError("The tunnel connects to 127.0.0.1, so with --share leave --host out, or make it 0.0.0.0.")


def _first_that_opens(choice: str, folder: DataFolder, port: int) -> Tunnel:
    wanted = [kind for name, kind in PROGRAMS.items() if choice in (name, ANY)]
    tunnels = [kind(folder, program, port) for kind in wanted if (program := kind.find())]
    if not tunnels:
        raise SetupError(f"To share the site, {_TO_INSTALL[choice]}, then start again.")
    *preferred, last = tunnels
    for tunnel in preferred:
        try:
            tunnel.open()
        except SetupError as error:
            say(f"{error}\nUsing {last.title} for now.")
        else:
            return tunnel
    last.open()
    return last
