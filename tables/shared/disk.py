"""Whether the database's disk is full."""

import shutil
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from psycopg.errors import DiskFull

from tables.shared import redis_client

# Postgres stops when it cannot make the next 16 MB file of its log. Until then, some writes still work.
RESERVE_BYTES = 32 * 1024 * 1024
FAILURE_SECONDS = 10


def lacks_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < RESERVE_BYTES


def is_full() -> bool:
    """The private database's disk is measured. Any other database is judged by the writes that it has just refused."""
    is_measured_full = settings.HAS_PRIVATE_DATABASE and lacks_room(settings.DATA_FOLDER.path)
    return is_measured_full or bool(redis_client.recall("disk_full"))


def note_failure(error: BaseException) -> None:
    if isinstance(error.__cause__, DiskFull):
        redis_client.remember("disk_full", True, FAILURE_SECONDS)


def is_cause_of(error: BaseException) -> bool:
    note_failure(error)
    return is_full()


def explanation() -> str:
    return _("The server's disk is full. Games wait, and lose nothing, until whoever runs the site frees some space.")
