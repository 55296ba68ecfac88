"""Runs a management command, with the servers it needs, whether the site is up or down."""

import errno
import os
import signal
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands

from pokersite.server import installation, schema
from pokersite.server.errors import SetupError
from pokersite.server.programs import say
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
# These commands only read or change what a site already has, so they make no new site in the default folder.
FOR_EXISTING_SITE = {
    "audit",
    "backup",
    "changepassword",
    "cleanup",
    "clearsessions",
    "dumpdata",
    "import_games",
    "pack_hands",
    "token",
    "twostep_off",
}


def main() -> None:
    # A signal becomes an exception, so that the servers started for this command are stopped.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        if command_in(sys.argv) == "sync":  # It is a client of a site elsewhere, so it needs no settings or data here.
            from pokersite.sync import command

            return command.main(sys.argv[2:])
        choose_site(sys.argv)
        django.setup()
        run(sys.argv)
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit("The disk is full. Free some space, then try again.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def command_in(argv: list[str]) -> str:
    return argv[1] if len(argv) > 1 else "help"


def choose_site(argv: list[str]) -> None:
    """A checkout may run a site of its own on a machine that also has an installed one."""
    command, is_checkout = command_in(argv), Path(argv[0]).name == "manage.py"
    if command == "help" or {"-h", "--help"} & set(argv) or (is_checkout and command == "serve"):
        return
    installation.adopt(prefers_own_site=is_checkout, needs_callers_files=command in ("backup", "restore"))


def refuse_missing_site(command: str) -> None:
    if not settings.HAS_PRIVATE_DATABASE or settings.DATA_FOLDER.has_database():
        return
    if command == "backup" or (command in FOR_EXISTING_SITE and not installation.is_site_named()):
        raise SetupError(
            f"There is no site in {settings.DATA_FOLDER.path}. Run this as the user who runs the site, "
            "and with the same POKERSITE_DATA or DATABASE_URL."
        )


def needs_servers(command: str, options: list[str]) -> bool:
    if command not in get_commands() or command in WITHOUT_SERVERS or {"-h", "--help"} & set(options):
        return False
    return command != "check" or any(option.startswith("--database") for option in options)


def run(argv: list[str]) -> None:
    command = command_in(argv)
    if not needs_servers(command, argv[2:]):
        execute_from_command_line(argv)
        return
    refuse_missing_site(command)
    with Servers(settings.DATA_FOLDER) as servers:
        say(schema.which_site())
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
