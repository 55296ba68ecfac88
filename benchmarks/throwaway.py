"""A site that lasts for one benchmark."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django

from tests.stack import Stack


@contextmanager
def throwaway_site() -> Iterator[Any]:
    """A started `Stack` on loopback, with this process's Django set up on its database."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the site is stopped and deleted.
    for variable in list(os.environ):
        if variable in ("DATABASE_URL", "REDIS_URL") or variable.startswith("POKERSITE_"):
            del os.environ[variable]
    untyped: Any = Stack
    with tempfile.TemporaryDirectory(prefix="pokersite-benchmark-") as folder:
        site = untyped(Path(folder))
        try:
            site.start()
            os.environ.update(site.environment)
            django.setup()
            yield site
        finally:
            site.stop()
