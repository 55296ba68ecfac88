"""Runs a whole site, and restarts any part of it that dies."""

import os
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psycopg

from pokersite import health
from pokersite.server import addresses, registry, schema
from pokersite.server.awake_clock import AwakeClock
from pokersite.server.disk_warning import DiskWarning, refuse_full_disk
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.launcher import Launcher
from pokersite.server.locks import try_lock
from pokersite.server.programs import say
from pokersite.server.restarts import Restarter, StallDetector
from pokersite.server.roles import FIRST_WEB
from pokersite.server.servers import Servers
from pokersite.server.service import Service, roles_in, wait_until
from pokersite.server.sharing import opening
from pokersite.server.sharing.tunnel import Tunnel
from pokersite.server.startup import as_site_process
from pokersite.server.web_load import WebLoad, has_visitors, most_web_processes

START_SECONDS = 120
RESTART_SECONDS = 0.25
CHECK_SECONDS = 2


class Supervisor:
    """`web_processes` fixes the number of web processes. Without it, their number follows the load."""

    def __init__(
        self,
        launcher: Launcher,
        listener: socket.socket,
        servers: Servers,
        tunnel: Tunnel | None,
        web_processes: int | None,
    ) -> None:
        self.folder = servers.folder
        self.launcher = launcher
        self.listener = listener
        self.host, self.port = listener.getsockname()[:2]
        self.url = addresses.local_url(self.host, self.port)
        self.lan_url = addresses.lan_url(self.host, self.port)
        self.tunnel = tunnel
        self.shared_url = tunnel.url if tunnel else None
        self._said_of_tunnel: str | None = None
        self.least_webs, self.most_webs = web_processes or 1, web_processes or most_web_processes()
        self.webs: list[Service] = []
        self.worker = Service(self.folder, "worker")
        self.restarters = [Restarter(server, partial(servers.start, server)) for server in servers.private]
        self.restarters.append(Restarter(self.worker, self._start_worker))
        self.restarters += [Restarter(tunnel, tunnel.launch)] if tunnel else []

    def start(self) -> None:
        health.forget_heartbeat()
        self._start_worker()
        for _ in range(self.least_webs):
            self._start_web(self._new_web())
        if not wait_until(self._is_serving, START_SECONDS):
            raise SetupError(f"The site did not come up: no answer from {', '.join(health.parts_down()) or 'web'}.")

    def watch(self, on_new_address: Callable[[], None] = lambda: None) -> None:
        """Runs until a signal's handler raises."""
        clock, disk_warning = AwakeClock(), DiskWarning()
        timers, load = StallDetector(self.worker, clock.read()), WebLoad(clock.read())
        while True:
            disk_warning.check()
            timers.check(clock.read())
            if self.least_webs < self.most_webs:
                load.read(self.webs, clock.read())
                self.follow_load(load)
            for _ in range(round(CHECK_SECONDS / RESTART_SECONDS)):
                if self.tunnel and self._follow(self.tunnel):
                    on_new_address()
                for restarter in self.restarters:
                    restarter.restart_if_stopped(clock.read())
                time.sleep(RESTART_SECONDS)

    def follow_load(self, load: WebLoad) -> None:
        """Adds a web process, or ends the latest. One that has visitors is kept, so that nobody is cut off."""
        with suppress(SetupError, OSError):  # The site goes on with the processes that it has.
            if load.stays_busy and len(self.webs) < self.most_webs:
                self._start_web(self._new_web(), "added")
                say(f"The site is busy, so it now runs {len(self.webs)} web processes.")
            elif load.stays_quiet and len(self.webs) > self.least_webs and not has_visitors(self.webs[-1], self.port):
                self.webs[-1].stop()
                ended = self.webs.pop()
                self.restarters = [each for each in self.restarters if each.service is not ended]

    def _follow(self, tunnel: Tunnel) -> bool:
        """Reports the tunnel's problem, and restarts the web processes at its new address. Returns if it has one."""
        problem, url = tunnel.problem, tunnel.url
        if problem and problem != self._said_of_tunnel:
            say(problem)
        self._said_of_tunnel = problem
        if url in (None, self.shared_url):
            return False
        self.shared_url = url
        stop_all(self.webs)
        for web in self.webs:
            self._start_web(web)
        return True

    def _new_web(self) -> Service:
        web = Service(self.folder, f"{FIRST_WEB}-{len(self.webs) + 1}" if self.webs else FIRST_WEB)
        self.webs.append(web)
        self.restarters.append(Restarter(web, partial(self._start_web, web)))
        return web

    def _start_web(self, web: Service, occasion: str = "started") -> None:
        web.await_end()
        # The supervisor keeps the port open, so that browsers wait through a restart of a web process.
        self.launcher.start(web, self.listener.fileno(), self.shared_url or "", occasion)

    def _start_worker(self) -> None:
        self.worker.await_end()
        self.launcher.start(self.worker)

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


def migrate_in_child(folder: DataFolder, launcher: Launcher) -> None:
    """Migrating takes tens of megabytes, which the supervisor would keep for as long as it ran."""
    with suppress(psycopg.Error), registry.connect() as database:
        if schema.is_current(database):
            return
    child, (reader, writer) = Service(folder, "migrate"), os.pipe()
    with os.fdopen(reader) as refusals:
        try:
            with os.fdopen(writer, "w"):
                launcher.start(child, writer)
            if refusal := refusals.read():
                raise SetupError(refusal)
        finally:
            child.stop()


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
def running_site(
    folder: DataFolder, host: str, port: int, share: str | None, web_processes: int | None
) -> Iterator[Supervisor]:
    refuse_full_disk(folder)
    with ExitStack() as stack:
        launcher = stack.enter_context(Launcher())
        stack.enter_context(sole_supervisor(folder))
        stop_all(roles_in(folder))  # A killed supervisor's roles may hold the port.
        listener = stack.enter_context(addresses.listen(host, port))
        tunnel = stack.enter_context(opening.opened(share, folder, listener))
        servers = stack.enter_context(Servers(folder))
        migrate_in_child(folder, launcher)
        with as_site_process(signs_sessions=True):
            supervisor = Supervisor(launcher, listener, servers, tunnel, web_processes)
            try:
                supervisor.start()
                yield supervisor
            finally:
                # A second Ctrl-C must not leave the servers running.
                for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                    signal.signal(number, signal.SIG_IGN)
                stop_all([*([tunnel] if tunnel else []), *supervisor.webs, supervisor.worker])
