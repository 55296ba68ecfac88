import json
from collections import Counter

import pytest

from engine import codec
from engine.history.narration import narrate
from engine.history.stored import play_again
from engine.table import TableState, audit, clocks, view_for
from engine.wording import with_words, without_words
from tests.engine.table.crowd import EVERY_GAME, evening

pytestmark = pytest.mark.slow


def through_json(value):
    return json.loads(json.dumps(value))


def check_evening(seed, game, length):
    """Returns how often each kind of event happened."""
    log, happened = [], Counter()
    for count, (before, _, now, table, events) in enumerate(evening(seed, game, length)):
        audit(before, table, events)
        due = clocks.deadline(table)
        assert due is None or due > now or table.clock or table.deal_at, "A timer would fire for ever."
        if count % 5 == 0:
            assert codec.load(TableState, through_json(codec.dump(table))) == table
            through_json(view_for(table, table.clock and table.seat(table.clock.seat).player))
        for event in through_json(events):
            happened[event["type"]] += 1
            log = [event] if event["type"] == "hand_start" else [*log, event]
        if table.hand and not table.live_hand and table.hand != before.hand:
            assert play_again(log) == table.hand
            assert with_words(through_json(without_words(log))) == log
            assert narrate(log, {player.seat: player.id for player in table.hand.players})
    assert table.chips == 0
    return happened


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_survives_anything_that_people_do(game):
    assert check_evening(1, game, 250)["closed"] == 1


def test_random_play_reaches_the_rare_corners():
    games = ("holdem", "holdem", "omaha8:pot-limit", "27-triple")
    happened = sum((check_evening(seed, games[seed % 4], 500) for seed in range(16)), Counter())
    rare = {"reshuffle", "run_twice", "rabbit", "rake", "muck", "timeout", "seat_offered", "correction", "next_game"}
    assert rare <= set(happened)
    assert happened["hand_end"] > 200
