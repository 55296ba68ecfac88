"""What the supervisor does about a service that has died or stalled."""

from collections.abc import Callable
from dataclasses import dataclass

from pokersite import health
from pokersite.server.errors import HostingError
from pokersite.server.programs import say
from pokersite.server.service import Service

STEADY_SECONDS = 10
LONGEST_PAUSE = 30
STALL_SECONDS = 30


@dataclass
class Watch:
    """Restarts a service: at once, then after longer and longer pauses while it keeps dying young."""

    service: Service
    start: Callable[[], None]
    pause: float = 0
    started_at: float = float("-inf")

    def revive(self, now: float) -> None:
        if self.service.process() or now < self.started_at + self.pause:
            return
        died_young = now < self.started_at + self.pause + STEADY_SECONDS
        self.pause = min(self.pause * 2, LONGEST_PAUSE) if died_young else 1
        self.started_at = now
        say(f"The {self.service.name} process stopped. Starting it again.")
        try:
            self.start()
        except (HostingError, OSError) as error:
            say(str(error))


@dataclass
class StallWatch:
    """Ends timers that run but no longer tick, so that they are restarted. Setting the clock back does that to beat."""

    services: list[Service]
    alive_at: float

    def check(self, now: float) -> None:
        if health.has_heartbeat():
            self.alive_at = now
        elif now > self.alive_at + STALL_SECONDS:
            self.alive_at = now
            down = health.parts_down()
            say(f"Not working for {STALL_SECONDS} seconds: {', '.join(down)}.")
            for service in self.services if down == ["timers"] else []:
                service.kill()
