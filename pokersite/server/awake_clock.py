"""A clock for judging other processes, which must not be blamed for the time that the machine slept."""

import time

LONGEST_STEP = 5


class AwakeClock:
    """Counts seconds from its creation, and must be read often: a long gap between readings counts as a short one.

    `time.monotonic` alone runs on while a virtual machine is paused, or while its host sleeps.
    """

    def __init__(self) -> None:
        self._seconds = 0.0
        self._read_at = time.monotonic()

    def read(self) -> float:
        before, self._read_at = self._read_at, time.monotonic()
        self._seconds += min(self._read_at - before, LONGEST_STEP)
        return self._seconds
