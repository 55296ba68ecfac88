"""The site's own processes, and every option that uvicorn and Celery are given.

The commands `web`, `worker` and `beat` call these, and `serve` calls `run`.
"""

import asyncio
import logging
import os
import resource
import signal
import socket
import sys
import threading
import time
import warnings
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Any

import django
import uvicorn
import uvloop
from celery import signals
from celery.beat import Service as BeatService
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.utils.module_loading import import_string

from pokersite import static
from pokersite.celery import app
from pokersite.logs import uncaught
from pokersite.server import addresses, garbage, schema
from pokersite.server.errors import SetupError
from pokersite.server.proxies import LOOPBACK, BehindProxies
from pokersite.server.public_url import PublicUrl
from pokersite.server.servers import close_connections
from pokersite.server.sockets import GuardedSocket
from tables.play import uptime
from tables.shared import clock

MAX_SOCKET_MESSAGE = 64 * 1024
ALIVE_SECONDS, IDLE_ALIVE_SECONDS = 0.5, 1
ACCEPTS_A_ROUND = 4
FIRST_WEB = "web"
WORKER_THREADS = 8
OPEN_FILES = (1_048_576, 65_536, 10_240)  # macOS reports no hard limit, yet has one.
PRELOADED = (
    "celery.apps.worker",
    "celery.worker.consumer",
    "kombu.transport.redis",
    "pokersite.beat",
    "pokersite.middleware",
    "tables.socket_urls",
    "tables.tasks",
)

log = logging.getLogger("pokersite.server.roles")  # This module may run as __main__.


def allow_many_sockets() -> None:
    """Each player is an open file, and the usual soft limit is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= limit:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return


class WebServer(uvicorn.Server):
    """Tells the timers that it is alive. Under `serve` it has a name, which its replacement takes over."""

    def __init__(self, config: uvicorn.Config, name: str, *, is_added: bool) -> None:
        super().__init__(config)
        self.name, self.is_added = name, is_added
        self._stopping = asyncio.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.name:
            identity = f"{socket.gethostname()} {settings.DATA_FOLDER.path} {self.name}"
            await asyncio.to_thread(uptime.note_web_start, identity, clock.now(), is_added=self.is_added)
        self._reporting = asyncio.create_task(self._report_alive())

    async def main_loop(self) -> None:
        """uvicorn's wakes ten times a second, only to renew the Date header and to see whether it must stop."""
        while not await self.on_tick(0):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        with suppress(RuntimeError):  # The loop is not running yet, or any more.
            asyncio.get_running_loop().call_soon_threadsafe(self._stopping.set)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        is_spare = self.name not in ("", FIRST_WEB) and not self.server_state.connections
        await super().shutdown(sockets)
        if is_spare:
            await self._reporting
            uptime.forget_web()

    async def _report_alive(self) -> None:
        """Runs on the event loop, so that a frozen or overloaded process stops reporting, and nobody is timed out."""
        while not self.should_exit:
            try:
                await asyncio.to_thread(uptime.note_web_alive, clock.now())
            except Exception:  # If this task ended, the timers would take the process for dead from then on.
                log.exception("The web process could not report that it is alive.")
            await asyncio.sleep(ALIVE_SECONDS if self.server_state.connections else IDLE_ALIVE_SECONDS)


def _tune_interpreter(server: WebServer) -> None:
    garbage.collect_only_after_growth(server.server_state.connections)
    # A thread waits this long for the interpreter lock after each database call, which is several times a commit.
    sys.setswitchinterval(0.001)


def web(
    listener: socket.socket, application: Any = None, *, shared_url: str = "", name: str = "", is_added: bool = False
) -> None:
    allow_many_sockets()
    host, port = listener.getsockname()[:2]
    shared = PublicUrl.parse(shared_url) if shared_url else None
    if shared:
        settings.PUBLIC_URL, settings.IS_SHARED = shared.origin, True
        # Every visitor arrives from loopback, and only the tunnel's headers tell them apart.
        settings.TRUSTED_PROXIES = [*settings.TRUSTED_PROXIES, *LOOPBACK]
    settings.ALLOWED_HOSTS = addresses.allowed_hosts(host, PublicUrl.from_environment(), shared)
    settings.LAN_URL = addresses.lan_url(host, port)
    config = uvicorn.Config(
        BehindProxies(application or import_string(settings.ASGI_APPLICATION), settings.TRUSTED_PROXIES),
        proxy_headers=False,
        lifespan="off",
        backlog=8192,  # After a restart everyone connects at once, and one who finds no room waits for seconds.
        ws=GuardedSocket,
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # GuardedSocket offers a kind that needs no memory for each socket.
        ws_ping_interval=60,
        timeout_graceful_shutdown=3,
        server_header=False,
        # Paths hold secret links, and uvicorn logs a socket's path at the level "info".
        access_log=False,
        log_level="warning",
        log_config=None,
    )
    server = WebServer(config, name, is_added=is_added)
    _tune_interpreter(server)
    # libuv accepts one connection from each listener in each round of its loop. With one listener a busy site would be
    # slow to let people in. With many, a crowd's handshakes would make the rounds long for those who are playing.
    listeners = [listener, *(listener.dup() for _ in range(ACCEPTS_A_ROUND - 1))]
    uvloop.run(server.serve(listeners))


def worker() -> None:
    warnings.simplefilter("ignore", SecurityWarning)  # Celery warns of running as root, which is allowed here.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Celery announces its shutdown there.
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They import every view, and `serve` runs them.
    # With threads, a slow task holds up no other, memory is shared, and nothing forks, which is unsafe on macOS.
    options: Any = dict.fromkeys(["quiet", "without_gossip", "without_mingle", "without_heartbeat"], True)
    service = app.Worker(pool_cls="threads", concurrency=WORKER_THREADS, **options)
    service.start()
    sys.exit(service.exitcode)


def beat() -> None:
    """It sends the tasks by name, so it need not import them."""
    BeatService(app, scheduler_cls=import_string(settings.CELERY_BEAT_SCHEDULER)).start()


def _beat_in_thread(**_: object) -> None:
    threading.Thread(target=beat, name="beat", daemon=True).start()


def end_with_supervisor() -> None:
    """Standard input is a pipe from the supervisor, which closes when that dies."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(5)
    os._exit(1)


def _migrate(refusals: int) -> None:
    django.setup()
    try:
        schema.migrate()
    except SetupError as error:
        os.write(refusals, str(error).encode())
    close_connections()


def load_code() -> None:
    """Imports what the roles would, so that they share it."""
    for module in PRELOADED:
        import_module(module)
    static.own_files()


def run(name: str, *arguments: str) -> None:
    """Runs one of `serve`'s processes."""
    uncaught.send_to_log()
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    match name, arguments:
        case "migrate", [descriptor]:
            _migrate(int(descriptor))
        case "worker", []:
            signals.worker_ready.connect(_beat_in_thread)
            worker()
        case _, [descriptor, url, occasion]:
            web(socket.socket(fileno=int(descriptor)), shared_url=url, name=name, is_added=occasion == "added")


if __name__ == "__main__":
    run(*sys.argv[1:])
