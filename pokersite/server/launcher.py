"""Starts `serve`'s web processes and worker.

On Linux they are forked from one process that has the site's code loaded, so they share its memory and start at once.
Forking is unsafe on macOS. There, and if that process has died, each is a new Python.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Self

from pokersite.server import roles
from pokersite.server.service import GRACE_SECONDS, Service

ROOT = Path(__file__).parents[2]
MAX_REQUEST = 4096


class Launcher:
    """Enter it before taking any lock, opening any connection or starting any thread: a fork would inherit them."""

    def __init__(self) -> None:
        self._template: tuple[int, socket.socket] | None = None

    def __enter__(self) -> Self:
        # Every role's standard input is this pipe, which closes when the supervisor dies.
        self._input, self._input_writer = os.pipe()
        if sys.platform == "linux":
            self._fork_template()
        return self

    def __exit__(self, *_: object) -> None:
        self._end_template()
        os.close(self._input)
        os.close(self._input_writer)

    def start(self, service: Service, descriptor: int | None = None, *options: str) -> None:
        """Runs `roles.run` as the service, which gets a copy of the descriptor."""
        descriptors = [] if descriptor is None else [descriptor]
        if self._template:
            requests = self._template[1]
            with suppress(OSError), service.claimed() as pid_file:
                socket.send_fds(requests, [json.dumps([service.name, *options]).encode()], [pid_file, *descriptors])
                if requests.recv(1):
                    return
            self._end_template()
            service.stop()
        service.spawn(
            [sys.executable, "-m", roles.__name__, service.name, *map(str, descriptors), *options],
            descriptors,
            stdin=self._input,
            env=os.environ | {"POKERSITE_DATA": str(service.folder.path)},
            cwd=ROOT,
        )

    def _fork_template(self) -> None:
        roles.load_code()
        gc.collect()
        gc.freeze()  # A collection writes to every object that it visits, which would copy their pages.
        sys.stdout.flush()
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if pid := os.fork():
            theirs.close()
            ours.settimeout(GRACE_SECONDS)
            self._template = pid, ours
            return
        ours.close()
        os.dup2(self._input, 0)
        os.close(self._input_writer)
        _fork_on_request(theirs)

    def _end_template(self) -> None:
        if self._template:
            (pid, requests), self._template = self._template, None
            requests.close()
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _fork_on_request(requests: socket.socket) -> NoReturn:
    os.setsid()  # Ctrl-C then reaches only the supervisor, which stops the services in order.
    os.chdir(ROOT)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel reaps the children.
    while True:
        try:
            request, descriptors, *_ = socket.recv_fds(requests, MAX_REQUEST, 2)
            if not request:
                os._exit(0)
            if not os.fork():
                break
        except OSError:
            os._exit(1)
        for descriptor in descriptors:
            os.close(descriptor)

    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.write(descriptors[0], b"%d" % os.getpid())
    with requests:
        requests.send(b"!")
    name, *options = json.loads(request)
    with suppress(KeyboardInterrupt):
        roles.run(name, *map(str, descriptors[1:]), *options)
    sys.exit()
