"""A Cloudflare quick tunnel. It needs no account, and gets a new address each time that it starts."""

import os
import re
from pathlib import Path

from pokersite.server import programs
from pokersite.server.sharing.tunnel import Tunnel

INSTALL = "install cloudflared from https://github.com/cloudflare/cloudflared/releases"

# A failure to get a tunnel quotes the address of the service, which is api.trycloudflare.com.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_BLOCKED = "cloudflared cannot reach Cloudflare yet: check the internet connection, and that port 7844 is not blocked."


class QuickTunnel(Tunnel):
    title = "cloudflared"
    about_address = (
        "This address may take a minute to work, and it changes at each start. Friends then need the new link, and a "
        "guest arrives as a new person unless they have set a password. Tailscale gives an address that lasts."
    )
    _has_connected = False

    @staticmethod
    def find() -> Path | None:
        return programs.which("cloudflared")

    def launch(self) -> None:
        self._has_connected = False
        # The user's own configuration, in a file or in TUNNEL_ variables, could publish something else.
        options = ["--config", os.devnull, "--no-autoupdate", "--grace-period", "1s", "--url", self.target]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        self.run(["tunnel", *options], environment)

    def read(self, line: str) -> None:
        if not self.url:
            if address := _ADDRESS.search(line):
                self.url = address[0]
            elif "failed to request quick Tunnel" in line:
                self.problem = "cloudflared cannot reach Cloudflare: check the internet connection, then start again."
        elif re.match(r"\S+ INF Registered tunnel connection", line):
            self._has_connected, self.problem = True, None
        elif not self._has_connected:
            self.problem = _BLOCKED if "Failed to dial" in line else self.problem
        elif re.match(r'\S+ ERR Register tunnel error from server side error="Unauthorized', line):
            # Cloudflare has dropped the tunnel, as it may during a sleep. cloudflared would retry it for ever.
            self.ask_to_stop()
