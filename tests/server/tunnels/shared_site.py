"""A site that is started with `--share`, through stand-ins for the tunnel programs and a real TLS proxy."""

import json
import os
import re
import shlex
import socket
import ssl
import sys
from contextlib import closing, suppress
from http.client import HTTPSConnection
from types import SimpleNamespace

from tests.programs import CONFINED_CADDY, chromium_flags, find_chromium, obtain_caddy
from tests.server.tunnels import stand_in
from tests.stack import PATIENCE, Stack, eventually, free_port


def install_stand_in(folder, program, mood="works", proxy=None):
    """Puts a program of this name in the folder. stand_in.py lists the moods."""
    (folder / f"{program}.json").write_text(json.dumps({"mood": mood, "proxy": proxy}))
    command = shlex.join([sys.executable, "-I", stand_in.__file__, str(folder), program])
    (folder / program).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (folder / program).chmod(0o755)


class SharedSite(Stack):
    """`url` is its address on loopback, and `shared_url` is the one that friends use."""

    def __init__(self, folder):
        self.programs, self.proxy_port = folder / "programs", free_port()
        self.programs.mkdir()
        super().__init__(folder, PATH=os.pathsep.join([str(self.programs), *os.get_exec_path()]))
        proxy = {"caddy": str(obtain_caddy()), "port": self.proxy_port, "options": CONFINED_CADDY}
        for program in ("tailscale", "cloudflared"):  # Both, so that a real one is never run.
            install_stand_in(self.programs, program, proxy=proxy)

    def share(self, *program):
        """Starts the site, and returns once it answers through the proxy. Tailscale's address lasts over a restart."""
        self.start("--share", *program)
        self.await_tunnel()
        return self

    @property
    def shared_url(self):
        return re.findall(r"Friends anywhere can join at (https://\S+)/ ", self.output)[-1]

    def await_tunnel(self):
        def answers():
            with suppress(OSError, StopIteration):
                return self.through_tunnel("/healthz").status == 200

        eventually(answers)

    def through_tunnel(self, path, **headers):
        """The response to a GET over TLS, with the certificate checked, and its body as `.text`."""
        name = self.shared_url.removeprefix("https://")
        trust = ssl.create_default_context(cafile=next(self.programs.glob("**/authorities/local/root.crt")))
        with closing(HTTPSConnection(name)) as connection:
            line = socket.create_connection(("127.0.0.1", self.proxy_port), PATIENCE)
            connection.sock = trust.wrap_socket(line, server_hostname=name)
            connection.request("GET", path, headers={key.replace("_", "-"): text for key, text in headers.items()})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def launch_browser(self, chromium):
        """A browser in which the tunnels' host names lead to the proxy."""
        rules = ",".join(f"MAP *.{domain} 127.0.0.1:{self.proxy_port}" for domain in ("ts.net", "trycloudflare.com"))
        flags = [*chromium_flags(rules), "--ignore-certificate-errors"]  # The proxy signs its own.
        return chromium.launch(executable_path=find_chromium(SimpleNamespace(chromium=chromium)), args=flags)
