import pytest

from engine.table import commands
from engine.table.commands import (
    AddBot,
    Approve,
    CallBombPot,
    Configure,
    CorrectStack,
    Decline,
    EndGame,
    ForceSitOut,
    Leave,
    Pause,
    Remove,
    Resume,
    SetHost,
    SitIn,
    TopUp,
)
from tests.engine.hand.dealer import DRY_BOARD, refused
from tests.engine.table.driver import BOTS, TableDriver

ACTS = {
    Approve: ("C", 500),
    Decline: ("C",),
    Pause: (),
    Resume: (),
    Remove: ("A",),
    commands.LetBack: ("A",),
    commands.Mute: ("A",),
    ForceSitOut: ("A",),
    CorrectStack: ("A", -900),
    Configure: ({"big_blind": 50, "games": ["stud"]},),
    AddBot: (BOTS,),
    SetHost: ("A",),
    CallBombPot: (),
    commands.ReplaceLink: (),
    EndGame: (),
}


@pytest.mark.parametrize("act", commands.HostCommand.__subclasses__())
def test_each_act_is_for_hosts_only_is_announced_and_leaves_the_hand_alone(act):
    driver = TableDriver("AB..").host(Configure, {"approve_buy_ins": True}).sit("C", 500).deal()
    if act is Resume:
        driver.host(Pause)
    if act is commands.LetBack:
        driver.host(Remove, "A")
    with refused("not_host"):
        driver.by("B", act, *ACTS[act])
    hand, announced = driver.table.hand, len(driver.events_of("host"))
    assert driver.host(act, *ACTS[act]).events_of("host", "by", "audience")[announced:] == [("host", None)]
    assert driver.table.hand == hand


class TestApprovals:
    def test_a_buy_in_holds_a_seat_and_moves_no_chips_until_it_is_approved(self):
        driver = TableDriver(approve_buy_ins=True).sit("A", 500).wait(3_600_000)
        assert (driver.seating, driver.table.chips) == ("A.", 0)
        assert driver.host(Approve, "A", 500).stacks == {"A": 500}

    def test_the_host_approves_the_amount_they_saw_and_only_once(self):
        driver = TableDriver(approve_buy_ins=True).sit("A", 500).sit("A", 9000)
        with refused("stale"):
            driver.host(Approve, "A", 500)
        driver.host(Approve, "A", 9000)
        with refused("stale"):
            driver.host(Approve, "A", 9000)

    def test_declining_frees_a_new_players_seat_and_keeps_an_old_ones(self):
        assert TableDriver(approve_buy_ins=True).sit("A").host(Decline, "A").seating == ".."
        driver = TableDriver(approve_buy_ins=True).sit("A").host(Approve, "A", 1000).by("A", TopUp, 1500)
        assert driver.host(Decline, "A").stacks == {"A": 1000}

    def test_a_host_needs_none(self):
        assert TableDriver(approve_buy_ins=True).sit("host").stacks == {"host": 1000}

    def test_turning_them_off_lets_the_waiting_requests_through(self):
        assert TableDriver(approve_buy_ins=True).sit("A").host(Configure, {"approve_buy_ins": False}).stacks == {
            "A": 1000
        }


class TestCorrections:
    def test_between_hands_it_is_made_at_once(self):
        driver = TableDriver("AB").host(CorrectStack, "A", 250)
        assert (driver.stacks["A"], driver.events_of("correction", "player", "amount")) == (1250, [("A", 250)])

    def test_in_mid_hand_it_waits_and_takes_no_more_than_is_left(self):
        driver = (
            TableDriver("AB").deal(f"AsAd KsKd {DRY_BOARD}").host(CorrectStack, "A", -500).play("raise 800").call_down()
        )
        assert (driver.stacks, driver.events_of("correction", "amount")) == ({"A": 0, "B": 1800}, [-200])

    @pytest.mark.parametrize("change", [0, -1001, 10**14])
    def test_it_must_fit_the_stack(self, change):
        with refused("bad_amount", minimum=-1000):
            TableDriver("AB").host(CorrectStack, "A", change)


class TestSettings:
    def test_a_change_applies_from_the_next_hand(self):
        driver = TableDriver("AB").deal().host(Configure, {"small_blind": 25, "big_blind": 50, "games": ["omaha"]})
        assert (driver.view()["settings"]["big_blind"], driver.view()["next_settings"]["big_blind"]) == (10, 50)
        driver.finish().deal()
        assert (driver.events_of("post", "amount"), driver.events_of("hand_start", "game")) == ([25, 50], ["omaha"])

    def test_two_changes_in_one_hand_add_up(self):
        driver = TableDriver("AB").deal().host(Configure, {"ante": 1}).host(Configure, {"action_seconds": 5}).finish()
        assert (driver.table.settings.ante, driver.table.settings.action_seconds) == (1, 5)

    def test_a_table_that_is_about_to_shrink_takes_no_more_players(self):
        with refused("table_full"):
            TableDriver("AB..").deal().host(Configure, {"seats": 2}).sit("C")

    @pytest.mark.parametrize(
        ("changes", "code"),
        [
            ({"seats": 2}, "too_many_players"),
            ({"seats": 9, "games": ["stud"]}, "bad_setting"),
            ({"small_blind": 11}, "bad_setting"),
            ({"min_buy_in": 500, "max_buy_in": 400}, "bad_setting"),
            ({"games": []}, "bad_setting"),
            ({"games": ["omaha", "Omaha:pot-limit"]}, "bad_setting"),
            ({"games": ["snap"]}, "unknown_game"),
            ({"big_blind": "20"}, "bad_field"),
            ({"colour": "green"}, "bad_field"),
            ({"decimals": 2}, "fixed_setting"),
        ],
    )
    def test_refusals(self, changes, code):
        with refused(code):
            TableDriver("ABC").host(Configure, changes)


class TestRunningTheGame:
    def test_a_pause_lets_the_hand_finish_and_deals_no_more(self):
        driver = TableDriver("AB").deal().host(Pause).finish()
        assert driver.deadline is None
        assert driver.host(Resume).deal().table.hand_number == 2

    def test_a_removed_player_finishes_the_hand_and_cannot_stay(self):
        driver = TableDriver("ABC").deal().host(Remove, "A")
        with refused("removed"):
            driver.by("A", SitIn)
        assert (driver.turn, driver.finish().seating) == ("A", ".BC")

    def test_a_co_host_cannot_turn_on_the_owner(self):
        driver = TableDriver("A.").sit("host").host(SetHost, "A")
        with refused("is_owner"):
            driver.by("A", Remove, "host")
        with refused("is_owner"):
            driver.by("A", SetHost, "host", False)

    def test_a_co_host_can_be_demoted_even_after_leaving(self):
        driver = TableDriver("AB").host(SetHost, "A").by("A", Pause).by("A", Leave).host(SetHost, "A", False)
        with refused("not_host"):
            driver.by("A", Resume)

    def test_stud_has_no_bomb_pots(self):
        with refused("no_bomb_pot"):
            TableDriver("AB", games=("stud",)).host(CallBombPot)

    def test_ending_the_game_pays_everyone_out_after_the_hand(self):
        driver = TableDriver("AB").deal().by("A", TopUp, 1200).host(EndGame).finish()
        assert (driver.events_of("cash_out", "amount"), driver.table.chips, driver.deadline) == ([1195, 1005], 0, None)
        with refused("closed"):
            driver.sit("A")
