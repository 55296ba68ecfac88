"""A backup is a zip of pg_dump's archive, the secret key, and a note of which release made it."""

import json
import os
import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.conninfo import make_conninfo

from pokersite import environment
from pokersite.server import postgres, registry, schema, secret_key
from pokersite.server.errors import SetupError
from pokersite.server.installation import as_caller
from pokersite.server.programs import in_plain_locale, say

FORMAT = 1
ABOUT, DUMP = "about.json", "database.dump"
DRAFT_PREFIX = ".pokersite-draft-"
PREFIXES = ("tables", "auth", "django")  # The database may hold somebody else's tables too.

_DROP_SITE_TABLES = f"""
    DO $$ DECLARE ours record; BEGIN
        FOR ours IN
            SELECT relname, CASE relkind WHEN 'r' THEN 'TABLE' ELSE 'SEQUENCE' END AS kind FROM pg_class
            WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'S')
                AND relname ~ '^({"|".join(PREFIXES)})_'
            ORDER BY relkind DESC
        LOOP
            EXECUTE format('DROP %s IF EXISTS %I CASCADE', ours.kind, ours.relname);
        END LOOP;
    END $$;
"""


def back_up(file: IO[bytes]) -> None:
    """Saves the site as it is at one moment. People can keep playing meanwhile."""
    with schema.migration_lock() as database, ZipFile(file, "w") as backup:
        migrations = _query(database, "SELECT app, name FROM django_migrations")
        # A command such as `audit` leaves empty tables. A site that has run has a player, or a link for its first.
        if not any(_query(database, f"SELECT 1 FROM tables_{name} LIMIT 1") for name in ("player", "setuptoken")):
            raise SetupError(f"There is nothing to back up: no site has run in {environment.site_location()}.")
        secret_key.warn_if_changed()
        about = {"format": FORMAT, "made_at": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "migrations": migrations}
        backup.writestr(ABOUT, json.dumps(about))
        backup.writestr(environment.KEY_FILE, settings.SECRET_KEY)
        options = ["--format=custom", *(f"--table={prefix}_*" for prefix in PREFIXES), _address()]
        with (
            _running(database, "pg_dump", *options, stdout=subprocess.PIPE) as dump,
            backup.open(DUMP, "w", force_zip64=True) as inside,
        ):
            shutil.copyfileobj(dump.stdout, inside)


def save(path: Path) -> None:
    """Backs up to a private file. It is written under another name first, so that half a backup is never used."""
    with as_caller():
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX)
    try:
        with os.fdopen(descriptor, "wb") as file:
            back_up(file)
            file.flush()
            os.fsync(descriptor)
        with as_caller():
            Path(draft).rename(path)
    finally:
        with as_caller():
            Path(draft).unlink(missing_ok=True)


def file_name(made_at: datetime) -> str:
    return f"pokersite-{made_at:%Y%m%d-%H%M%S}.zip"


def restore(file: IO[bytes], *, replace: bool) -> str:
    """Restores the whole backup or changes nothing. Returns the time at which the backup was made."""
    with tempfile.NamedTemporaryFile(dir=settings.DATA_FOLDER.path) as dump:
        made_at, key = _unpack(file, dump)
        with schema.migration_lock() as database:
            if not registry.block_processes(database):
                raise SetupError("The site is running. Stop every process of it first.")
            if not replace and _query(database, "SELECT 1 FROM tables_player WHERE NOT is_bot LIMIT 1"):
                raise SetupError("This site has players already. To overwrite all that it holds, add --replace.")
            _load(database, Path(dump.name))
    _adopt_key(key)
    schema.migrate()
    return made_at


def _unpack(file: IO[bytes], dump: IO[bytes]) -> tuple[str, str]:
    try:
        with ZipFile(file) as backup:
            # These would raise `OSError`, which must go on meaning trouble with the disk.
            if any(f.header_offset < 0 or f.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for f in backup.infolist()):
                raise BadZipFile
            about = json.loads(backup.read(ABOUT))
            if about["format"] != FORMAT or schema.unknown_migrations(map(tuple, about["migrations"])):
                raise SetupError("This backup was made by a newer release. Upgrade first.")
            with backup.open(DUMP) as inside:
                shutil.copyfileobj(inside, dump)
            dump.flush()
            return str(about["made_at"]), backup.read(environment.KEY_FILE).decode()
    except (BadZipFile, EOFError, LookupError, OverflowError, RuntimeError, TypeError, ValueError, zlib.error):
        raise SetupError("This is not a whole backup: it is damaged, or `backup` did not make it.") from None


def _load(database: psycopg.Connection, dump: Path) -> None:
    """pg_restore cannot drop a newer release's tables in its own transaction, so its script is run inside ours."""
    psql_options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", _address()]
    with _running(database, "psql", *psql_options, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as psql:
        psql.stdin.write(f"BEGIN; SET client_min_messages = error; {_DROP_SITE_TABLES}".encode())
        script = ["--no-owner", "--no-acl", "--file=-", str(dump)]
        with _running(database, "pg_restore", *script, stdout=subprocess.PIPE) as pg_restore:
            shutil.copyfileobj(pg_restore.stdout, psql.stdin)
        psql.stdin.write(b"COMMIT;\n")
    database.execute("ANALYZE")


def _adopt_key(key: str) -> None:
    """Switches to the backup's key, which signed its sessions. A guest has no other way to log in."""
    if key == settings.SECRET_KEY:
        return
    if os.environ.get("POKERSITE_SECRET_KEY", "").strip():
        say(f"Warning: set POKERSITE_SECRET_KEY to the backup's {environment.KEY_FILE}, or guests cannot come back.")
        return
    with tempfile.NamedTemporaryFile("w", dir=settings.DATA_FOLDER.path, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(settings.DATA_FOLDER.path / environment.KEY_FILE)


def _query(database: psycopg.Connection, query: str) -> list[Any]:
    try:
        return database.execute(query.encode()).fetchall()
    except psycopg.errors.UndefinedTable:
        return []


def _address() -> str:
    """The address leaves out the password, because anyone on the machine can read a command line."""
    parameters = connection.get_connection_params()
    plain = {name: value for name, value in parameters.items() if isinstance(value, str | int) and name != "password"}
    return f"--dbname={make_conninfo('', **plain)}"


@contextmanager
def _running(database: psycopg.Connection, name: str, *options: str, **pipes: Any) -> Iterator[Any]:
    program = postgres.client(name, database.info.server_version // 10_000)
    password = connection.get_connection_params().get("password")
    variables = in_plain_locale() | ({"PGPASSWORD": password} if password else {})
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen([program, *options], env=variables, cwd="/", stderr=errors, **pipes)
        # If the program has stopped reading, its exit status below gives the reason.
        with suppress(BrokenPipeError) if "stdin" in pipes else nullcontext(), process:
            yield process
        if process.wait():
            errors.seek(0)
            raise SetupError(f"{name} failed: {errors.readline().decode(errors='replace').strip()}")
