import json

import pytest

from engine.table import commands
from engine.wording import with_words, without_words
from tests.engine.hand.dealer import refused
from tests.engine.table.driver import TableDriver


def through_json(value):
    return json.loads(json.dumps(value))


def showdown():
    return through_json(TableDriver("AB", games=("holdem", "razz"), hands_per_game=1).deal().call_down().events)


def test_stored_events_hold_no_titles_or_descriptions_and_are_read_with_them():
    events = showdown()
    words = [event[key] for event in events for key in ("title", "description") if key in event]
    stored = json.dumps(without_words(events))
    assert {"No-Limit Hold'em", "Fixed-Limit Razz"} < set(words)
    assert not [text for text in words if text in stored]
    assert with_words(json.loads(stored)) == events


def test_a_co_host_who_has_left_is_stored_without_a_name():
    driver = TableDriver("AB").host(commands.SetHost, "A").by("A", commands.Leave).host(commands.SetHost, "A", False)
    event = driver.events[-1]
    assert (event["name"], without_words([event])[0]["name"]) == ("A player who has left", None)
    assert with_words(without_words([event])) == [event]


@pytest.mark.parametrize("damage", [{"cards": ["As", "Zx"]}, {"cards": None}, {"share": "low"}, {"type": "hand_start"}])
def test_a_damaged_event_is_refused(damage):
    events = showdown()
    next(event for event in events if event["type"] == "award").update(damage)
    with refused("bad_event"):
        with_words(events)
