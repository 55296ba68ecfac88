import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pokersite.server.backups import back_up


class Command(BaseCommand):
    help = "Save the whole site in one file, while it runs or not. The file holds every card, so keep it private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default=".", help="a new file, a folder for one, or - for the output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            return back_up(sys.stdout.buffer)
        path = Path(file).expanduser()
        if path.is_dir():
            path /= f"pokersite-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file.")
        try:
            # The backup is written in a temporary folder first, so that a partial file is never mistaken for a complete
            # one.
            with tempfile.TemporaryDirectory(dir=path.parent) as aside:
                with (Path(aside) / "draft").open("wb") as draft:
                    os.fchmod(draft.fileno(), 0o600)
                    back_up(draft)
                    draft.flush()
                    os.fsync(draft.fileno())
                Path(draft.name).rename(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        return self.stdout.write(f"Saved {path} ({path.stat().st_size / 1e6:,.1f} MB).")
