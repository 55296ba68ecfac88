"""Where the site listens, and the addresses by which people reach it."""

import errno
import ipaddress
import socket

import psutil

from pokersite.server.errors import SetupError
from pokersite.server.public_url import PublicUrl

# A tunnel connects to loopback and sends its own host name. Only the tunnel services can point these names anywhere.
TUNNELS = [".trycloudflare.com", ".ngrok-free.app", ".ngrok-free.dev", ".ngrok.app", ".ts.net", ".lhr.life", ".loca.lt"]
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "tailscale", "wg")


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback


def allowed_hosts(host: str, public: PublicUrl | None, shared: PublicUrl | None = None) -> list[str]:
    """On loopback, unknown names are refused: a web page could point one at 127.0.0.1 to get in.

    On a network the site answers to any name, since routers, mDNS and port forwarding each give it another.
    With a public URL it answers to that name, and to the addresses by which a probe reaches this process.
    """
    local = [".localhost", "127.0.0.1", "[::1]"]
    if public:
        own = own_addresses() if ipaddress.ip_address(host).is_unspecified else [host]
        return [public.host, *local, *map(bracketed, own)]
    return [*local, bracketed(host), *([shared.host] if shared else TUNNELS)] if is_loopback(host) else ["*"]


def own_addresses() -> list[str]:
    entries = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    return [entry.address for entry in entries if entry.family in (socket.AF_INET, socket.AF_INET6)]


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def listen(host: str, port: int) -> socket.socket:
    host = host.strip().strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use by another program. Choose another with --port.") from None
        if code == errno.EACCES:
            raise SetupError(f"Only root may listen on port {port}. Choose one above 1023 with --port.") from None
        raise SetupError(
            f"Cannot listen on {host!r}: it is not an address of this machine. --host 0.0.0.0 listens on all of them."
        ) from None


def local_url(host: str, port: int) -> str:
    return f"http://{'127.0.0.1' if ipaddress.ip_address(host).is_unspecified else bracketed(host)}:{port}"


def lan_url(host: str, port: int) -> str | None:
    if is_loopback(host):
        return None
    address = lan_address() if ipaddress.ip_address(host).is_unspecified else host
    return address and local_url(address, port)


def lan_address() -> str | None:
    """The address that a phone on the same Wi-Fi is likeliest to reach: not a container's or a VPN's."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    candidates = [
        (name.startswith(VIRTUAL_INTERFACES), address.is_link_local, not address.is_private, name, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for address in (ipaddress.ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if name in up and not address.is_loopback
    ]
    return min(candidates)[-1] if candidates else None
