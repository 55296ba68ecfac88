"""A site as an operator runs it: each role by itself, with nothing in common but the settings."""

import os
import secrets
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import psutil

from pokersite.server.folder import DataFolder
from pokersite.server.postgres import DATABASE, ROLE, Postgres
from pokersite.server.redis_server import Redis
from tests.stack import PATIENCE, ROOT, Commands, eventually, free_port

ROLES = ("web-1", "web-2", "worker", "beat")


class Cluster(Commands):
    def __init__(self, folder: Path, **environment):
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

    def __enter__(self):
        try:
            for name in (*self.servers, *ROLES):  # All at once, on an empty database: one of them migrates it.
                self.start(name)
            self.await_health()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for name in self.roles:
            self.kill(name)
        for server in self.servers.values():
            server.kill()

    def start(self, name):
        """Returns once a server answers, and at once for a role."""
        if name in self.servers:
            return self.servers[name].start()
        command = ["web", "--port", str(self.ports[name])] if name in self.ports else [name]
        environment = self.environment | {"POKERSITE_DATA": str(self.path / name)}
        with (self.path / f"{name}.log").open("a") as log:
            pipes = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.roles[name] = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", *command], env=environment, **pipes
            )
        return None

    def stop(self, name):
        """As systemd would."""
        if name in self.servers:
            return self.servers[name].stop()
        self.roles[name].terminate()
        return self.roles[name].wait(PATIENCE)

    def kill(self, name):
        for process in self.processes(name):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if name in self.roles:
            self.roles[name].wait()
        else:
            self.servers[name].await_end()

    def processes(self, name):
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
