"""Tracks the site's running processes on every machine. Each holds a database lock, which is released when it ends."""

import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from django.conf import settings
from django.db import connection

from pokersite.database.pool import SERVER_TIMEOUTS
from pokersite.server.errors import SetupError

# Advisory locks have two-part keys, and these are the first parts. The second part of SIGNING is a secret key's hash.
RUNNING, SIGNING = int.from_bytes(b"runs"), int.from_bytes(b"sign")
CHECK_SECONDS = 2
MAX_SKEW_SECONDS = 0.5

_HELD = """
    SELECT objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid = %s AND granted AND pid <> pg_backend_pid()
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""

log = logging.getLogger(__name__)


def connect() -> psycopg.Connection:
    """A connection outside the pool, whose locks last until it is closed."""
    database = psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}, autocommit=True)
    database.execute(SERVER_TIMEOUTS)
    return database


def count_processes(database: psycopg.Connection) -> int:
    return database.execute(_HELD, [RUNNING]).rowcount


def block_processes(database: psycopg.Connection) -> bool:
    """Stops the site's processes from starting until the connection is closed. Returns False if one is running."""
    return database.execute("SELECT pg_try_advisory_lock(%s, 0)", [RUNNING]).fetchone() == (True,)


def clock_lead(database: psycopg.Connection) -> float:
    """The seconds by which this machine's clock is certainly ahead of the database's. Behind is negative."""
    before = time.time()
    ((theirs,),) = database.execute("SELECT extract(epoch FROM clock_timestamp())::float8")
    return float(max(before - theirs, 0) + min(time.time() - theirs, 0))


class Registration:
    def __init__(self, *, signs_sessions: bool) -> None:
        digest = hashlib.sha256(f"presence:{settings.SECRET_KEY}".encode()).digest()
        self.key = int.from_bytes(digest[:4]) >> 1 if signs_sessions else None
        self.is_skewed = False
        self.database = self._take_locks()

    def _take_locks(self) -> psycopg.Connection:
        database = connect()
        database.execute("SELECT pg_advisory_lock_shared(%s, 0)", [RUNNING])
        if self.key is not None:
            database.execute("SELECT pg_advisory_lock_shared(%s, %s)", [SIGNING, self.key])
        return database

    def check_key(self) -> None:
        if self.key is not None and any(key != self.key for (key,) in self.database.execute(_HELD, [SIGNING])):
            raise SetupError(
                "POKERSITE_SECRET_KEY must be the same for every web process, and a running one has another."
            )

    def check_clock(self) -> None:
        lead = clock_lead(self.database)
        was_skewed, self.is_skewed = self.is_skewed, abs(lead) > MAX_SKEW_SECONDS
        if self.is_skewed and not was_skewed:
            log.warning(
                "This machine's clock is %.1f seconds %s the database's. Run NTP: timers need all machines to agree.",
                abs(lead),
                "ahead of" if lead > 0 else "behind",
            )

    def keep_locks(self, stopping: threading.Event) -> None:
        """Takes the locks again after Postgres has restarted."""
        while not stopping.wait(CHECK_SECONDS):
            with suppress(psycopg.Error):
                if self.database.closed:
                    self.database = self._take_locks()
                self.check_clock()


@contextmanager
def registered(*, signs_sessions: bool) -> Iterator[None]:
    registration, stopping = Registration(signs_sessions=signs_sessions), threading.Event()
    keeper = threading.Thread(target=registration.keep_locks, args=[stopping], name="registration", daemon=True)
    keeper.start()
    try:
        registration.check_key()
        yield
    finally:
        stopping.set()
        keeper.join(CHECK_SECONDS)
        if not keeper.is_alive():  # The thread hangs if the database does. The process is ending anyway.
            registration.database.close()
