"""How many web processes `serve` needs."""

import os
from contextlib import suppress

import psutil

from pokersite.server.service import Service

# Shares of one core, which is all that a Python process can use.
BUSY, QUIET = 0.7, 0.1
BUSY_SECONDS, QUIET_SECONDS = 6, 600


def most_web_processes() -> int:
    """One core is left for Postgres and the worker."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(cores - 1, 1)


def has_visitors(web: Service, port: int) -> bool:
    with suppress(psutil.Error):
        if process := web.process():
            return any(each.raddr and each.laddr[1:] == (port,) for each in process.net_connections("tcp"))
    return False


class WebLoad:
    def __init__(self, now: float) -> None:
        self._used: dict[psutil.Process, float] = {}
        self._read_at = self._busy_since = self._quiet_since = now

    def read(self, webs: list[Service], now: float) -> None:
        before, self._used = self._used, {}
        for web in webs:
            with suppress(psutil.Error):
                if process := web.process():
                    self._used[process] = sum(process.cpu_times()[:2])
        used = sum(seconds - before.get(process, seconds) for process, seconds in self._used.items())
        available = (now - self._read_at) * len(webs)
        has_changed = before.keys() != self._used.keys()
        if has_changed or used < BUSY * available:
            self._busy_since = now
        if has_changed or used > QUIET * available:
            self._quiet_since = now
        self._read_at = now

    @property
    def stays_busy(self) -> bool:
        return self._read_at - self._busy_since >= BUSY_SECONDS

    @property
    def stays_quiet(self) -> bool:
        return self._read_at - self._quiet_since >= QUIET_SECONDS
