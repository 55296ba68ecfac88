"""Whatever text a parser is given, it gives a result or a refusal. Good input is damaged, to get past the first check.

The runs are seeded. For a longer, random one: `FUZZ=50000 scripts/test tests/engine/test_fuzzing.py`.
Receipts and socket messages are fuzzed beside their other tests.
"""

import contextlib
import io
import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.__main__ import main
from engine.amounts import read_amount
from engine.cards import parse_cards
from engine.equity import equity
from engine.errors import PokerError
from engine.tournament import Format
from engine.tournament.pasting import read_structure, write_structure
from engine.tournament.presets import PRESETS

pytestmark = pytest.mark.slow

RUNS = int(os.environ.get("FUZZ", 0))
fuzz = settings(
    max_examples=RUNS or 300,
    derandomize=not RUNS,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

AWKWARD = [
    *"\0\r\n\t ,;:+-_.%#\"'[]{}=?²٣½ǅ\ufeff\u2028",
    "9" * 5_000,
    "1e999",
    "-1",
    "0",
    "nan",
    "inf",
    "true",
    "??",
    "Jo1",
]
RECORDS = re.split(r"^\[.*\]\n", (Path(__file__).parent / "history/rule-cases.phhs").read_text(), flags=re.MULTILINE)[
    1:
]
STRUCTURES = [
    write_structure(PRESETS["hyper"].levels[:5]),
    "Level;SB;BB;Ante;Time\n1;25;50;-;0:15\nBreak 10 min\n2;1k;2k;2k;20",
]


@st.composite
def damaged(draw, samples):
    pieces = re.findall(r"\w+|.", draw(st.sampled_from(samples)), re.DOTALL)
    others = st.sampled_from(AWKWARD) | st.sampled_from(pieces) | st.text(max_size=3)
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(pieces)))
        pieces[place : place + draw(st.integers(0, 2))] = draw(st.lists(others, max_size=2))
    return "".join(pieces)


def answers(parse, *arguments, **options):
    try:
        return parse(*arguments, **options) is not None
    except PokerError as refusal:
        return bool(refusal.code) and 0 < len(refusal.message) < 1_000


@fuzz
@given(damaged(["As Kd", "10♥ A♠, jo1", "AsKdQh"]))
def test_cards(text):
    assert answers(parse_cards, text)


@fuzz
@given(damaged(["1,000", "$0.25", "1 000.5"]))
def test_amounts(text):
    assert answers(read_amount, text)


@fuzz
@given(damaged(["QQ+, AKs", "22-55, A2s-A5s, KJo+", "AsKs, random", "T9s"]))
def test_ranges(text):
    assert answers(equity, [text, "7h7c"], board="Ah Kc 2d 9s 3d")


@fuzz
@given(damaged(STRUCTURES))
def test_pasted_structures(text):
    assert answers(lambda: Format(read_structure(text).levels, 1_000))


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "hand.phh"


@fuzz
@given(text=damaged(RECORDS), as_json=st.booleans())
def test_phh(record, text, as_json):
    record.write_text(text)
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        status = main(["replay", str(record), *["--json"] * as_json])
    assert (status in (0, 1, 2), bool(out.getvalue())) == (True, True)
