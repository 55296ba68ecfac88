import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from pokersite.server import backups
from pokersite.server.installation import as_caller
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Save the whole site in one file, while it runs or not. The file holds every card, so keep it private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default=".", help="a new file, a folder for one, or - for the output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            return backups.back_up(sys.stdout.buffer)
        path = Path(file).expanduser()
        try:
            with as_caller():
                if path.is_dir():
                    path /= backups.file_name(datetime.now(UTC))
                if path.exists():
                    raise CommandError(f"{path} exists already. Name a new file.")
            backups.save(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        with as_caller():
            return self.stdout.write(f"Saved {path} ({path.stat().st_size / 1e6:,.1f} MB).")
