"""The backups that `serve` makes by itself, in the data folder."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
from django.conf import settings
from django.db import DatabaseError

from pokersite.server import backups
from pokersite.server.errors import SetupError
from pokersite.server.programs import say
from pokersite.server.servers import close_connections
from tables.models import Player
from tables.shared import disk

PREFIX = "daily-"
CHECK_SECONDS = 600


def back_up_if_due(folder: Path, now: datetime, keep: int) -> None:
    """Goes by the dates of the files, so that a site that runs for one evening a week is backed up too."""
    made = sorted(folder.glob(f"{PREFIX}*.zip"))
    # A file's name gives its time, and the names sort in that order.
    if any(_name(now - timedelta(days=1)) < file.name <= _name(now) for file in made):
        return
    if not Player.objects.filter(is_bot=False).exists():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    for abandoned in folder.glob(f"{backups.DRAFT_PREFIX}*"):
        abandoned.unlink()
    expected_size = made[-1].stat().st_size if made else 0
    if shutil.disk_usage(folder).free < 2 * (expected_size + disk.RESERVE_BYTES):
        raise SetupError("The disk is nearly full. Free some space on it.")
    backups.save(folder / _name(now))
    for old in made[: max(len(made) + 1 - keep, 0)]:
        old.unlink()


def _name(moment: datetime) -> str:
    return PREFIX + backups.file_name(moment)


def _keep_backing_up(stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            back_up_if_due(settings.DATA_FOLDER.backups, datetime.now(UTC), settings.DAILY_BACKUPS)
        except (SetupError, OSError, DatabaseError, psycopg.Error) as error:
            if not stopping.is_set():
                say(f"The daily backup failed, and will be tried again. {' '.join(str(error).split())}")
        finally:
            close_connections()
        stopping.wait(CHECK_SECONDS)


@contextmanager
def in_background() -> Iterator[None]:
    """A backup that is under way at the end of the block is abandoned, and is made again at the next start."""
    stopping = threading.Event()
    if settings.DAILY_BACKUPS:
        threading.Thread(target=_keep_backing_up, args=[stopping], name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
