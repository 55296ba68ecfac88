"""The clock of a tournament in person. It is worked out from when it was started, stopped and moved, so it needs no
task to advance it, and it runs on while the site is down.
"""

from itertools import takewhile

from engine.tournament import Level, Stage, levels

MINUTE_MS = 60_000
LAST_LEVEL = 2 * levels.MAX_LEVELS  # A clock that is left running stops here.
MOVES = ("previous", "next", "more", "less")


class Clock:
    def __init__(self, structure: tuple[Level, ...]) -> None:
        self.structure = structure
        self._end = levels.start_of(structure, LAST_LEVEL)
        self._played = self._furthest = 0
        self._running_since: int | None = None

    def played(self, now: int) -> int:
        running = 0 if self._running_since is None else max(now - self._running_since, 0)
        return min(self._played + running, self._end)

    def stage(self, now: int) -> Stage:
        return levels.stage_at(self.structure, self.played(now))

    def highest_level(self, now: int) -> int:
        return levels.stage_at(self.structure, max(self._furthest, self.played(now))).number

    def is_running(self, now: int) -> bool:
        return self._running_since is not None and self.played(now) < self._end

    def set(self, now: int, *, is_running: bool, played: int | None = None) -> None:
        self._furthest = max(self._furthest, self.played(now))
        self._played = self.played(now) if played is None else played
        self._running_since = now if is_running else None

    def after_move(self, move: str, now: int) -> int:
        """Returns the time played after one of `MOVES`. A level never has more time left than its full length."""
        stage, played = self.stage(now), self.played(now)
        earlier = takewhile(lambda each: each.starts < stage.starts, levels.stages(self.structure))
        targets = {
            "previous": max((each.starts for each in earlier), default=0),
            "next": stage.ends,
            "more": max(played - MINUTE_MS, stage.starts),
            "less": min(played + MINUTE_MS, stage.ends),
        }
        return min(targets[move], self._end)
