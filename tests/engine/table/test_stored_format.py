"""Tables that were saved in format 1 must load and play on in every later release. Never regenerate these files."""

import json
import typing
from pathlib import Path

import pytest

from engine import codec
from engine.catalog import GAMES
from engine.events import Event
from engine.fairness.proofs import Proof
from engine.hand import Opening
from engine.hand.state import Award, Hand, Player, Rake, Rules
from engine.history.stored import play_again
from engine.library.snapshots import StoredPosition
from engine.table import commands, view_for
from engine.table.settings import Settings
from engine.table.state import Seat, TableState, WaitingPlayer
from engine.tournament import Format, Level
from engine.variants import Game
from tests.engine.table.driver import TableDriver

# By the names that they had in format 1.
RECORDS = {"Table": TableState, "Waiter": WaitingPlayer, "Position": StoredPosition} | {
    record.__name__: record for record in (Seat, Settings, Hand, Player, Rules, Rake, Award, Format, Level, Proof)
}


def stored(name):
    return json.loads((Path(__file__).with_name("format_1") / f"{name}.json").read_text())


def left_out_of(record):
    omitted = {field.key: field.omitted for field in codec.fields_of(record) if not field.is_required}
    return json.loads(json.dumps(omitted, default=codec.encode))


@pytest.mark.parametrize("name", ["holdem", "stud", "draw"])
def test_a_table_saved_in_mid_hand_plays_on_with_the_same_cards_and_chips(name):
    saved, driver = stored(name), TableDriver()
    driver.table, driver.now = codec.load(TableState, saved["snapshot"]), saved["now"]
    hand = driver.play(saved["next_moves"]).call_down().table.hand
    assert [" ".join(player.cards) for player in hand.players] == saved["final_cards"]
    assert driver.stacks == saved["final_stacks"]
    assert play_again(saved["events"] + json.loads(json.dumps(driver.events))) == hand
    assert driver.skip().table.hand_number == saved["snapshot"]["hand_number"] + 1


@pytest.mark.parametrize("name", RECORDS)
def test_a_field_that_was_left_out_still_means_what_it_did(name):
    released = stored("defaults").get(name, {}) | stored("other_defaults").get(name, {})
    released.pop("description", None)  # An award's description is now worked out from its cards.
    assert released
    assert released.items() <= left_out_of(RECORDS[name]).items()


def records_within(hint):
    if hint is Game:  # Stored as its key.
        return
    for field in codec.fields_of(hint) or ():
        yield hint
        yield from records_within(field.hint)
    if hint != tuple[Event, ...]:
        for argument in typing.get_args(hint):
            yield from records_within(argument)


def test_no_stored_record_leaves_out_a_field_because_of_its_default():
    records = {record for root in (StoredPosition, Opening, Format) for record in records_within(root)}
    assert records >= set(RECORDS.values())
    for record in records - codec._MARKS.keys():
        assert all(field.is_required for field in codec.fields_of(record)), f"Mark {record} as stored."


def test_the_stored_names_of_commands_streets_and_shares_stay():
    names = json.loads(Path(__file__).with_name("stored_names.json").read_text())
    families = (commands.PlayerCommand, commands.HostCommand, commands.DirectorCommand)
    kinds = {kind for family in (commands.Command, *families) for kind in family.__subclasses__()} - set(families)
    assert len({kind.name for kind in kinds}) == len(kinds)
    assert set(names["commands"]) <= {kind.name for kind in kinds}
    assert set(names["streets"]) <= {street.name for game in GAMES.values() for street in game.streets}
    assert set(names["shares"]) <= {share.name for game in GAMES.values() for share in game.shares}


def test_a_finished_hand_of_format_1_is_described_in_todays_words():
    table = TableDriver("AB").deal().call_down().table
    snapshot = codec.dump(table) | {"format": 1}
    for award in snapshot["hand"]["awards"]:
        assert "description" not in award
        award["description"] = "Older words"
    assert view_for(codec.load(TableState, snapshot), None) == view_for(table, None)
