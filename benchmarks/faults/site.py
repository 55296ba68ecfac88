"""A site with two of each role, whose network, disk, clocks and release can be changed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from benchmarks.faults import network
from benchmarks.faults.chat import Chat
from benchmarks.faults.clocks import Clocks
from benchmarks.faults.plan import FULL_DISK, JUMPS, UPGRADE
from pokersite.server.postgres import DATABASE, ROLE
from pokersite.server.service import wait_until
from tests.cluster import Cluster
from tests.stack import PATIENCE, ROOT

RELEASE = "b9fab064d0e2c64baae23ca6e9578cb13de12ace"
DISK_MEGABYTES = 600


class Site(Cluster):
    ROLES = ("web-1", "web-2", "worker-1", "worker-2", "beat-1", "beat-2")

    def __init__(self, folder: Path, faults: set[str]) -> None:
        """Prepares for these faults. Those that this machine cannot inject are in `skipped`, with the reason."""
        self._cleanup = ExitStack()
        has_disk = FULL_DISK in faults and self._mount(folder / "servers")
        try:
            super().__init__(folder)
            self.chat = Chat()
            self.clocks = Clocks.build(self.path, self.ROLES) if faults & set(JUMPS) else None
            self.release = _unpack_release(self.path / "release") if UPGRADE in faults else None
            sockets = {"postgres": self.folder.postgres_sockets / ".s.PGSQL.5432", "redis": self.folder.redis_socket}
            self.links = {(role, name): network.Link(path) for role in self.ROLES for name, path in sockets.items()}
            for link in self.links.values():
                network.run(link.listen())
        except BaseException:
            self._cleanup.close()
            raise
        if self.release:
            self.program = (sys.executable, self.release / "manage.py")
        reasons = {
            FULL_DISK: "" if has_disk else "a tmpfs cannot be mounted",
            UPGRADE: "" if self.release else "git cannot read the released commit",
            **dict.fromkeys(JUMPS, "" if self.clocks else "it needs Linux and a C compiler"),
        }
        self.skipped = {name: reason for name, reason in reasons.items() if reason and name in faults}

    def __enter__(self) -> Self:
        if self.clocks:
            self._cleanup.enter_context(self.clocks.followed_here())
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            super().__exit__()

    def environment_of(self, role: str) -> dict[str, str]:
        return {
            **super().environment_of(role),
            **(self.clocks.environment_of(role) if self.clocks else {}),
            "DATABASE_URL": f"postgres://{ROLE}@127.0.0.1:{self.links[role, 'postgres'].port}/{DATABASE}",
            "REDIS_URL": f"redis://127.0.0.1:{self.links[role, 'redis'].port}/0",
            "DJANGO_SETTINGS_MODULE": "pokersite.settings" if self.release else "benchmarks.faults.settings",
            "CHAT_PORT": str(self.chat.server_port),
        }

    def start(self, name: str) -> None:
        if name in self.ROLES:
            self.links[name, "redis"].seen["queueing"] = 0
        super().start(name)

    def settle(self) -> None:
        """Waits for every process to work, so that the next fault is the only one. Play goes on with one of a pair."""
        if self.clocks:
            self.clocks.put_right()
        if not wait_until(lambda: all(map(self._is_working, self.ROLES)), PATIENCE):
            raise RuntimeError(f"Not working: {', '.join(r for r in self.ROLES if not self._is_working(r))}")

    def seen(self, effect: str) -> int:
        return sum(link.seen[effect] for link in self.links.values())

    @contextmanager
    def links_in(self, mode: network.Mode, roles: Iterable[str], server: str, delay: float = 0) -> Iterator[None]:
        links = [self.links[role, server] for role in roles]
        for link in links:
            network.run(link.switch(mode, delay))
        yield
        for link in links:
            network.run(link.switch("open"))

    @contextmanager
    def full_disk(self) -> Iterator[None]:
        filler = self.folder.path / "filler"
        with filler.open("wb", buffering=0) as file, suppress(OSError):
            os.posix_fallocate(file.fileno(), 0, max(shutil.disk_usage(filler).free - (1 << 20), 1))
            file.seek(0, os.SEEK_END)
            while True:
                file.write(bytes(4096))
        yield
        filler.unlink()
        self.start("postgres")  # It stops if it has no room for its own log.

    def in_release(self, code: str) -> str:
        command = [*map(str, self.program), "shell", "--no-imports", "--command", code]
        return subprocess.check_output(command, env=self.environment, cwd=self.release, text=True)

    def upgrade(self) -> None:
        """Follows the deployment manual: stops every process, and starts the new release."""
        for role in self.ROLES:
            self.roles[role].terminate()
        for role in self.ROLES:
            self.roles[role].wait(PATIENCE)
        self.release, self.program = None, Cluster.program
        for role in self.ROLES:
            self.start(role)

    def _is_working(self, role: str) -> bool:
        if role not in self.urls:
            return self.roles[role].poll() is None and self.links[role, "redis"].seen["queueing"] > 0
        try:
            return bool(build_opener(ProxyHandler({})).open(f"{self.urls[role]}/healthz", timeout=5).read())
        except HTTPError as unhealthy:  # The site reports a full disk for some seconds after the last failed write.
            return b'"down": ["disk"]' in unhealthy.read()
        except OSError:
            return False

    def _mount(self, folder: Path) -> bool:
        folder.mkdir()
        with suppress(OSError, subprocess.CalledProcessError):
            options = f"size={DISK_MEGABYTES}m,mode=700"
            subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True, capture_output=True)
            self._cleanup.callback(lambda: subprocess.run(["umount", "--lazy", folder], check=True))
            return True
        return False


def _unpack_release(folder: Path) -> Path | None:
    with suppress(OSError, subprocess.CalledProcessError):
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
        folder.mkdir()
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        return folder
    return None
