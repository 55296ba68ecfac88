import re
from contextlib import suppress

import psutil
import pytest

from engine.errors import Malformed
from tests.fuzzing.caps import Caps
from tests.fuzzing.mutation import text
from tests.fuzzing.running import Target, fuzz
from tests.fuzzing.targets import TARGETS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.django_db] if each.rows else []) for name, each in TARGETS.items()]
)
def test_damaged_input_gets_a_result_or_a_refusal(name):
    report = fuzz(TARGETS[name], seed=0, inputs=TARGETS[name].quick)
    assert not report.faults, "\n".join([*report.save_faults(name), *(each.trace for each in report.faults.values())])
    assert report.accepted > 0, "No input got past the first check."


def crash():
    return {}["missing"]


def loop():
    while True:
        with suppress(Exception):
            sum(range(1_000))


def backtrack():
    re.fullmatch("(a+)+b", "a" * 60)


def swell():
    return bytes(500 << 20)


def swell_and_refuse():
    try:
        swell()
    except Exception:
        raise Malformed("bad_file", "It is damaged.") from None


def refuse_at_length():
    raise Malformed("bad_file", "x" * 2_000)


ON_LINUX = pytest.mark.skipif(not psutil.LINUX, reason="Only Linux enforces the cap on memory.")


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (crash, "KeyError"),
        (loop, "OutOfTime"),
        (backtrack, "OutOfTime"),
        pytest.param(swell, "MemoryError", marks=ON_LINUX),
        pytest.param(swell_and_refuse, "MemoryError", marks=ON_LINUX),
        (refuse_at_length, "AssertionError"),
    ],
)
def test_each_kind_of_fault_is_caught(fault, error):
    target = Target(lambda data: data == b"valid" or fault(), lambda: ["valid"], text, 1)
    report = fuzz(target, seed=0, inputs=1, caps=Caps(seconds=0.05) if error == "OutOfTime" else Caps())
    assert [summary.split()[0] for summary in report.faults] == [error]


def test_a_seed_always_gives_the_same_inputs():
    runs = [[], [], []]
    for seed, inputs in zip((1, 1, 2), runs, strict=True):
        fuzz(TARGETS["workbooks"]._replace(read=inputs.append), seed, inputs=5)
    assert runs[0] == runs[1] != runs[2]
