"""One long-running program of a site, which any later process can find and stop."""

import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from pokersite.server.awake_clock import AwakeClock
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.locks import is_locked, locked

GRACE_SECONDS = 10


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    waited = AwakeClock()
    while not condition():
        if waited.read() > seconds:
            return False
        time.sleep(0.05)
    return True


class Service:
    """The program inherits a lock on its pid file. An unlocked file is stale, so its pid is never signalled."""

    def __init__(self, folder: DataFolder, name: str, stop_signal: int = signal.SIGTERM) -> None:
        self.folder = folder
        self.name = name
        self.stop_signal = stop_signal
        self.pid_file: Path = folder.run / f"{name}.pid"
        self.child: subprocess.Popen[bytes] | None = None

    def has_ended(self) -> bool:
        """True once the program and all that it forked are gone."""
        if self.child:
            self.child.poll()
        return not is_locked(self.pid_file)

    def is_running(self) -> bool:
        """Cheaper than `process`, for asking several times a second."""
        return self.child.poll() is None if self.child else is_locked(self.pid_file)

    def process(self) -> psutil.Process | None:
        if self.has_ended():
            return None
        with suppress(ValueError, psutil.NoSuchProcess):
            process = psutil.Process(int(self.pid_file.read_text()))
            return None if process.status() == psutil.STATUS_ZOMBIE else process
        return None

    @contextmanager
    def claimed(self) -> Iterator[int]:
        """The emptied and locked pid file, for the program to inherit."""
        self.reap()
        with locked(self.pid_file) as file:
            file.truncate(0)
            yield file.fileno()

    def spawn(self, command: Sequence[str | Path], pass_fds: Sequence[int] = (), **options: Any) -> None:
        with self.claimed() as descriptor:
            self.child = subprocess.Popen(
                command,
                pass_fds=[descriptor, *pass_fds],
                # The child writes its own pid, because this process could be killed before it did so.
                preexec_fn=lambda: os.write(descriptor, b"%d" % os.getpid()),
                # Ctrl-C then reaches only this process, which stops the services in order.
                start_new_session=True,
                **options,
            )

    def reap(self) -> None:
        if self.child:
            self.child.wait()
            if self.child.stdin:
                self.child.stdin.close()
            self.child = None

    def ask_to_stop(self) -> None:
        if process := self.process():
            with suppress(ProcessLookupError):
                os.kill(process.pid, self.stop_signal)

    def kill(self) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                for member in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()

    def await_end(self) -> None:
        if not wait_until(self.has_ended, GRACE_SECONDS):
            self.kill()
        if not wait_until(self.has_ended, GRACE_SECONDS):
            raise SetupError(f"Part of an earlier {self.name} is still running. It has {self.pid_file} open.")
        self.reap()

    def stop(self) -> None:
        self.ask_to_stop()
        self.await_end()


def roles_in(folder: DataFolder) -> list[Service]:
    """Every role that a supervisor has run in the folder. Earlier releases ran beat as a process of its own."""
    extra_webs = sorted(file.stem for file in folder.run.glob("web-*.pid"))
    return [Service(folder, name) for name in ("web", *extra_webs, "worker", "beat", "migrate")]


class Server(Service, ABC):
    """A private server. It has a log of its own, since it may outlive the command that started it."""

    START_SECONDS = 120  # Postgres may have a long log to replay after a crash.
    LOG_BYTES = 1_000_000

    @abstractmethod
    def launch(self) -> None: ...

    @abstractmethod
    def answers(self) -> bool: ...

    def is_running(self) -> bool:
        """A server that another command started may have died and left children, which hold its lock."""
        return super().is_running() if self.child else bool(self.process())

    @property
    def log(self) -> Path:
        return self.folder.logs / f"{self.name}.log"

    def spawn(self, command: Sequence[str | Path], pass_fds: Sequence[int] = (), **options: Any) -> None:
        if self.log.exists() and self.log.stat().st_size > self.LOG_BYTES:
            self.log.replace(self.log.with_suffix(".old.log"))
        with self.log.open("ab") as log:
            super().spawn(command, pass_fds, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd="/", **options)

    def start(self) -> None:
        """Returns once the server answers. A server that is already running is reused."""
        if self.process() and self._comes_up():
            return
        self.stop()
        self.folder.create_sockets_folder()
        self.launch()
        if not self._comes_up():
            tail = "\n".join(self.log.read_text(errors="replace").splitlines()[-8:])
            raise SetupError(f"{self.name.title()} did not start. {self.log} ends:\n{tail}")

    def _comes_up(self) -> bool:
        wait_until(lambda: not self.process() or self.answers(), self.START_SECONDS)
        return self.answers()
