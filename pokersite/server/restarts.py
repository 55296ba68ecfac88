"""Restarts a service that has died or stalled."""

from collections.abc import Callable
from dataclasses import dataclass
from subprocess import SubprocessError

from pokersite import health
from pokersite.server.errors import SetupError
from pokersite.server.programs import say
from pokersite.server.service import Service

STEADY_SECONDS = 10
LONGEST_PAUSE = 30
STALL_SECONDS = 30


@dataclass
class Restarter:
    """Restarts a service at once. If it keeps stopping soon after its start, the pause before each restart grows."""

    service: Service
    start: Callable[[], None]
    pause: float = 0
    started_at: float = float("-inf")

    def restart_if_stopped(self, now: float) -> None:
        if self.service.is_running() or now < self.started_at + self.pause:
            return
        stopped_early = now < self.started_at + self.pause + STEADY_SECONDS
        self.pause = min(self.pause * 2, LONGEST_PAUSE) if stopped_early else 1
        self.started_at = now
        say(f"The {self.service.name} process stopped. Starting it again.")
        try:
            self.start()
        except (SetupError, OSError, SubprocessError) as error:
            say(str(error))


@dataclass
class StallDetector:
    """Kills the worker if the timers stop ticking, so that it is restarted."""

    worker: Service
    alive_at: float

    def check(self, now: float) -> None:
        if health.has_heartbeat():
            self.alive_at = now
        elif now > self.alive_at + STALL_SECONDS:
            self.alive_at = now
            down = health.parts_down()
            say(f"Not working for {STALL_SECONDS} seconds: {', '.join(down)}.")
            if down == ["timers"]:
                self.worker.kill()
