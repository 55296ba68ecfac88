import io
import json

import pytest

from engine.__main__ import main
from tests.engine.fairness.cheats import CASES

HONEST = CASES["honest_holdem"][0]().receipt


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "receipt.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["verify", str(path), *options]), "".join(capsys.readouterr())

    return run


def test_an_honest_hand_passes(verify):
    status, said = verify(HONEST)
    assert status == 0
    assert said.startswith(f"Table 7, hand 12: verified, fingerprint {HONEST['fingerprint']}\n")


@pytest.mark.parametrize("name", CASES)
def test_only_a_failure_exits_with_1_and_every_verdict_has_words(name, verify):
    play, verdict = CASES[name]
    status, said = verify(play().receipt)
    assert status == (verdict["status"] == "failed") == ("FAILED" in said)
    assert ("Seeds missing" in said) == bool(verdict["missing"])
    assert json.loads(verify(play().receipt, "--json")[1]) == verdict


def test_it_is_held_against_what_was_noted_at_the_table(verify):
    typed = HONEST["fingerprint"].upper().replace("-", " ")
    assert verify(HONEST, "--fingerprint", typed, "--seed", HONEST["seeds"][0].upper())[0] == 0
    assert verify(HONEST, "--fingerprint", "0" * 16)[0] == 1
    assert "not the one that you sent" in verify(HONEST, "--seed", "0" * 64)[1]
    assert verify(HONEST, "--seed", "abc") == (2, "error: --seed takes 64 hex digits.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_what_windows_saves(encoding, verify):
    assert verify(json.dumps(HONEST, indent=2).replace("\n", "\r\n").encode(encoding))[0] == 0


def test_it_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(HONEST).encode())))
    assert main(["verify", "-"]) == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"\x81\x8d", "not text"),
        (b" " * 2_000_000, "larger than 1 MB"),
        ({"code": "not_found"}, "format is not fair-deal-1"),
        (HONEST | {"slots": 3}, "'slots' must be a list"),
        (HONEST | {"digest": "xyz"}, "'digest' is not 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_receipt_exits_with_2_and_says_why(content, cause, verify):
    status, said = verify(content)
    assert status == 2
    assert cause in said
