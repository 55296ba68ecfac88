import json

import pytest

from engine.catalog import GAMES
from engine.equity.spot import read_spot
from engine.history.frames import replay, steps_of
from engine.history.known_cards import streets_of
from engine.history.statistics import tally
from engine.table import view_for
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.table.crowd import evening
from tests.engine.table.driver import TableDriver


def replay_of(events, viewer):
    return replay(steps_of(json.loads(json.dumps(events)), viewer), viewer)


def on_the_felt(view, seats):
    """Where a partly shown hand's cards lay is in no event, so hands are compared in any order."""
    hands = {number: view["seats"][number]["hand"] for number in seats}
    return {
        "stacks": [view["seats"][number]["stack"] for number in seats if view["hand"]["phase"] != "over"],
        "seats": [hand | {"cards": sorted(hand["cards"]), "equity": None} for hand in hands.values()],
        "hand": view["hand"] | {"phase": view["hand"]["phase"] == "over"},
        "me": view["me"] and (view["me"]["cards"], view["me"]["hand_names"]),
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_last_frame_is_what_the_table_showed_however_far_the_hand_has_come(game):
    events, finished = [], 0
    for _, _, _, table, happened in evening(1, game, 130):
        for event in happened:
            events = [event] if event["type"] == "hand_start" else [*events, event]
        if not happened or table.hand is None:
            continue
        seats = [player.seat for player in table.hand.players if table.seat_of(player.id) == player.seat]
        viewer = table.seat(seats[0]).player if seats and len(events) % 2 else None
        steps = steps_of(events, viewer)
        last = replay(steps, viewer)["frames"][-1]["view"]
        assert on_the_felt(last, seats) == on_the_felt(view_for(table, viewer), seats)
        if any(event["type"] == "hand_end" for event in happened):
            finished += 1
            assert [player.stack for player in steps[-1].hand.players] == [p.stack for p in table.hand.players]
            assert sum(counted.net for counted in tally(events).values()) == -table.hand.rake
            for street in streets_of(steps):
                assert not street.hands or read_spot(steps[0].hand.rules.game, street.hands.values(), *street[3:])
    assert finished


@pytest.mark.parametrize(
    ("game", "cards", "other_cards", "moves"),
    [
        ("holdem", f"4c5c 6d8d AsAd {DRY_BOARD}", f"KsKd QsQd AsAd {DRY_BOARD}", "call, call, check, bet 20, fold"),
        ("stud", "AsAd2c 3c4c9h 5c6cTh 7s8s", "AsAd2c KsKd9h QsQdTh 7s8s", "bring_in, call, fold"),
    ],
)
def test_changing_hidden_cards_changes_nothing(game, cards, other_cards, moves):
    one, other = (
        TableDriver("ABC", games=(game,)).deal(top).play(moves).finish().events for top in (cards, other_cards)
    )
    for viewer in ("A", None):
        assert replay_of(one, viewer) == replay_of(other, viewer)
        assert streets_of(steps_of(one, viewer)) == streets_of(steps_of(other, viewer))
    assert replay_of(one, "B") != replay_of(other, "B")


def test_the_past_is_shown_as_it_was_paid_whatever_the_rules_now_say():
    events = TableDriver("AB").deal(f"AsAd KsKd {DRY_BOARD}").call_down().events
    next(event for event in events if event["type"] == "award").update(seat=0, cards=("Ks", "Kd", "Jc", "9h", "7d"))
    view = replay_of(events, None)["frames"][-1]["view"]
    assert [seat["stack"] for seat in view["seats"]] == [1010, 990]
    assert view["hand"]["awards"][0]["description"] == "Pair of Kings"


def test_each_decision_and_each_deal_is_a_step():
    driver = (
        TableDriver("AB", run_it_twice=True).deal().play("call, check, check, check, bet 990, call").finish("run_twice")
    )
    played = replay_of(driver.events, "A")
    assert [frame["events"][-1]["type"] for frame in played["frames"]] == [
        *("hole", "call", "check", "board", "check", "check", "board", "bet", "call", "show"),
        *("run_twice", "run_twice", "board", "board", "hand_end"),
    ]
    assert played["stops"] == [("preflop", 0), ("flop", 3), ("turn", 6), ("river", 12), ("river 2", 13), ("result", 14)]


def hands_by_street(driver, viewer):
    streets = streets_of(steps_of(driver.events, viewer))
    return {street.name: ["".join(cards) for cards in street.hands.values()] for street in streets}


def test_a_hand_shown_at_the_end_is_known_on_every_street_and_a_hidden_one_only_counts_while_it_stays():
    driver = TableDriver("ABC").deal(f"AsAd 4c5c KsKd {DRY_BOARD}").play("call, call, check, bet 20, fold").call_down()
    assert list(hands_by_street(driver, "A").values())[:2] == [["AsAd", "????", "KsKd"], ["AsAd", "KsKd"]]


def test_a_spectator_of_a_hand_that_nobody_showed_has_nothing_to_compare():
    driver = TableDriver("AB").deal("AsAd KsKd").play("fold")
    assert (hands_by_street(driver, None), hands_by_street(driver, "A")) == (
        {"preflop": []},
        {"preflop": ["????", "KsKd"]},
    )


def test_a_draw_is_judged_by_the_cards_kept():
    driver = TableDriver("AB", games=("draw",)).deal("AsAdAh2c3c KsKd4c5c7h Ac9d QsQdQh")
    driver.play("call, check, discard 2c3c, discard 4c5c7h").call_down()
    assert hands_by_street(driver, "A") == {"predraw": ["AsAdAh", "KsKd"], "draw": ["AsAdAhAc9d", "KsKdQsQdQh"]}
    assert streets_of(steps_of(driver.events, "A"))[0].dead == ("4c", "5c", "7h")


def test_a_last_down_card_that_is_shown_alone_lies_where_it_was_dealt():
    driver = TableDriver("AB", games=("stud",)).deal().play("bring_in, call, " + "check, check, " * 3 + "bet 20, fold")
    winner = next(player for player in driver.table.hand.players if not player.folded)
    driver.play(f"show {winner.cards[-1]}", by=winner.id)
    last = replay_of(driver.events, None)["frames"][-1]["view"]
    assert last["seats"][winner.seat]["hand"]["cards"] == ("??", "??", *winner.cards[2:])
