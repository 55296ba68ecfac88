"""The private Redis, or Valkey. It saves nothing: all that matters is in Postgres."""

import socket

from pokersite.server import programs
from pokersite.server.folder import DataFolder
from pokersite.server.service import Server

PACKAGE = programs.Package("Redis", ("valkey-server", "redis-server"), apt="redis-server", brew="valkey", dnf="valkey")


class Redis(Server):
    def __init__(self, folder: DataFolder) -> None:
        super().__init__(folder, "redis")

    def launch(self) -> None:
        program = programs.obtain(PACKAGE, lambda: programs.which("redis-server", "valkey-server"))
        options = {
            "port": "0",
            "unixsocket": str(self.folder.redis_socket),
            "unixsocketperm": "600",
            "dir": str(self.folder.sockets),
            "save": "",
            "hz": "2",  # Its housekeeping, ten times a second by default, would be a fifth of an idle site's work.
        }
        words = (word for name, value in options.items() for word in (f"--{name}", value))
        self.spawn([program, *words], env=programs.in_plain_locale())

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(2)
            return probe.connect_ex(str(self.folder.redis_socket)) == 0
