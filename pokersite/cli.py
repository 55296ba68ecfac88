"""Runs a management command, with the servers it needs, whether the site is up or down."""

import os
import signal
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands

from pokersite.server import schema
from pokersite.server.errors import SetupError
from pokersite.server.servers import Servers

# These commands need no database, or start the servers themselves.
WITHOUT_SERVERS = {
    "serve",
    "web",
    "worker",
    "beat",
    "collectstatic",
    "diffsettings",
    "findstatic",
    "makemessages",
    "compilemessages",
    "startapp",
}
# These commands must see the database as it is, so it is not migrated for them.
WITHOUT_MIGRATING = {
    "backup",
    "restore",
    "check",
    "dbshell",
    "makemigrations",
    "showmigrations",
    "sqlmigrate",
    "squashmigrations",
}


def main() -> None:
    # A signal becomes an exception, so that the servers started for this command are stopped.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        django.setup()
        run(sys.argv)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def needs_servers(command: str, options: list[str]) -> bool:
    if command not in get_commands() or command in WITHOUT_SERVERS or {"-h", "--help"} & set(options):
        return False
    return command != "check" or any(option.startswith("--database") for option in options)


def run(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    if not needs_servers(command, argv[2:]):
        execute_from_command_line(argv)
        return
    with Servers(settings.DATA_FOLDER) as servers:
        if command == "migrate":
            with schema.migration_lock():
                execute_from_command_line(argv)
            return
        if command == "dbshell" and servers.postgres in servers.private:
            os.environ["PATH"] = os.pathsep.join([str(servers.postgres.programs()), *os.get_exec_path()])
        # A command never migrates a database that a running site may be using, on this machine or another.
        if command not in WITHOUT_MIGRATING:
            schema.migrate(only_if_new=not servers.has_idle_private_database())
        execute_from_command_line(argv)
