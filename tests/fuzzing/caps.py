"""Caps on what one input may cost. They count this process's CPU time, so a busy machine does not trip them."""

import resource
import signal
from contextlib import contextmanager
from typing import NamedTuple

import psutil


class OutOfTime(BaseException):
    """Not an `Exception`, which a parser might catch."""


class Caps(NamedTuple):
    seconds: float = 3
    megabytes: int = 300  # Above what the process holds already. Only Linux enforces it.

    @contextmanager
    def applied(self):
        """Raises `OutOfTime` or `MemoryError` in the code that goes past a cap."""
        usual = resource.getrlimit(resource.RLIMIT_AS)
        handler = signal.signal(signal.SIGPROF, _interrupt)
        if psutil.LINUX:
            most = psutil.Process().memory_info().vms + (self.megabytes << 20)
            resource.setrlimit(resource.RLIMIT_AS, (most, usual[1]))
        signal.setitimer(signal.ITIMER_PROF, self.seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, handler)
            resource.setrlimit(resource.RLIMIT_AS, usual)


def _interrupt(*_):
    raise OutOfTime
