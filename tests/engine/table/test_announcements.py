"""What a table says of a result, or of what comes next, is true."""

from engine.table import commands
from tests.engine.fairness.players import SealingRoom
from tests.engine.table.driver import TableDriver


def test_a_bomb_pot_is_not_next_while_it_waits_out_stud():
    driver = TableDriver("AB", games=("stud", "holdem"), hands_per_game=1).host(commands.CallBombPot)
    assert (driver.view()["bomb_pot_next"], driver.view()["next_is_bomb_pot"]) == (True, False)
    assert driver.skip().view()["next_is_bomb_pot"]
    assert driver.deal().view()["hand"]["bomb_pot"]


def test_a_kicker_is_named_only_to_those_who_can_see_the_beaten_hand():
    driver = TableDriver("AB").deal("KsAd KhQd Kc7h2d 9s 4c").call_down()
    assert [player.cards for player in driver.table.hand.players] == [("Ks", "Ad"), ("Kh", "Qd")]
    winner, loser = driver.dealt_in
    assert driver.view(loser)["me"]["kickers"] == ["Ace kicker"]
    assert driver.view(winner)["me"]["kickers"] == driver.view()["hand"]["kickers"] == [None]
    assert driver.play("show", by=loser).view()["hand"]["kickers"] == ["Ace kicker"]


def test_no_kicker_is_named_for_a_better_hand_or_a_split_pot():
    for cards, kickers in (("KsAd QhQd Kc7h2d 9s 4c", [None]), ("KsAd KhAh Kc7h2d 9s 4c", [None, None])):
        assert TableDriver("AB").deal(cards).play("raise 1000, call").finish().view()["hand"]["kickers"] == kickers


def test_a_pause_or_a_bomb_pot_that_comes_after_the_seal_is_not_said_to_be_next():
    driver = SealingRoom("ABC").pledge("ABC").seal().host(commands.CallBombPot).host(commands.Pause)
    assert driver.events[-1]["after_next_hand"]
    assert not driver.view()["next_is_bomb_pot"]
    assert not driver.deal().view()["hand"]["bomb_pot"]
    assert "after_next_hand" not in TableDriver("AB").host(commands.Pause).events[-1]
