import json

import pytest

from engine import codec
from engine.errors import BrokenInvariant
from engine.fairness.checker import check
from engine.fairness.receipts import receipt_of
from engine.history.stored import play_again
from engine.table import TableState, clocks, commands, sealing
from engine.table.state import Offer
from tests.engine.fairness.players import SealingRoom
from tests.engine.table.room import Room


def sealed(seating="ABC", **settings):
    return SealingRoom(seating, **settings).pledge(seating.replace(".", "")).seal()


def verdict(room, name="A"):
    return tuple(check(receipt_of(room.receipt(name))))


def dealt_in(room):
    return sorted(player.id for player in room.table.hand.players)


def test_the_pause_between_hands_is_as_long_as_without_a_seal():
    plain, room = Room("ABC").skip(), sealed().reveal("ABC").deal().finish()
    deal_at = room.table.deal_at
    assert deal_at - room.now == plain.table.deal_at - plain.now
    assert room.pledge("ABC").seal().now == deal_at - 1_000
    assert room.view()["seal"]["manifest"]["hand"] == 2
    assert room.wait(999).table.hand_number == 1
    assert room.wait(1).table.hand_number == 2
    assert room.view()["seal"] is None


def test_nobody_waits_for_a_silent_or_a_lying_player():
    room = SealingRoom("ABCD").pledge("ABC").seal().reveal("A")
    room.offered["B"], deal_at = Offer(seed="f" * 64), room.table.deal_at
    assert room.deal().now == deal_at
    assert verdict(room) == ("verified", None, 2, 0)
    assert verdict(room, "B") == ("sealed_only", "seed_missing", 2, 0)
    assert verdict(room, "D") == ("sealed_only", "no_pledge", 2, 0)


def test_a_seed_changes_the_deal():
    assert sealed().reveal("ABC").deal().table.hand.deck != sealed().reveal("AB").deal().table.hand.deck


def test_a_late_seal_leaves_time_to_reveal_only_if_somebody_has_pledged():
    assert SealingRoom("AB").wait(3_000).table.live_hand
    room = SealingRoom("AB").pledge("A").wait(3_000)
    assert room.table.deal_at == room.now + sealing.LEAST_REVEAL_MS


def test_a_restart_keeps_the_sealed_deck_and_lets_players_reveal_again():
    room, twin = sealed(), sealed()
    room.table = codec.load(TableState, json.loads(json.dumps(codec.dump(room.table))))
    room.offered = {}
    assert room.wait(clocks.OUTAGE_MS + 60_000).view()["seal"] == twin.view()["seal"]
    assert room.reveal("ABC").deal().table.hand == twin.reveal("ABC").deal().table.hand


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda room: room.by("C", commands.Leave),
        lambda room: room.by("C", commands.SitOut),
        lambda room: room.host(commands.Remove, "C"),
        lambda room: room.host(commands.CorrectStack, "C", -1_000),
        lambda room: room.host(commands.Pause),
        lambda room: room.host(commands.CallBombPot),
        lambda room: room.host(commands.Configure, {"games": ["stud"], "seats": 3}),
        lambda room: room.sit("D"),
    ],
)
def test_nothing_that_happens_after_the_seal_changes_the_hand(interrupt):
    room = sealed("A.BC")
    seal = room.view()["seal"]
    interrupt(room).reveal("ABC").deal()
    assert room.receipt("A")["digest"] == seal["digest"]
    assert dealt_in(room) == ["A", "B", "C"]
    assert not room.table.hand.rules.bomb_pot
    assert verdict(room.finish()) == ("verified", None, 0, 0)


def test_whoever_left_after_the_seal_is_paid_out_when_the_hand_ends():
    room = sealed().by("C", commands.Leave).deal().call_down()
    assert room.told("cash_out", "player", "amount") == [("C", 990)]


def test_a_voided_seal_is_owned_up_to_once():
    room = sealed()
    digest = room.view()["seal"]["digest"]
    assert room.do(commands.Void(1, "Stuck")).told("abandoned", "digest") == [digest]
    assert verdict(room.pledge("ABC").seal().reveal("ABC").deal()) == ("verified", None, 0, 1)
    assert verdict(room.finish().pledge("ABC").seal().reveal("ABC").deal()) == ("verified", None, 0, 0)


def test_ending_the_game_abandons_the_seal():
    room = sealed().host(commands.EndGame)
    assert room.told("abandoned")
    assert (room.table.closed, room.table.hand_number, room.table.chips) == (True, 0, 0)


def test_the_audit_finds_a_deck_that_was_not_the_sealed_one():
    room = sealed().reveal("ABC").deal().finish()
    log = json.loads(json.dumps(room.events))
    assert play_again(log) == room.table.hand
    cards = next(event for event in log if event["type"] == "opening")["opening"]["deck"]["cards"]
    cards[-2:] = reversed(cards[-2:])
    with pytest.raises(BrokenInvariant, match="not the one that was sealed"):
        play_again(log)
