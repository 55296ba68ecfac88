import json

import pytest

from tables.console.queries.audit import differences
from tables.models import Hand
from tests.shared.api_callers import table_of, walk
from tests.shared.games import everything
from tests.shared.visitors import browser_of


@pytest.fixture
def frames(ann, bob):
    """Asks for the frames of a hand in which Ann is first to act."""
    hand, browser = walk(table_of(ann, bob)), browser_of(ann.player)
    return lambda **asked: browser.get(f"/hands/{hand}/play/frames/", {"seed": "seed"} | asked)


def test_a_hand_that_is_played_on_changes_nothing_and_claims_no_proof(frames):
    before, moves, shown = (everything(), Hand.objects.count()), [], frames().json()["frames"]
    while legal := shown[-1]["view"]["me"]["legal"]:
        moves.append({"action": "check" if "check" in legal["actions"] else "call"})
        shown += frames(moves=json.dumps(moves)).json()["frames"]
    assert shown[-1]["events"][-1]["type"] == "hand_end"
    assert sum(seat["stack"] for seat in shown[-1]["view"]["seats"] if seat) == 2_000
    assert not [frame for frame in shown if frame["view"]["seal"] or "opening" in json.dumps(frame["events"])]
    assert ((everything(), Hand.objects.count()), list(differences())) == (before, [])


def test_bad_input_is_refused(frames):
    bad_moves = ["{", "7", "[7]", '[{"action": "win"}]', '[{"action": "raise", "amount": 1.5}]', "[" * 3_000]
    bad_moves += ['[{"action": "discard", "cards": ["As"]}]', json.dumps([{"action": "call"}] * 61)]
    for asked in [{"step": "x"}, {"step": -1}, {"step": 99}, {"seed": ""}, *({"moves": each} for each in bad_moves)]:
        response = frames(**asked)
        assert (response.status_code, set(response.json())) == (400, {"code", "message"}), asked
