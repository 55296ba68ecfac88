import json

import pytest

from engine import Illegal, Table
from tests.engine.library.tables import THREE, check_down, dealt


def listen(table, viewer=None):
    heard = []
    table.subscribe(lambda view, events: heard.append((view, events)), viewer)
    return heard


def all_that_is_told(viewer, bobs_cards):
    table = Table(players=THREE, seed=1)
    heard = listen(table, viewer)
    table.deal({"Ann": "As Ah", "Bob": bobs_cards, "Cy": "Ks Kh"}, board="2c 7d 9h Jc 3s")
    for move in (table.call, table.call, table.check, table.fold, table.undo, table.fold):
        move()
    while table.turn:
        table.check()
    return heard, table.view(viewer), table.events(viewer), table.history(viewer)


@pytest.mark.parametrize(("viewer", "can_tell"), [(None, False), ("Ann", False), ("Bob", True)])
def test_only_its_holder_can_notify_one_folded_hand_from_another(viewer, can_tell):
    assert (all_that_is_told(viewer, "4c 5d") != all_that_is_told(viewer, "Qs Qh")) is can_tell


def test_only_the_player_to_act_is_given_legal_actions():
    table = dealt()
    assert [bool(table.view(viewer)["legal"]) for viewer in ("Ann", "Bob", None)] == [True, False, False]


def test_changing_what_one_was_told_changes_nothing_else():
    def empty(value):
        if isinstance(value, dict | list):
            for inner in list(value.values() if isinstance(value, dict) else value):
                empty(inner)
            value.clear()

    table = dealt()
    table.next_level((10, 20))
    # Restoring turns the tuples in its events into lists.
    for each in (table, check_down(table.copy()), Table.restore(check_down(table.copy()).snapshot())):
        before = each.snapshot()
        told = [each.view("Ann"), each.events("Ann")]
        as_json = json.loads(json.dumps(told))
        assert told == as_json
        empty(told)
        assert (each.snapshot(), [each.view("Ann"), each.events("Ann")]) == (before, as_json)


def test_unsubscribing_is_final_and_can_be_repeated():
    table, heard = dealt(), []
    stop = table.subscribe(lambda view, events: heard.append(view["turn"]))
    table.call()
    stop()
    stop()
    table.call()
    assert heard == ["Bob"]


def test_a_subscriber_may_act_and_others_still_hear_in_order():
    table = Table(players=THREE)
    table.subscribe(lambda view, events: view["legal"] and table.fold(), "Ann")
    heard = listen(table)
    table.deal()
    assert [view["turn"] for view, _ in heard] == ["Ann", "Bob"]


def test_a_failing_subscriber_is_not_a_refusal_and_silences_nobody():
    table = dealt()
    table.subscribe(lambda view, events: table.check())
    heard = listen(table)
    with pytest.raises(ExceptionGroup) as failure:
        table.fold()
    assert failure.group_contains(Illegal)
    assert (table.turn, len(heard)) == ("Bob", 1)


def test_a_preview_tells_nobody():
    table = dealt()
    heard = listen(table)
    table.preview("fold").fold()
    assert heard == []
