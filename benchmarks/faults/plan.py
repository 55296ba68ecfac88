"""Which faults there are, and their order and lengths in a run."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

# A fault hits one of its target's groups of services.
TARGETS: dict[str, list[tuple[str, ...]]] = {
    "a web process": [("web-1",), ("web-2",)],
    "both web processes": [("web-1", "web-2")],
    "a worker": [("worker-1",), ("worker-2",)],
    "both workers": [("worker-1", "worker-2")],
    "a beat": [("beat-1",), ("beat-2",)],
    "both beats": [("beat-1", "beat-2")],
    "redis": [("redis",)],
    "postgres": [("postgres",)],
}
UPGRADE, FULL_DISK = "upgrade in mid-hand", "fill the disk"
JUMPS = ("jump every clock forward", "jump every clock back", "jump one clock and return")
NAMES = [
    *(f"{verb} {target}" for verb in ("kill", "freeze", "restart") for target in TARGETS),
    *(f"{verb} clients" for verb in ("cut", "stall", "duplicate", "flood")),
    *(
        f"{verb} {whose} to {server}"
        for verb in ("partition", "blackhole", "reset", "delay")
        for whose in ("one link", "every link")
        for server in ("postgres", "redis")
    ),
    "lose replies to commits",
    FULL_DISK,
    *JUMPS,
    UPGRADE,
]
SHORTEST_SECONDS = 0.2
LONG_SECONDS = 16  # Twice the action clock.


class Fault(NamedTuple):
    name: str
    short_seconds: float
    seconds: float


def plan(names: list[str], count: int, seed: int, outage: float, long_share: float) -> list[Fault]:
    rng = random.Random(seed)
    faults = []
    for name in islice(_in_random_rounds(names, rng), count):
        short = rng.uniform(SHORTEST_SECONDS, outage)
        faults.append(Fault(name, short, short + rng.uniform(0, LONG_SECONDS) * (rng.random() < long_share)))
    return faults


def _in_random_rounds(names: list[str], rng: random.Random) -> Iterator[str]:
    """Yields every fault once, in random order, before any is repeated. A site is upgraded only once, at first."""
    yield from (name for name in names if name == UPGRADE)
    while others := [name for name in names if name != UPGRADE]:
        yield from rng.sample(others, len(others))
