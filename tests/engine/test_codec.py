import json
from dataclasses import dataclass

import pytest

from engine import codec
from engine.errors import Malformed
from engine.table import Settings, TableState, commands
from tests.engine.hand.dealer import refused
from tests.engine.table.driver import TableDriver

ACT = {"by": {"id": "A", "name": "A"}, "hand": 1, "action": "raise"}


def test_a_table_in_mid_hand_comes_back_equal_through_json():
    table = TableDriver("AB.C", games=("stud8", "badugi")).deal().table
    assert codec.load(TableState, json.loads(json.dumps(codec.dump(table)))) == table


def test_a_field_at_its_default_is_left_out():
    assert codec.dump(Settings(ante=1)) == {"format": 2, "ante": 1}


def test_a_later_release_may_change_add_rename_and_remove_fields_and_defaults():
    @codec.stored({"seats": 6})
    @dataclass(frozen=True)
    class Earlier:
        seats: int = 6
        ante: int = 0
        speed: int = 1
        colour: str = ""

    @codec.stored({"seats": 6}, keys={"pace": "speed"}, retired=("colour",))
    @dataclass(frozen=True)
    class Later:
        seats: int = 9
        ante: int = 5
        pace: int = 2
        straddle: bool = True

    assert codec.load(Later, codec.dump(Earlier(colour="green"))) == Later(6, 0, 1, False)
    assert codec.load(Later, codec.dump(Later())) == Later()


def test_skip_pauses_is_still_brisk_in_snapshots_views_and_changes():
    settings = Settings().changed({"brisk": True})
    assert settings == Settings(skip_pauses=True) == codec.load(Settings, {"format": 1, "brisk": True})
    assert TableDriver(skip_pauses=True).view()["settings"]["brisk"] is True
    with refused("fixed_setting", field="brisk"):
        TableDriver().host(commands.Configure, {"brisk": True})


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (ACT | {"amount": 20.0}, "amount"),
        (ACT | {"amount": True}, "amount"),
        (ACT | {"amount": "20"}, "amount"),
        (ACT | {"hand": None}, "hand"),
        (ACT | {"action": "dance"}, "action"),
        (ACT | {"action": ["raise"]}, "action"),
        (ACT | {"cards": "AsKd"}, "cards"),
        (ACT | {"cards": [1]}, "cards"),
        (ACT | {"by": {"id": "A"}}, "by.name"),
        (ACT | {"tip": 1}, "tip"),
        ([], ""),
    ],
)
def test_decoding_is_strict_and_names_the_field(data, field):
    with refused("bad_field", field=field):
        codec.decode(commands.Act, data)


@pytest.mark.parametrize(
    ("data", "code"),
    [(None, "bad_snapshot"), ({}, "bad_snapshot"), ({"format": 1}, "bad_snapshot"), ({"format": 3}, "unknown_format")],
)
def test_what_is_not_a_snapshot_of_this_format_is_refused(data, code):
    with refused(code):
        codec.load(TableState, data)


def test_a_complaint_about_a_damaged_snapshot_quotes_no_card():
    snapshot = codec.dump(TableDriver("AB").deal().table)
    snapshot["hand"]["players"][0]["cards"] = "AsKd"
    with pytest.raises(Malformed, match=r"hand\.players\.cards") as caught:
        codec.load(TableState, snapshot)
    assert "AsKd" not in str(caught.value)
