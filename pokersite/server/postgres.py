"""The private Postgres."""

import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from pokersite.server import postgres_account, programs
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.service import Server
from pokersite.server.web_load import most_web_processes

ROLE = DATABASE = "pokersite"
OLDEST = 14  # Django's limit.
FETCHED = 17
# The first of these that the machine has decides the case of letters. Plain C knows only those of ASCII.
LOCALES = ("en_US.UTF-8", "C") if sys.platform == "darwin" else ("C.UTF-8", "en_US.UTF-8", "C")

# Packages keep the server off PATH, so that versions can stand side by side.
USUAL_PLACES = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
]
OPTIONS = {
    "listen_addresses": "",
    "port": "5432",  # No port is opened. The number is only part of the socket's name.
    "unix_socket_permissions": "0700",
    # Each web process, and the worker, may open 20. The rest are for commands.
    "max_connections": str(max(20 * (most_web_processes() + 3), 100)),
    # A failed statement and its error can quote cards and secret links. The site logs the error's code instead.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
    "max_logical_replication_workers": "0",  # Otherwise a process waits for ever to start them.
    # Shared memory files would pile up in /dev/shm after kill -9.
    "dynamic_shared_memory_type": "mmap",
}


def version_in(folder: Path) -> int | None:
    """The major version of the server in a folder of programs, if it is complete and its account can run it."""
    with suppress(OSError):
        if (folder / "initdb").exists():
            return _version_of(folder / "postgres", **postgres_account.unprivileged())
    return None


def _version_of(program: Path, **options: Any) -> int | None:
    with suppress(OSError):
        answer = subprocess.run([program, "-V"], capture_output=True, cwd="/", **options)
        if match := re.search(rb"\(PostgreSQL\) (\d+)", answer.stdout):
            return int(match[1])
    return None


def _folders() -> list[Path]:
    usual = [folder for place in USUAL_PLACES for folder in sorted(Path("/").glob(place), reverse=True)]
    return usual + programs.search_path()


def client(name: str, version: int) -> Path:
    """Finds the client nearest to the server's version. An older one fails, and a newer one's dump may not load."""

    def nearest() -> Path | None:
        found = {folder / name: _version_of(folder / name) or 0 for folder in _folders()}
        return min((program for program in found if found[program] >= version), key=found.__getitem__, default=None)

    return programs.obtain(package(version), nearest)


def find(version: int | None) -> Path | None:
    """The folder of programs for that major version, or for any that will do."""
    for folder in _folders():
        found = version_in(folder)
        if found and (found == version if version else found >= OLDEST):
            return folder
    return None


def package(version: int | None) -> programs.Package:
    return programs.Package(
        title=f"Postgres {version or f'{OLDEST} or later'}",
        conda=(f"postgresql={version}",) if version else (f"postgresql={FETCHED}", f"postgresql>={OLDEST}"),
        apt=f"postgresql-{version}" if version else "postgresql",
        brew=f"postgresql@{version or FETCHED}",
        dnf="postgresql-server",
    )


class Postgres(Server):
    def __init__(self, folder: DataFolder) -> None:
        super().__init__(folder, "postgres", signal.SIGINT)  # SIGTERM would wait for every client to leave.
        self.cluster = folder.cluster

    def programs(self) -> Path:
        if not self.cluster.exists():
            return programs.obtain(package(None), lambda: find(None))
        try:
            version = int((self.cluster / "PG_VERSION").read_text())
        except (OSError, ValueError):
            raise SetupError(f"{self.cluster} is not a whole Postgres database. Restore it from a backup.") from None
        try:
            return programs.obtain(package(version), lambda: find(version))
        except SetupError as error:
            raise SetupError(
                f"The database in {self.cluster} was made by Postgres {version}, "
                f"and no other major version can open it.\n{error}"
            ) from None

    def launch(self) -> None:
        folder = self.programs()
        postgres_account.allow_traversal([self.folder.path, self.folder.sockets])
        if not self.cluster.exists():
            self._initialise(folder / "initdb")
        self._clear_stale_locks()
        with (
            postgres_account.reachable_path(self.cluster) as (cluster, cluster_fds),
            postgres_account.reachable_path(self.folder.postgres_sockets) as (sockets, socket_fds),
        ):
            options = [f"--{name}={value}" for name, value in OPTIONS.items()]
            command: list[str | Path] = [folder / "postgres", "-D", cluster, "-k", sockets, *options]
            self.spawn(command, cluster_fds + socket_fds, **postgres_account.unprivileged())

    def _initialise(self, initdb: Path) -> None:
        """Builds the cluster in a temporary folder and then renames it, so that a half-made cluster is never used."""
        for abandoned in self.folder.path.glob("postgres-draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix="postgres-draft-", dir=self.folder.path))
        options = [f"--username={ROLE}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        with postgres_account.reachable_path(draft) as (path, fds):
            for locale in LOCALES:
                done = subprocess.run(
                    [initdb, "-D", path, *options, f"--lc-ctype={locale}"],
                    pass_fds=fds,
                    cwd="/",
                    capture_output=True,
                    **postgres_account.unprivileged(),
                )
                if b"invalid locale" not in done.stderr:
                    break
        if done.returncode:
            raise SetupError(f"Postgres could not make a database in {draft}:\n{done.stderr.decode().strip()}")
        draft.rename(self.cluster)

    def _clear_stale_locks(self) -> None:
        """After a crash, Postgres will not start if any process at all now has its old pid."""
        pid_file = self.cluster / "postmaster.pid"
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(pid_file.read_text().partition("\n")[0]))
            if self.cluster.samefile(process.cwd()):
                raise SetupError(f"Process {process.pid}, not started by the site, has {self.cluster} open. Stop it.")
        pid_file.unlink(missing_ok=True)
        shutil.rmtree(self.folder.postgres_sockets, ignore_errors=True)

    def connect(self) -> psycopg.Connection:
        host = str(self.folder.postgres_sockets)
        return psycopg.connect(host=host, port=5432, user=ROLE, dbname="postgres", autocommit=True, connect_timeout=2)

    def answers(self) -> bool:
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def start(self) -> None:
        super().start()
        with self.connect() as connection:
            if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [DATABASE]).rowcount:
                connection.execute(f"CREATE DATABASE {DATABASE}")
