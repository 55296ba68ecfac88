"""POKERSITE_URL: the address at which players reach the site."""

import ipaddress
import os
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from pokersite.server.errors import SetupError

USUAL_PORTS = {"http": 80, "https": 443}
HOST_NAME = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z0-9]([a-z0-9-]*[a-z0-9])?")


def _mistake(rule: str) -> SetupError:
    """The value is not repeated: a database's URL may have been pasted here."""
    return SetupError(f"POKERSITE_URL {rule}, as in https://poker.example.com.")


def _as_browsers_send(host: str) -> str:
    if ":" in host:
        return f"[{ipaddress.IPv6Address(host)}]"
    name = host.removesuffix(".").encode("idna").decode()
    if not HOST_NAME.fullmatch(name):
        raise ValueError
    return name


@dataclass(frozen=True)
class PublicUrl:
    scheme: str
    host: str
    port: int

    @classmethod
    def from_environment(cls) -> Self | None:
        text = os.environ.get("POKERSITE_URL", "").strip()
        return cls.parse(text) if text else None

    @classmethod
    def parse(cls, text: str) -> Self:
        if not text.lower().startswith(("http://", "https://")):
            raise _mistake("must begin with https:// or http://")
        try:
            parts = urlsplit(text)
            host, port = _as_browsers_send(parts.hostname or ""), parts.port
        except ValueError:
            raise _mistake("must name one host, and a port only if it is unusual") from None
        if port == 0 or host in {"0.0.0.0", "[::]"}:
            raise _mistake("must be an address that players can open")
        if "@" in parts.netloc:
            raise _mistake("must hold no user name or password")
        if parts.path.strip("/") or parts.query or parts.fragment:
            raise _mistake("must have no path: the site needs a host name to itself")
        return cls(parts.scheme, host, port or USUAL_PORTS[parts.scheme])

    @property
    def is_secure(self) -> bool:
        return self.scheme == "https"

    @property
    def has_usual_port(self) -> bool:
        return self.port == USUAL_PORTS[self.scheme]

    @property
    def netloc(self) -> str:
        return self.host if self.has_usual_port else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"
