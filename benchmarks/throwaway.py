"""A site that lasts for one benchmark."""

import os
import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import django

from tests.cluster import Cluster
from tests.stack import Stack

AnyCluster = TypeVar("AnyCluster", bound=Cluster)


@contextmanager
def throwaway_site(*options: str) -> Iterator[Any]:
    """A started `Stack` on loopback, with this process's Django set up on its database."""
    untyped: Any = Stack
    with _folder() as folder:
        site = untyped(folder)
        try:
            _join(site.start(*options))
            yield site
        finally:
            site.stop()


@contextmanager
def throwaway_cluster(make: Callable[[Path], AnyCluster]) -> Iterator[AnyCluster]:
    """A started `Cluster`, whose processes nothing restarts, with this process's Django set up on its database."""
    with _folder() as folder, make(folder) as cluster:
        _join(cluster)
        yield cluster


@contextmanager
def _folder() -> Iterator[Path]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the site is stopped and deleted.
    for variable in list(os.environ):
        if variable in ("DATABASE_URL", "REDIS_URL") or variable.startswith("POKERSITE_"):
            del os.environ[variable]
    with tempfile.TemporaryDirectory(prefix="pokersite-benchmark-") as folder:
        yield Path(folder)


def _join(site: Any) -> None:
    os.environ.update(site.environment)
    django.setup()
