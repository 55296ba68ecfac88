"""The real proxy, with deploy/Caddyfile and TLS."""

import subprocess
from contextlib import contextmanager

from tests.programs import CONFINED_CADDY, obtain_caddy
from tests.stack import ROOT


@contextmanager
def caddy(folder, url, web_ports):
    """Starts Caddy at the address, in front of the web processes. It may not answer yet."""
    (folder / "Caddyfile").write_text((ROOT / "deploy/Caddyfile").read_text().replace("{\n", CONFINED_CADDY, 1))
    settings = {"POKERSITE_URL": url, "POKERSITE_WEB": " ".join(f"127.0.0.1:{port}" for port in web_ports)}
    with (folder / "proxy.log").open("w") as log:
        command = [obtain_caddy(), "run", "--config", folder / "Caddyfile"]
        proxy = subprocess.Popen(command, env=settings | {"HOME": str(folder)}, stdout=log, stderr=log)
    try:
        yield
    finally:
        proxy.kill()
        proxy.wait()
