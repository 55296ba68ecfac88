import json

import pytest

from engine.errors import BrokenInvariant
from engine.events import seen_by
from engine.history.narration import narrate
from engine.history.stored import play_again
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.table.driver import TableDriver


def stored_hand():
    driver = TableDriver("AB").deal(f"AsAd KsKd {DRY_BOARD}").play("raise 30").call_down()
    return json.loads(json.dumps(driver.events))


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("award", {"seat": 0}),
        ("award", {"amount": 61}),
        ("raise", {"to": 11}),
        ("board", {"cards": ["Kh", "7h", "9d"]}),
        ("call", {"type": "fold"}),
        ("award", {"type": "lost"}),
        ("opening", {"type": "lost"}),
    ],
)
def test_a_log_that_does_not_follow_from_its_opening_is_caught(kind, changes):
    events = stored_hand()
    assert play_again(events).phase == "over"
    next(event for event in events if event["type"] == kind).update(changes)
    with pytest.raises(BrokenInvariant):
        play_again(events)


def test_a_hand_is_told_to_each_reader_with_only_their_cards():
    told = narrate(seen_by("A", stored_hand()), {0: "Ann", 1: "Bob"}, decimals=2)
    assert [line for line in told if "dealt" in line] == ["Ann is dealt Ks Kd"]
    assert told[-3:] == ["Bob shows As Ad", "Ann mucks", "Bob wins 0.60 with Pair of Aces"]
