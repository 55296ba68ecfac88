"""The real site, started as a host starts it."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import redis

from pokersite.health import HEARTBEAT
from pokersite.server.folder import DataFolder
from pokersite.server.service import Service, roles_in, wait_until
from pokersite.server.sharing import tunnel

ROOT = Path(__file__).parent.parent
SERVICES = ("web", "worker", "redis", "postgres")
PATIENCE = 120


def free_port():
    """It is below those that the system hands out, one of which might be taken before a site listens on it."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", 10_000 + secrets.randbelow(22_000))) as listener:
            return listener.getsockname()[1]


def eventually(condition):
    """Asks less and less often, because asking a site takes CPU from what is being waited for."""
    deadline, pause = time.monotonic() + PATIENCE, 0.01
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause)
        pause = min(pause * 1.3, 0.25)


class Commands:
    """Runs management commands with a site's `environment`."""

    program = (sys.executable, ROOT / "manage.py")

    def manage(self, *arguments, check=True, **options):
        """Run a manage.py command to its end, and return it with `.stdout`, `.stderr` and `.returncode`."""
        with self.spawn(*arguments, **options) as command:
            try:
                output = command.communicate(timeout=PATIENCE)
            finally:
                command.terminate()
        assert not (check and command.returncode), "".join(output)
        return subprocess.CompletedProcess(arguments, command.returncode, *output)

    def python(self, code):
        """What the code prints in `manage.py shell`."""
        return self.manage("shell", "--no-imports", "--command", code).stdout.strip()

    def spawn(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*self.program, *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, text=True, **pipes | options)


class Stack(Commands):
    """`manage.py serve` on a port and a data folder of its own, both kept across restarts."""

    def __init__(self, folder, **environment):
        self.folder = DataFolder(folder.resolve() / "data")
        self.log = folder / "serve.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.supervisor = None
        self.environment = os.environ | {
            "POKERSITE_DATA": str(self.folder.path),
            "DJANGO_SETTINGS_MODULE": "pokersite.settings",
            "POKERSITE_CROWD": "1000",  # Every test's visitors come from one address.
            **environment,
        }

    def copy_database(self, cluster):
        """Gives the site a copy of a stopped Postgres's folder."""
        self.folder.create()
        shutil.copytree(cluster, self.folder.cluster)
        return self

    def start(self, *options):
        """Returns once the site is healthy."""
        with self.log.open("w") as log:
            self.supervisor = self.spawn("serve", "--port", self.port, *options, stdout=log, stderr=log)
        wait_until(lambda: "Ctrl-C" in self.output or self.supervisor.poll() is not None, PATIENCE)
        assert "Ctrl-C" in self.output, self.output
        return self

    def stop(self):
        """SIGTERM. Whatever a killed supervisor left behind goes too."""
        if self.supervisor:
            self.supervisor.terminate()
            self.supervisor.wait(PATIENCE)
        for service in self._services():
            service.stop()

    def kill(self):
        """kill -9 of every process. All are frozen first, so that none sees another go."""
        self.supervisor.send_signal(signal.SIGSTOP)
        processes = self.processes()
        for act in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    act(process)
        self.supervisor.kill()
        self.supervisor.wait()
        eventually(lambda: all(service.has_ended() for service in self._services()))

    def kill_service(self, name):
        """kill -9 of one of SERVICES. Returns once its replacement runs; `await_health` waits for the rest."""
        victim = self.process(name)
        victim.kill()
        eventually(lambda: self.process(name) not in (None, victim))
        if name == "worker":  # The victim's last heartbeat would pass for health a few seconds more.
            with redis.Redis(unix_socket_path=str(self.folder.redis_socket)) as client:
                client.delete(HEARTBEAT)

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def request(self, method, path, **headers):
        """The response, with its body as `.text`."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, headers={name.replace("_", "-"): text for name, text in headers.items()})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def down(self):
        return json.loads(self.get("/healthz").text)["down"]

    def await_health(self):
        eventually(lambda: not self.down())

    @property
    def output(self):
        """All that the latest start has printed and logged."""
        return self.log.read_text() if self.log.exists() else ""

    @property
    def setup_link(self):
        return re.search(r"http://\S+/setup/\S+", self.output)[0]

    def process(self, name):
        return Service(self.folder, name).process()

    def running(self):
        """The process of each service that is running, by its name."""
        return {service.name: process for service in self._services() if (process := service.process())}

    def processes(self):
        """Every service's processes."""
        leaders = list(self.running().values())
        return leaders + [child for leader in leaders for child in leader.children(recursive=True)]

    def _services(self):
        if not self.folder.run.exists():
            return []
        return roles_in(self.folder) + [Service(self.folder, name) for name in ("redis", "postgres", tunnel.SERVICE)]
