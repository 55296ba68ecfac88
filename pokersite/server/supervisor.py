"""Runs a whole site, and restarts any part of it that dies."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from pokersite import health
from pokersite.server import addresses
from pokersite.server.awake_clock import AwakeClock
from pokersite.server.disk_warning import DiskWarning, refuse_full_disk
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.locks import try_lock
from pokersite.server.programs import say
from pokersite.server.restarts import Restarter, StallDetector
from pokersite.server.servers import Servers
from pokersite.server.service import Service, wait_until
from pokersite.server.sharing import opening
from pokersite.server.sharing.tunnel import Tunnel
from pokersite.server.startup import as_site_process

ROLES = ("web", "worker", "beat")
START_SECONDS = 120


class Supervisor:
    def __init__(self, folder: DataFolder, listener: socket.socket, servers: Servers, tunnel: Tunnel | None) -> None:
        self.folder = folder
        self.listener = listener
        self.host, port = listener.getsockname()[:2]
        self.url = addresses.local_url(self.host, port)
        self.lan_url = addresses.lan_url(self.host, port)
        self.tunnel = tunnel
        self.shared_url = tunnel.url if tunnel else None
        self._said_of_tunnel: str | None = None
        self.roles = [Service(folder, name) for name in ROLES]
        self.restarters = [Restarter(server, partial(servers.start, server)) for server in servers.private]
        self.restarters += [Restarter(role, partial(self._spawn, role)) for role in self.roles]
        self.restarters += [Restarter(tunnel, tunnel.launch)] if tunnel else []

    def start(self) -> None:
        health.forget_heartbeat()
        for role in self.roles:
            self._spawn(role)
        if not wait_until(self._is_serving, START_SECONDS):
            raise SetupError(f"The site did not come up: no answer from {', '.join(health.parts_down()) or 'web'}.")

    def watch(self, on_new_address: Callable[[], None] = lambda: None) -> None:
        """Runs until a signal's handler raises."""
        clock, disk_warning = AwakeClock(), DiskWarning()
        timers = StallDetector([role for role in self.roles if role.name != "web"], clock.read())
        while True:
            disk_warning.check()
            if self.tunnel and self._follow(self.tunnel):
                on_new_address()
            for restarter in self.restarters:
                restarter.restart_if_stopped(clock.read())
            timers.check(clock.read())
            time.sleep(0.25)

    def _follow(self, tunnel: Tunnel) -> bool:
        """Reports the tunnel's problem, and restarts the web process at its new address. Returns whether it has one."""
        problem, url = tunnel.problem, tunnel.url
        if problem and problem != self._said_of_tunnel:
            say(problem)
        self._said_of_tunnel = problem
        if url in (None, self.shared_url):
            return False
        self.shared_url = url
        web = self.roles[ROLES.index("web")]
        web.ask_to_stop()
        self._spawn(web)
        return True

    def _spawn(self, role: Service) -> None:
        # The supervisor keeps the port open, so that browsers wait through a restart of the web process.
        descriptors = [self.listener.fileno()] if role.name == "web" else []
        shared = [self.shared_url] if descriptors and self.shared_url else []
        environment = os.environ | {"POKERSITE_DATA": str(self.folder.path)}
        role.await_end()
        role.spawn(
            [sys.executable, "-m", "pokersite.server.roles", role.name, *map(str, descriptors), *shared],
            descriptors,
            stdin=subprocess.PIPE,
            env=environment,
            cwd=Path(__file__).parents[2],
        )

    def _is_serving(self) -> bool:
        for restarter in self.restarters:
            if not restarter.service.process():
                raise SetupError(f"The {restarter.service.name} process stopped while the site was starting.")
        if not health.has_heartbeat() or health.parts_down():  # The first is cheap, and the last to come true.
            return False
        web = HTTPConnection(urlsplit(self.url).netloc, timeout=2)
        try:
            web.request("GET", "/healthz")
            return web.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            web.close()


def stop_all(services: list[Service]) -> None:
    for service in services:
        service.ask_to_stop()
    for service in services:
        service.await_end()


@contextmanager
def sole_supervisor(folder: DataFolder) -> Iterator[None]:
    with folder.lock("serve").open("a+") as file:
        # The wait is for a command that checks whether the site is up, which holds the lock for an instant.
        if not wait_until(lambda: try_lock(file), 1):
            file.seek(0)
            raise SetupError(
                f"The site in {folder.path} is already running (process {file.read()}). "
                "For a second site, set POKERSITE_DATA to another folder."
            )
        file.truncate(0)
        print(os.getpid(), end="", file=file, flush=True)
        yield


@contextmanager
def running_site(folder: DataFolder, host: str, port: int, share: str | None) -> Iterator[Supervisor]:
    refuse_full_disk(folder)
    with sole_supervisor(folder):
        stop_all([Service(folder, name) for name in ROLES])  # A killed supervisor's roles may hold the port.
        with (
            addresses.listen(host, port) as listener,
            opening.opened(share, folder, listener) as tunnel,
            Servers(folder) as servers,
            as_site_process(signs_sessions=True),
        ):
            supervisor = Supervisor(folder, listener, servers, tunnel)
            try:
                supervisor.start()
                yield supervisor
            finally:
                # A second Ctrl-C must not leave the servers running.
                for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                    signal.signal(number, signal.SIG_IGN)
                stop_all([tunnel, *supervisor.roles] if tunnel else supervisor.roles)
