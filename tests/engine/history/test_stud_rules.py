"""Hands that use stud's rarer rules play again from their events, and from their PHH export."""

import json
import tomllib

import pytest

from engine import Illegal, Table
from engine.history.replay import replay
from engine.history.stored import play_again
from tests.engine.history.played import written
from tests.engine.table.driver import TableDriver

CARDS = "AsAd9c KsKd2c QsQd2d Ah Kh 2h"


def open_pair():
    table = TableDriver("ABC", games=("stud",), big_bet_on_open_pair=True).deal(CARDS)
    return table.play("bring_in, call, call, bet 10, raise 30").call_down()


def all_in_low_card():
    table = TableDriver(seats=3, games=("stud",))
    for name, chips in zip("ABC", (100, 2, 100), strict=True):
        table.sit(name, chips)
    return table.deal(CARDS).play("fold").call_down()


@pytest.mark.parametrize("played", [open_pair, all_in_low_card])
def test_the_hand_plays_again_to_the_same_stacks(played):
    table = played()
    stacks = [player.stack for player in table.table.hand.players]
    assert [player.stack for player in play_again(json.loads(json.dumps(table.events))).players] == stacks
    record = replay(tomllib.loads(written("phh", table)))
    assert (record.status, [player.stack for player in record.hand.players]) == ("finished", stacks)


def test_the_library_offers_the_option_and_names_the_two_sizes():
    table = Table("stud", ["Ann", "Bob"], big_bet_on_open_pair=True)
    table.deal({"Ann": "As Ks 9c 9d", "Bob": "Ah Kh 2c 7d"})
    table.bring_in()
    table.call()
    with pytest.raises(Illegal, match="Ann may fold, check or bet 10 or 20"):
        table.bet(15)
    assert Table.restore(table.snapshot()).legal.max_to == 20
