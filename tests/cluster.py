"""A site as an operator runs it: each role by itself, with nothing in common but the settings."""

import os
import secrets
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import psutil

from pokersite.server.folder import DataFolder
from pokersite.server.postgres import DATABASE, ROLE, Postgres
from pokersite.server.redis_server import Redis
from tests.stack import PATIENCE, Commands, eventually, free_port


class Cluster(Commands):
    ROLES: tuple[str, ...] = ("web-1", "web-2", "worker", "beat")

    def __init__(self, folder: Path, **environment: str) -> None:
        self.path = folder.resolve()
        self.folder = DataFolder(self.path / "servers")
        self.folder.create()
        self.servers = {"postgres": Postgres(self.folder), "redis": Redis(self.folder)}
        self.ports = {"web-1": free_port(), "web-2": free_port()}
        self.urls = {name: f"http://127.0.0.1:{port}" for name, port in self.ports.items()}
        self.roles = {}
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "pokersite.settings",
            "DATABASE_URL": f"postgres://{ROLE}@{quote(str(self.folder.postgres_sockets), safe='')}:5432/{DATABASE}",
            "REDIS_URL": f"unix://{self.folder.redis_socket}",
            "POKERSITE_SECRET_KEY": secrets.token_hex(32),
            "POKERSITE_DATA": str(self.path / "commands"),
            **environment,
        }

    def __enter__(self) -> Self:
        try:
            for name in (*self.servers, *self.ROLES):  # All at once, on an empty database: one of them migrates it.
                self.start(name)
            self.await_health()
        except BaseException as failure:
            failure.add_note(self.output)
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for name in self.roles:
            self.kill(name)
        for server in self.servers.values():
            server.kill()

    def start(self, name: str) -> None:
        """Returns once a server answers, and at once for a role."""
        if name in self.servers:
            return self.servers[name].start()
        command = ["web", "--port", str(self.ports[name])] if name in self.ports else [name.partition("-")[0]]
        with (self.path / f"{name}.log").open("a") as log:
            pipes = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            checkout = self.program[-1].parent  # Celery imports from the current folder first.
            self.roles[name] = subprocess.Popen(
                [*self.program, *command], env=self.environment_of(name), cwd=checkout, **pipes
            )
        return None

    def environment_of(self, role: str) -> dict[str, str]:
        return self.environment | {"POKERSITE_DATA": str(self.path / role)}

    def stop(self, name: str) -> int | None:
        """As systemd would."""
        if name in self.servers:
            return self.servers[name].stop()
        self.roles[name].terminate()
        return self.roles[name].wait(PATIENCE)

    def kill(self, name: str) -> None:
        for process in self.processes(name):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if name in self.roles:
            self.roles[name].wait()
        else:
            self.servers[name].await_end()

    def processes(self, name: str) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if name in self.servers:
                leader = self.servers[name].process()
            else:
                leader = psutil.Process(self.roles[name].pid) if self.roles[name].poll() is None else None
            return [leader, *leader.children(recursive=True)] if leader else []
        return []

    def is_healthy(self, web):
        try:
            return build_opener(ProxyHandler({})).open(f"{self.urls[web]}/healthz", timeout=5).status == 200
        except OSError:
            return False

    def await_health(self):
        eventually(lambda: all(map(self.is_healthy, self.urls)))

    @property
    def output(self):
        return "".join(path.read_text() for path in sorted(self.path.glob("*.log")))
