"""Tailscale Funnel. Its address is the machine's name in its tailnet, so it lasts."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from pokersite.server import programs
from pokersite.server.errors import SetupError
from pokersite.server.sharing.tunnel import Tunnel

MAC_APP = Path("/Applications/Tailscale.app/Contents/MacOS/Tailscale")
INSTALL = "install Tailscale from https://tailscale.com/download and log in to it"
STATUS_SECONDS = 10

_NOT_ALLOWED = "Tailscale may not publish from this machine yet: allow Funnel at {}, then start again."
# Parts of what `tailscale funnel` prints when it refuses, with the next step for each.
_REFUSALS = {
    "HTTPS must be enabled": (
        "Tailscale needs HTTPS certificates: turn them on as https://tailscale.com/s/https says, then start again."
    ),
    "Funnel not available": _NOT_ALLOWED.format("https://tailscale.com/s/no-funnel"),
    "Access denied": (
        "Tailscale takes no orders from this user: run `sudo tailscale set --operator=$USER`, then start again."
    ),
    "already exists": (
        "Tailscale is serving something else on port 443: stop that (see `tailscale serve status`), then start again."
    ),
    "shields-up": "Tailscale blocks incoming connections: run `tailscale set --shields-up=false`, then start again.",
}


def _environment() -> dict[str, str]:
    return os.environ | {"TAILSCALE_BE_CLI": "1"}  # Without it, the Mac app may open its window instead.


class Funnel(Tunnel):
    title = "Tailscale"
    about_address = "This address stays the same at every start, so your friends can keep it."
    _name = ""
    _is_public = False

    @staticmethod
    def find() -> Path | None:
        return programs.which("tailscale") or (MAC_APP if sys.platform == "darwin" and MAC_APP.exists() else None)

    def launch(self) -> None:
        self._name, self._is_public = self._machine_name(), False
        # Without --bg, Tailscale publishes the port only for as long as this command runs.
        self.run(["funnel", self.target], _environment())

    def read(self, line: str) -> None:
        if line.startswith("Available on the internet"):
            self._is_public = True
        elif self._is_public:
            self.url, self.problem = f"https://{self._name}", None
        elif link := re.search(r"https://\S+/f/(funnel|serve)\S*", line):
            self.problem = _NOT_ALLOWED.format(link[0])
        else:
            self.problem = next((step for words, step in _REFUSALS.items() if words in line), self.problem)

    def _machine_name(self) -> str:
        try:
            answer = subprocess.run(
                [self.program, "status", "--json"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=STATUS_SECONDS,
                env=_environment(),
            )
            status = json.loads(answer.stdout)
            state = status["BackendState"]
        except (OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
            step = "open the Tailscale app" if sys.platform == "darwin" else "run `sudo systemctl start tailscaled`"
            raise SetupError(f"Tailscale is not running: {step}, then start again.") from None
        if state == "NeedsMachineAuth":
            raise SetupError("Tailscale has not approved this machine: do so in its admin console, then start again.")
        if state != "Running":
            step = "connect in its app" if sys.platform == "darwin" else "run `sudo tailscale up`"
            condition = "logged out" if state == "NeedsLogin" else "not connected"
            raise SetupError(f"Tailscale is {condition}: {step}, then start again.")
        if name := str((status.get("Self") or {}).get("DNSName") or "").removesuffix(".").lower():
            return name
        raise SetupError("This machine has no name in Tailscale: turn on MagicDNS in its console, then start again.")
