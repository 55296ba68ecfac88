"""A short run of the fault benchmark, and proof that it can fail."""

import json
import subprocess
import sys

import pytest

from benchmarks.faults.__main__ import MUST_BE_ZERO
from tests.stack import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.slowest]


def run(*options):
    command = [sys.executable, "-m", "benchmarks.faults", "--json", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def test_nothing_is_lost_while_things_break():
    status, figures = run("--faults", "8", "--seed", "1")
    assert {name: figures[name] for name in MUST_BE_ZERO if figures[name]} == {}
    assert (status, figures["faults"]) == (0, 8)
    assert figures["hands"] > 0


def test_a_lost_write_and_a_leaked_card_are_found():
    status, figures = run("--faults", "0", "--plant")
    assert (status, figures["lost_actions"], figures["stuck_tables"]) == (1, 1, 0)
    assert figures["leaked_cards"] > 0
    assert {*figures["lost_in_clubs"]} >= {"dates", "nights", "results", "payments", "imported_hands"}
    assert {*figures["doubled_in_clubs"]} == {"payments", "messages"}
