"""The site's own processes, and every option that uvicorn and Celery are given.

The commands `web`, `worker` and `beat` call these.
`serve` runs `python -m pokersite.server.roles ROLE [FD [SHARED_URL]]`.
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
from typing import Any

import uvicorn
import uvloop
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.utils.module_loading import import_string

from pokersite.celery import app
from pokersite.logs import uncaught
from pokersite.server import addresses, garbage
from pokersite.server.proxies import LOOPBACK, BehindProxies
from pokersite.server.public_url import PublicUrl
from pokersite.server.sockets import GuardedSocket
from tables.play import uptime
from tables.shared import clock

MAX_SOCKET_MESSAGE = 64 * 1024
ALIVE_SECONDS = 0.5
WORKER_THREADS = 8
OPEN_FILES = (1_048_576, 65_536, 10_240)  # macOS reports no hard limit, yet has one.

log = logging.getLogger("pokersite.server.roles")  # Under `serve`, this module's name is __main__.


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


async def _report_alive(server: uvicorn.Server) -> None:
    """Runs on the event loop, so that a frozen or overloaded process stops reporting, and nobody is timed out."""
    while not server.should_exit:
        try:
            if server.started:
                await asyncio.to_thread(uptime.note_web_alive, clock.now())
        except Exception:  # If this task ended, the timers would take the process for dead from then on.
            log.exception("The web process could not report that it is alive.")
        await asyncio.sleep(ALIVE_SECONDS)


async def _serve(server: uvicorn.Server, listener: socket.socket) -> None:
    reporting = asyncio.create_task(_report_alive(server))
    try:
        await server.serve([listener])
    finally:
        reporting.cancel()


def _tune_interpreter() -> None:
    garbage.collect_only_after_growth()
    # A thread waits this long for the interpreter lock after each database call, which is several times a commit.
    sys.setswitchinterval(0.001)


def web(listener: socket.socket, application: Any = None, *, shared_url: str = "") -> None:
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
    _tune_interpreter()
    uvloop.run(_serve(uvicorn.Server(config), listener))


def worker() -> None:
    warnings.simplefilter("ignore", SecurityWarning)  # Celery warns of running as root, which is allowed here.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Celery announces its shutdown there.
    # With threads, a slow task holds up no other, memory is shared, and nothing forks, which is unsafe on macOS.
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    _celery("worker", "--pool=threads", f"--concurrency={WORKER_THREADS}", *options)


def beat() -> None:
    _celery("beat")


def _celery(*arguments: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They import every view, and `serve` or `web` runs them.
    app.start(["--quiet", *arguments])


def end_with_supervisor() -> None:
    """Standard input is a pipe from the supervisor, which closes when that dies."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(5)
    os._exit(1)


if __name__ == "__main__":
    uncaught.send_to_log()
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    match sys.argv[1:]:
        case ["web", descriptor]:
            web(socket.socket(fileno=int(descriptor)))
        case ["web", descriptor, url]:
            web(socket.socket(fileno=int(descriptor)), shared_url=url)
        case ["worker"]:
            worker()
        case ["beat"]:
            beat()
        case _:
            sys.exit(__doc__)
