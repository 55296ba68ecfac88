import json
from pathlib import Path

import pytest

from engine import Malformed, Table
from engine.library import snapshots
from tests.engine.library.tables import check_down, dealt, passive_move


def refusal(text, **how):
    with pytest.raises(Malformed) as caught:
        Table.restore(text, **how)
    return caught.value


def resealed(change):
    data = json.loads(dealt().snapshot())
    del data["seal"]
    change(data)
    return json.dumps(data | {"seal": snapshots._seal(data, "")})


@pytest.mark.parametrize("game", ["holdem", "crazy-pineapple", "stud8", "badugi"])
def test_a_table_restored_after_every_move_plays_the_same(game):
    table = dealt(game, {"Ann": "As Ks"})
    straight_through = check_down(table.copy())
    while table.turn:
        passive_move(table)
        table = Table.restore(table.snapshot())
    table.deal()
    straight_through.deal()
    assert table.snapshot() == straight_through.snapshot()


def test_a_snapshot_of_the_first_format_still_plays():
    table = check_down(Table.restore(Path(__file__).with_name("snapshot-1.json").read_bytes()))
    assert table.stacks == {"Ann": 1030, "Bob": 970}


def test_reformatting_does_no_harm():
    text = json.dumps(json.loads(dealt().snapshot()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert Table.restore("\ufeff" + text).turn == Table.restore(text.encode("utf-8-sig")).turn == "Ann"


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", '{"seal": "é"}', '{"seal": 1}', b"\xff", None, "[" * 100_000],
    ids=lambda text: repr(text)[:20],
)
def test_what_is_not_a_snapshot_is_refused(text):
    assert refusal(text).code == "bad_snapshot"


def test_a_snapshot_cut_short_is_refused():
    assert "cut short" in refusal(dealt().snapshot()[:-10]).message


def test_an_edit_is_noticed_even_if_everything_still_adds_up():
    assert "has been changed" in refusal(dealt().snapshot().replace("Ann", "Eve")).message


def test_a_snapshot_with_a_key_needs_that_key():
    assert Table.restore(dealt().snapshot(key="s3cret"), key=b"s3cret").turn == "Ann"
    assert "key" in refusal(dealt().snapshot(key="s3cret")).message
    assert "key" in refusal(dealt().snapshot(), key="s3cret").message


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data["table"]["hand"]["players"][0].update(stack=5000),
        lambda data: data["table"]["hand"]["players"][0].update(stack="5"),
        lambda data: data["table"]["hand"]["deck"]["cards"].pop(),
        lambda data: data["table"]["hand"].update(street=9),
        lambda data: data["table"]["seats"].pop(0),
        lambda data: data["hands"][0].pop(0),
        lambda data: data["hands"][0][1].update(name=0.5),
        lambda data: data["hands"][0][0]["players"][0].pop("player"),
        lambda data: data["hands"][0][0]["players"][0].update(player="Eve"),
        lambda data: next(event for event in data["hands"][0] if event["audience"]).update(type=[]),
    ],
)
def test_a_fresh_seal_does_not_make_a_broken_table_whole(change):
    assert "damaged" in refusal(resealed(change)).message


def test_a_later_format_is_named_as_such():
    assert refusal(resealed(lambda data: data.update(format=99))).code == "unknown_format"
