"""The time, as the engine counts it. The one place where the site reads it for a table."""

import time
from datetime import UTC, datetime

SET_BACK_NS = 1_000_000_000

# The most that any reading was ahead of monotonic time. Every reading counts, since a clock may be wrong for only one.
_lead = 0


def now() -> int:
    """Milliseconds since 1970."""
    global _lead
    reading = time.time_ns()
    _lead = max(reading - time.monotonic_ns(), _lead)
    return reading // 1_000_000


def notice_set_back() -> bool:
    """Whether the clock is over a second behind what an earlier reading led to expect. It says so once."""
    global _lead
    monotonic = time.monotonic_ns()
    lead = time.time_ns() - monotonic
    if is_set_back := lead < _lead - SET_BACK_NS:
        _lead = lead
    return is_set_back


def as_datetime(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
