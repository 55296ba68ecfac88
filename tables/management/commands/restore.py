import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from pokersite.server.backups import restore
from pokersite.server.installation import as_caller
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Bring back a site that `backup` saved, hands in progress included. The site must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup, or - for the input")
        parser.add_argument("--replace", action="store_true", help="overwrite a site that has players")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with _spooled_input() if file == "-" else _opened(file) as backup:
                made_at = restore(backup, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored the site as it was at {made_at}.")


def _opened(file: str) -> IO[bytes]:
    with as_caller():
        return Path(file).expanduser().open("rb")


def _spooled_input() -> IO[bytes]:
    """Copies the input to a file, because a zip archive is read from its end and a pipe cannot seek."""
    spool = tempfile.TemporaryFile(dir=settings.DATA_FOLDER.path)  # noqa: SIM115 - the caller closes it.
    shutil.copyfileobj(sys.stdin.buffer, spool)
    return spool
