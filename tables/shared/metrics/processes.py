"""Figures for all the site's processes on all its machines. They are a few seconds old."""

from collections import Counter
from dataclasses import dataclass

from prometheus_client import Histogram

from tables.shared.metrics import recording, sharing


@dataclass(frozen=True)
class Timing:
    """Timings of the last few minutes, in seconds. A percentile is the upper bound of its bucket, and may be
    infinite.
    """

    count: int
    mean: float
    median: float
    p99: float


@dataclass(frozen=True)
class ProcessStats:
    player_ids: frozenset[int]  # These are the players who have a table open.
    sockets: int
    processes: Counter[str]  # This counts the processes of each role.
    memory: Counter[str]  # This is the bytes used by each role.
    timer_lag: Timing | None  # None if no deadline has passed lately.
    action_latency: Timing | None

    @property
    def players_online(self) -> int:
        return len(self.player_ids)


def process_stats() -> ProcessStats | None:
    """Returns None while Redis is down."""
    if (processes := sharing.processes()) is None:
        return None
    recent = sharing.recent()
    memory: Counter[str] = Counter()
    for process in processes:
        memory[process["role"]] += process["memory"]
    return ProcessStats(
        player_ids=frozenset(int(player) for process in processes for player in process["players"]),
        sockets=sum(process["sockets"] for process in processes),
        processes=Counter(process["role"] for process in processes),
        memory=memory,
        timer_lag=_timing(recording.TIMER_LAG_SECONDS, recent),
        action_latency=_timing(recording.ACTION_SECONDS, recent),
    )


def _timing(histogram: Histogram, counts: Counter[str]) -> Timing | None:
    samples = [sample for family in histogram.collect() for sample in family.samples]
    up_to = {float(sample.labels["le"]): counts[sharing.series(sample)] for sample in samples if "le" in sample.labels}
    seconds = sum(counts[sharing.series(sample)] for sample in samples if sample.name.endswith("_sum"))
    count = int(up_to[float("inf")])
    if not count:
        return None
    median, p99 = (min(bound for bound in up_to if up_to[bound] >= share * count) for share in (0.5, 0.99))
    return Timing(count, seconds / count, median, p99)
