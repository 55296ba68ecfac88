"""Giving one target its inputs, and judging what comes back."""

import time
import traceback
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from django.db import transaction
from django.utils import translation

from engine.errors import PokerError
from pokersite.server.errors import SetupError
from tables.shared import clock, redis_client
from tests.fuzzing.caps import Caps, OutOfTime

LONGEST_REFUSAL = 1_000
FAULTS_FOLDER = Path("build/fuzzing")


class Target(NamedTuple):
    read: Callable  # Takes bytes. It accepts them by returning.
    samples: Callable  # Returns valid inputs, as text or bytes.
    mutate: Callable
    quick: int  # How many inputs the test suite tries.
    language: str = "en"
    rows: Callable | None = None  # Fills the database. `read` and `samples` then take its result first.


class Fault(NamedTuple):
    data: bytes
    trace: str


@dataclass
class Report:
    tried: int = 0
    accepted: int = 0
    slowest: float = 0
    faults: dict[str, Fault] = field(default_factory=dict)  # The shortest input for each error and place.

    def save_faults(self, name):
        """Returns a line for each."""
        lines = []
        for number, (summary, fault) in enumerate(self.faults.items(), 1):
            FAULTS_FOLDER.mkdir(parents=True, exist_ok=True)
            (path := FAULTS_FOLDER / f"{name}.{number}.input").write_bytes(fault.data)
            path.with_suffix(".txt").write_text(fault.trace, errors="backslashreplace")
            lines.append(f"{summary}: {path}")
        return lines


def fuzz(target, seed, *, inputs=None, seconds=None, caps=Caps()):  # noqa: B008
    """Stops after so many inputs, or so many seconds of CPU. The same seed gives the same inputs."""
    report, random = Report(), Random(seed)
    with prepared(target) as (read, samples):
        for sample in samples:  # Each must be accepted. Reading them also loads what the parser loads on first use.
            read(sample)
        start = time.process_time()
        for _ in count() if inputs is None else range(inputs):
            data = sample = random.choice(samples)
            for _ in range(random.choice([1, 1, 1, 2, 2, 4])):
                data = target.mutate(random, data)
            while data == sample:
                data = target.mutate(random, data)
            _try(read, data, caps, report)
            if seconds is not None and time.process_time() - start > seconds:
                break
    return report


@contextmanager
def prepared(target):
    """Yields a reader that leaves nothing behind, and the samples as bytes."""
    with translation.override(target.language), _undone() if target.rows else nullcontext():
        read, samples = target.read, target.samples
        if target.rows:
            rows = target.rows()
            read, samples = _undone()(partial(read, rows)), partial(samples, rows)
        yield read, [each.encode() if isinstance(each, str) else each for each in samples()]


@contextmanager
def _undone():
    with patch.object(clock, "now", lambda now=clock.now(): now), transaction.atomic():  # noqa: B008
        yield
        transaction.set_rollback(True)
    redis_client.client().flushdb()


def _try(read, data, caps, report):
    report.tried += 1
    start = time.process_time()
    try:
        with caps.applied():
            report.accepted += _is_accepted(read, data)
    except (Exception, OutOfTime) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not any(part in frame.filename for part in ("/lib/", "fuzzing/caps.py"))]
        summary = f"{type(error).__name__} in {Path(own[-1].filename).name}, line {own[-1].lineno}"
        if summary not in report.faults or len(data) < len(report.faults[summary].data):
            report.faults[summary] = Fault(data, traceback.format_exc())
    report.slowest = max(report.slowest, time.process_time() - start)


def _is_accepted(read, data):
    try:
        read(data)
    except (PokerError, SetupError) as refusal:
        if isinstance(refusal.__context__, MemoryError):
            raise refusal.__context__ from None
        if not 0 < len(str(refusal).encode()) < LONGEST_REFUSAL:  # Encoding it shows that it can be sent.
            raise AssertionError("A refusal is a short sentence.") from refusal
        return False
    return True
