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
from tests.engine.table.driver import TableDriver


def sealed(seating="ABC", **settings):
    return SealingRoom(seating, **settings).pledge(seating.replace(".", "")).seal()


def verdict(driver, name="A"):
    return tuple(check(receipt_of(driver.receipt(name))))


def dealt_in(driver):
    return sorted(player.id for player in driver.table.hand.players)


def test_the_pause_between_hands_is_as_long_as_without_a_seal():
    plain, driver = TableDriver("ABC").skip(), sealed().reveal("ABC").deal().finish()
    deal_at = driver.table.deal_at
    assert deal_at - driver.now == plain.table.deal_at - plain.now
    assert driver.pledge("ABC").seal().now == deal_at - 1_000
    assert driver.view()["seal"]["manifest"]["hand"] == 2
    assert driver.wait(999).table.hand_number == 1
    assert driver.wait(1).table.hand_number == 2
    assert driver.view()["seal"] is None


def test_nobody_waits_for_a_silent_or_a_lying_player():
    driver = SealingRoom("ABCD").pledge("ABC").seal().reveal("A")
    driver.offered["B"], deal_at = Offer(seed="f" * 64), driver.table.deal_at
    assert driver.deal().now == deal_at
    assert verdict(driver) == ("verified", None, 2, 0)
    assert verdict(driver, "B") == ("sealed_only", "seed_missing", 2, 0)
    assert verdict(driver, "D") == ("sealed_only", "no_pledge", 2, 0)


def test_a_seed_changes_the_deal():
    assert sealed().reveal("ABC").deal().table.hand.deck != sealed().reveal("AB").deal().table.hand.deck


def test_a_late_seal_leaves_time_to_reveal_only_if_somebody_has_pledged():
    assert SealingRoom("AB").wait(3_000).table.live_hand
    driver = SealingRoom("AB").pledge("A").wait(3_000)
    assert driver.table.deal_at == driver.now + sealing.LEAST_REVEAL_MS


def test_a_restart_keeps_the_sealed_deck_and_lets_players_reveal_again():
    driver, twin = sealed(), sealed()
    driver.table = codec.load(TableState, json.loads(json.dumps(codec.dump(driver.table))))
    driver.offered = {}
    assert driver.wait(clocks.OUTAGE_MS + 60_000).view()["seal"] == twin.view()["seal"]
    assert driver.reveal("ABC").deal().table.hand == twin.reveal("ABC").deal().table.hand


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda driver: driver.by("C", commands.Leave),
        lambda driver: driver.by("C", commands.SitOut),
        lambda driver: driver.host(commands.Remove, "C"),
        lambda driver: driver.host(commands.CorrectStack, "C", -1_000),
        lambda driver: driver.host(commands.Pause),
        lambda driver: driver.host(commands.CallBombPot),
        lambda driver: driver.host(commands.Configure, {"games": ["stud"], "seats": 3}),
        lambda driver: driver.sit("D"),
    ],
)
def test_nothing_that_happens_after_the_seal_changes_the_hand(interrupt):
    driver = sealed("A.BC")
    seal = driver.view()["seal"]
    interrupt(driver).reveal("ABC").deal()
    assert driver.receipt("A")["digest"] == seal["digest"]
    assert dealt_in(driver) == ["A", "B", "C"]
    assert not driver.table.hand.rules.bomb_pot
    assert verdict(driver.finish()) == ("verified", None, 0, 0)


def test_whoever_left_after_the_seal_is_paid_out_when_the_hand_ends():
    driver = sealed().by("C", commands.Leave).deal().call_down()
    assert driver.events_of("cash_out", "player", "amount") == [("C", 990)]


def test_a_voided_seal_is_owned_up_to_once():
    driver = sealed()
    digest = driver.view()["seal"]["digest"]
    assert driver.do(commands.Void(1, "Stuck")).events_of("abandoned", "digest") == [digest]
    assert verdict(driver.pledge("ABC").seal().reveal("ABC").deal()) == ("verified", None, 0, 1)
    assert verdict(driver.finish().pledge("ABC").seal().reveal("ABC").deal()) == ("verified", None, 0, 0)


def test_ending_the_game_abandons_the_seal():
    driver = sealed().host(commands.EndGame)
    assert driver.events_of("abandoned")
    assert (driver.table.closed, driver.table.hand_number, driver.table.chips) == (True, 0, 0)


def test_the_audit_finds_a_deck_that_was_not_the_sealed_one():
    driver = sealed().reveal("ABC").deal().finish()
    log = json.loads(json.dumps(driver.events))
    assert play_again(log) == driver.table.hand
    cards = next(event for event in log if event["type"] == "opening")["opening"]["deck"]["cards"]
    cards[-2:] = reversed(cards[-2:])
    with pytest.raises(BrokenInvariant, match="not the one that was sealed"):
        play_again(log)
