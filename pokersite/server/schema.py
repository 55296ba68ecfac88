"""Brings the database's tables up to date."""

import pkgutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from pokersite import environment
from pokersite.server import registry
from pokersite.server.errors import SetupError

MIGRATION_LOCK = int.from_bytes(b"migrate")


@contextmanager
def migration_lock() -> Iterator[psycopg.Connection]:
    """Only one process at a time migrates, backs up or restores. The lock is in the database, so it spans machines."""
    with registry.connect() as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield holder


def unknown_migrations(migrations: Iterable[tuple[str, str]]) -> list[str]:
    """The names of the given migrations that this release does not have."""
    known = MigrationLoader(None).disk_migrations
    return sorted(".".join(migration) for migration in migrations if migration not in known)


def which_site() -> str:
    """A sentence that names the site, so that nobody takes a new one for their own."""
    with registry.connect() as database:
        try:
            is_empty = not database.execute("SELECT FROM tables_player LIMIT 1").rowcount
        except psycopg.errors.UndefinedTable:
            is_empty = True
    return f"Using the site in {environment.site_location()}.{' It is new, and has no players.' * is_empty}"


def is_current(database: psycopg.Connection) -> bool:
    """Compares only the migrations' names, because loading them takes a tenth of a second and megabytes."""
    try:
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except psycopg.errors.UndefinedTable:
        return False
    return applied == {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([f"{app.path}/migrations"])
    }


def migrate(*, only_if_new: bool = False) -> None:
    try:
        with migration_lock() as holder:
            if is_current(holder):
                return
            executor = MigrationExecutor(connection)
            applied = executor.loader.applied_migrations
            if only_if_new and applied:
                return
            if unknown := unknown_migrations(key for key in applied if key[0] == "tables"):
                raise SetupError(
                    f"The database belongs to a newer release: it has the migration {unknown[-1]}. "
                    "Upgrade, or restore a backup that this release made."
                )
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return
            if registry.count_processes(holder):
                raise SetupError(
                    "This release must change the database, which an older one is still using. "
                    "Stop every process of the site, then start again."
                )
            call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, psycopg.Error) as error:
        raise SetupError(f"Cannot bring the database up to date: {' '.join(str(error).split())}") from None
