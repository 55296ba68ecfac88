"""The private servers, shared by the site and any number of commands. The last user to leave stops them."""

import fcntl
import shutil
from contextlib import ExitStack
from typing import Self

from django.db import connection

from pokersite import environment, health
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.locks import is_locked, locked, try_lock
from pokersite.server.postgres import Postgres
from pokersite.server.redis_server import Redis
from pokersite.server.service import Server


def close_connections() -> None:
    """Close this process's connections to the database. The next query opens new ones."""
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


class Servers:
    """Each process that uses the servers shares the `users` lock. It takes `control` to start, stop or leave them."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.postgres = Postgres(folder)
        self.all: dict[str, Server] = {"DATABASE_URL": self.postgres, "REDIS_URL": Redis(folder)}
        self.private = [server for variable, server in self.all.items() if not environment.external_url(variable)]

    def __enter__(self) -> Self:
        for variable, fault in (("DATABASE_URL", health.database_fault), ("REDIS_URL", health.redis_fault)):
            if environment.external_url(variable) and (reason := fault()):
                raise SetupError(f"Cannot use the server that {variable} names: {reason}")
        with ExitStack() as stack:
            self._membership = stack.enter_context(locked(self.folder.lock("users"), fcntl.LOCK_SH))
            stack.callback(self._leave)
            for server in self.private:
                self.start(server)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._exit:
            close_connections()  # An open pool would complain of the shutdown.

    def start(self, server: Server) -> None:
        with locked(self.folder.lock("control")):
            server.start()

    def has_idle_private_database(self) -> bool:
        return self.postgres in self.private and not is_locked(self.folder.lock("serve"))

    def _leave(self) -> None:
        with locked(self.folder.lock("control")):
            fcntl.flock(self._membership, fcntl.LOCK_UN)
            if not try_lock(self._membership):
                return
            for server in self.all.values():
                server.stop()
            if self.folder.sockets != self.folder.run:
                shutil.rmtree(self.folder.sockets, ignore_errors=True)
