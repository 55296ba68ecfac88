"""What the clients have seen, and what it cost the site."""

import math
import time
from array import array
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any

import psutil


def percentile(values: "array[float]", share: float) -> float | None:
    """Uses the nearest rank, so the result is a value that was really measured."""
    return round(sorted(values)[math.ceil(share * len(values)) - 1], 1) if values else None


class Measurements:
    """Times are in milliseconds."""

    def __init__(self) -> None:
        self.errors: Counter[str] = Counter()
        self.latencies = array("d")
        self.disturbed_latencies = array("d")  # At tables that were cut off, or are watched by a crowd.
        self.timer_lags = array("d")
        self.hands = self.frames = self.frame_bytes = self.frame_text_bytes = self.missing_seeds = 0


class Reading:
    """The clients' counts, and each service's processor time, at one moment."""

    def __init__(self, measured: Measurements, services: dict[str, psutil.Process]) -> None:
        self.at = time.perf_counter()
        self.latencies, self.disturbed = len(measured.latencies), len(measured.disturbed_latencies)
        self.lags, self.hands = len(measured.timer_lags), measured.hands
        self.stolen = getattr(psutil.cpu_times(), "steal", 0) / (psutil.cpu_count() or 1)
        self.cpu: defaultdict[str, float] = defaultdict(float, clients=time.process_time())
        for name, process in _with_children(services):
            with suppress(psutil.NoSuchProcess):
                self.cpu[name] += sum(process.cpu_times()[: 2 if name == "supervisor" else 4])


def between(first: Reading, last: Reading, measured: Measurements) -> dict[str, Any]:
    latencies = measured.latencies[first.latencies : last.latencies]
    actions = len(latencies) + last.disturbed - first.disturbed
    cpu = {name: round(1000 * (last.cpu[name] - first.cpu[name]) / max(actions, 1), 3) for name in last.cpu}
    return {
        "actions": actions,
        "hands": last.hands - first.hands,
        "actions_per_s": round(actions / (last.at - first.at), 1),
        "p50_ms": percentile(latencies, 0.5),
        "p99_ms": percentile(latencies, 0.99),
        "cpu_ms_per_action": round(sum(cpu.values()) - cpu["clients"], 3),
        "cpu_ms_by_process": cpu,
        "stolen_percent": round(100 * (last.stolen - first.stolen) / (last.at - first.at), 1),
        "timer_lag_p99_ms": percentile(measured.timer_lags[first.lags : last.lags], 0.99),
    }


def memory_mb(services: dict[str, psutil.Process]) -> dict[str, int]:
    """Resident memory. On Linux a page that processes share, as Postgres's do, counts once."""
    held: defaultdict[str, float] = defaultdict(float)
    for name, process in _with_children(services):
        with suppress(psutil.NoSuchProcess):
            held[name] += process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
    return {name: round(size / 2**20) for name, size in held.items()}


def services_of(site: Any) -> dict[str, psutil.Process]:
    return {"supervisor": psutil.Process(site.supervisor.pid), **site.running()}


def _with_children(services: dict[str, psutil.Process]) -> list[tuple[str, psutil.Process]]:
    """Each service with those of its child processes that are not services themselves."""
    children = [(name, child) for name, parent in services.items() for child in parent.children()]
    return [*services.items(), *((name, child) for name, child in children if child not in services.values())]
