"""Tables that were saved in format 1 must load and play on in every later release. Never regenerate these files."""

import dataclasses
import json
from pathlib import Path

import pytest

from engine import codec
from engine.hand.state import Award, Hand, Player, Rake, Rules
from engine.history.stored import play_again
from engine.table.settings import Settings
from engine.table.state import Seat, Table, WaitingPlayer
from tests.engine.table.room import Room

RECORDS = (Table, Seat, WaitingPlayer, Settings, Hand, Player, Rules, Rake, Award)


def stored(name):
    return json.loads((Path(__file__).with_name("format_1") / f"{name}.json").read_text())


def defaults_of(record):
    defaults = {f.name: f.default for f in dataclasses.fields(record) if f.default is not dataclasses.MISSING}
    return json.loads(json.dumps(defaults, default=codec.encode))


@pytest.mark.parametrize("name", ["holdem", "stud", "draw"])
def test_a_table_saved_in_mid_hand_plays_on_with_the_same_cards_and_chips(name):
    saved, room = stored(name), Room()
    room.table, room.now = codec.load(Table, saved["snapshot"]), saved["now"]
    hand = room.play(saved["next_moves"]).call_down().table.hand
    assert [" ".join(player.cards) for player in hand.players] == saved["final_cards"]
    assert room.stacks == saved["final_stacks"]
    assert play_again(saved["events"] + json.loads(json.dumps(room.events))) == hand
    assert room.skip().table.hand_number == saved["snapshot"]["hand_number"] + 1


@pytest.mark.parametrize("record", RECORDS)
def test_a_field_that_was_left_out_still_means_what_it_did(record):
    assert (
        stored("defaults")[{WaitingPlayer: "Waiter"}.get(record, record.__name__)].items()
        <= defaults_of(record).items()
    )
