"""File locks. The kernel drops one when its holder dies, however it dies, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


def try_lock(file: IO[str] | IO[bytes], mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(path: Path, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
    """Wait for the lock. It lasts until the block ends and every process that inherited the file is gone."""
    with path.open("a+") as file:
        fcntl.flock(file, mode)
        yield file


def is_locked(path: Path) -> bool:
    with path.open("ab+", buffering=0) as file:
        return not try_lock(file, fcntl.LOCK_SH)
