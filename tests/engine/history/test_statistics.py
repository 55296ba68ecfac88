"""Worked examples. With three players A has the button, B the small blind and C the big blind."""

import pytest

from engine.equity import equity
from engine.history.luck import all_in_luck
from engine.history.statistics import tally
from engine.table import commands
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.table.driver import TableDriver


def figure(driver, name, chances=None):
    """Such as `A 1/1, B 0/1`, for those who had the chance."""
    tallies = sorted(tally(driver.events).items())
    chances = chances or f"{name}_chances"
    return ", ".join(f"{who} {t.counts[name]}/{t.counts[chances]}" for who, t in tallies if t.counts[chances])


def stacks(*chips, **settings):
    driver = TableDriver("." * len(chips), **settings)
    for seat, (name, amount) in enumerate(zip("ABCD", chips, strict=False)):
        driver.sit(name, amount, seat)
    return driver


def test_a_walk_is_a_hand_won_but_no_chance_to_play():
    driver = TableDriver("ABC").deal().play("fold, fold")
    assert figure(driver, "vpip") == figure(driver, "pfr") == "A 0/1, B 0/1"
    assert {who: counted.net for who, counted in tally(driver.events).items()} == {"A": 0, "B": -5, "C": 5}


def test_completing_the_small_blind_is_voluntary_and_checking_the_big_blind_is_not():
    driver = TableDriver("ABC").deal().play("fold, call, check").finish()
    assert figure(driver, "vpip") == "A 0/1, B 1/1, C 0/1"
    assert (figure(driver, "pfr"), figure(driver, "three_bet")) == ("A 0/1, B 0/1, C 0/1", "")


def test_only_the_second_raise_is_a_three_bet():
    driver = TableDriver("ABC").deal().play("raise 30, raise 90, raise 250, fold, fold")
    assert (figure(driver, "pfr"), figure(driver, "three_bet")) == ("A 1/1, B 1/1, C 1/1", "B 1/1")


def test_a_limper_who_faces_a_raise_may_three_bet_and_counts_once():
    driver = TableDriver("ABC").deal().play("call, raise 40, fold, call").finish()
    assert (figure(driver, "vpip"), figure(driver, "three_bet")) == ("A 1/1, B 1/1, C 0/1", "A 0/1, C 0/1")


def test_facing_an_all_in_that_cannot_be_raised_is_no_chance_to_raise():
    driver = stacks(200, 150, 1000).deal().play("raise 200, call, call").finish()
    assert figure(driver, "vpip") == "A 1/1, B 1/1, C 1/1"
    assert (figure(driver, "pfr"), figure(driver, "three_bet")) == ("A 1/1", "")


def test_a_straddle_is_a_blind():
    driver = (
        TableDriver("ABC", straddle=True)
        .by("A", commands.Prefer, straddle=True)
        .deal()
        .play("call, fold, check")
        .finish()
    )
    assert "A straddle" in driver.posts
    assert (figure(driver, "vpip"), figure(driver, "three_bet")) == ("A 0/1, B 1/1, C 0/1", "")


def test_a_bomb_pot_has_no_first_round_but_counts_from_the_flop():
    driver = (
        TableDriver("ABC", bomb_pot_every=1).deal(f"AsAd KsKd QsQd {DRY_BOARD}").play("bet 20, call, fold").call_down()
    )
    assert figure(driver, "vpip") == ""
    assert figure(driver, "showdown", "saw_flop") == "A 0/1, B 1/1, C 1/1"


def test_in_stud_the_bring_in_is_forced_and_the_completion_is_the_first_raise():
    driver = (
        TableDriver("ABC", games=("stud",))
        .deal("AsAd2c KsKdKh QsQdQh")
        .play("bring_in, raise 10, raise 20, fold, fold")
    )
    assert figure(driver, "vpip") == figure(driver, "pfr") == "A 0/1, B 1/1, C 1/1"
    assert figure(driver, "three_bet") == "C 1/1"


def test_in_a_draw_game_the_first_draw_stands_for_the_flop():
    driver = TableDriver("ABC", games=("draw",)).deal().play("fold, call, check, discard, discard, bet 20, fold")
    assert figure(driver, "showdown", "saw_flop") == "B 0/1, C 0/1"


def test_aggression_counts_every_action_after_the_first_round_but_checks():
    driver = TableDriver("AB").deal().play("raise 30, call, check, bet 20, raise 60, call, bet 100, fold")
    counts = {who: [t.counts[name] for name in ("bets", "calls", "folds")] for who, t in tally(driver.events).items()}
    assert counts == {"A": [1, 1, 1], "B": [2, 0, 0]}


def test_a_mucked_hand_went_to_showdown_and_half_a_pot_wins_it():
    driver = TableDriver("ABC").deal(f"AsKd AdKs 4c5c {DRY_BOARD}").call_down()
    assert driver.events_of("muck", "seat") == [0]
    assert figure(driver, "won_showdown", "showdown") == "A 0/1, B 1/1, C 1/1"


# On this turn kings beat aces only with one of the two kings.
ACES_KINGS = "AsAd KsKd 2c7h9d 3s"
TO_THE_TURN = "call, check, check, check"


def test_luck_is_what_was_won_beyond_equity():
    driver = TableDriver("AB").deal(f"{ACES_KINGS} Kh").play(f"{TO_THE_TURN}, bet 990, call").finish()
    assert all_in_luck(driver.events) == pytest.approx({"A": 2000 * 42 / 44, "B": -2000 * 42 / 44})


def test_equity_is_of_the_pot_after_rake():
    driver = (
        TableDriver("AB", rake_basis_points=500).deal(f"{ACES_KINGS} Jh").play(f"{TO_THE_TURN}, bet 990, call").finish()
    )
    assert all_in_luck(driver.events)["B"] == pytest.approx(1900 * 2 / 44)


def test_running_it_twice_leaves_the_expectation_as_it_was():
    driver = TableDriver("AB", run_it_twice=True).deal(f"{ACES_KINGS} Kh Jh").play(f"{TO_THE_TURN}, bet 990, call")
    assert all_in_luck(driver.finish("run_twice").events)["A"] == pytest.approx(1000 - 2000 * 2 / 44)


def test_each_side_pot_is_valued_among_its_own_contenders():
    """The short stack's cards are out of the deck for the side pot too, which leaves 42."""
    driver = stacks(1000, 100, 500).deal("AsAd KsKd QsQd 2c7h9d 3s Jh")
    driver.play("call, call, check, check, check, check, bet 90, raise 490, call").finish()
    expected = {"A": 300 * 2 / 42 + 800 * 2 / 42, "B": 300 * 38 / 42, "C": 300 * 2 / 42 + 800 * 40 / 42}
    won = {"A": 0, "B": 300, "C": 800}
    assert all_in_luck(driver.events) == pytest.approx({who: won[who] - expected[who] for who in won})


def test_an_early_all_in_is_valued_when_the_others_stop_betting():
    driver = stacks(1000, 10, 1000).deal("AsAd KsKd QsQd 2c7h9d 3s Jh")
    driver.play("call, call, check, check, check, bet 50, fold").finish()
    assert all_in_luck(driver.events)["B"] == pytest.approx(30 * 2 / 44)


def test_a_split_game_is_valued_by_both_halves():
    """Quads have the high. Of the 40 rivers, the 16 from three to six make the other hand a low."""
    driver = TableDriver("AB", games=("omaha8:no-limit",)).deal("KsKdQsQd Ac2cJhJs KhKc7d 8s 9h")
    driver.play(f"{TO_THE_TURN}, bet 990, call").finish()
    assert all_in_luck(driver.events)["A"] == pytest.approx(-1000 * 16 / 40)


def test_in_stud_a_folded_upcard_is_dead_and_folded_hole_cards_are_not():
    driver = stacks(12, 1000, 1000, games=("stud",)).deal("AsAd2c KsKd9h KcAhKh").play("bring_in, raise 10, fold, call")
    shares = equity(["AsAd2c", "KsKd9h"], game="stud", dead="Kh").equity
    driver.finish()
    won = sum(amount for seat, amount in driver.events_of("award", "seat", "amount") if seat == 0)
    assert all_in_luck(driver.events)["A"] == pytest.approx(won - 26 * shares[0])


@pytest.mark.parametrize(
    ("settings", "moves"),
    [
        ({}, f"{TO_THE_TURN}, check, check, bet 990, call"),
        ({}, "raise 1000, fold"),
        ({"games": ("draw",)}, "raise 1000, call"),
        ({"hole_card_tiebreak": True}, "raise 1000, call"),
    ],
)
def test_nothing_is_adjusted_on_the_river_unseen_before_a_draw_or_where_ties_are_broken(settings, moves):
    assert all_in_luck(TableDriver("AB", **settings).deal().play(moves).finish().events) == {}


def test_positions_count_back_from_the_button():
    def seated(players):
        tallies = tally(TableDriver(players, seats=10).deal().finish().events)
        return " ".join(counted.position for counted in tallies.values())

    assert seated("AB") == "BB SB"
    assert seated("ABCDE") == "SB BB MP CO BTN"
    assert seated("ABCDEF") == "SB BB EP MP CO BTN"
    assert seated("ABCDEFGHI") == "SB BB EP EP EP MP MP CO BTN"


def test_a_steal_is_a_raise_first_in_from_late_and_only_the_blinds_defend_against_it():
    driver = TableDriver("ABC").deal().play("raise 30, fold, call").finish()
    assert (figure(driver, "steal"), figure(driver, "fold_to_steal")) == ("A 1/1", "B 1/1, C 0/1")
    called = TableDriver("ABC").deal().play("raise 30, call, fold").finish()
    assert figure(called, "fold_to_steal") == "B 0/1"
    limped = TableDriver("ABC").deal().play("call, raise 40, fold, fold")
    assert (figure(limped, "steal"), figure(limped, "fold_to_steal")) == ("A 0/1", "")
    early = TableDriver("ABCDEF").deal().play("raise 30, fold, fold, fold, fold, fold")
    assert (figure(early, "steal"), figure(early, "fold_to_steal")) == ("", "")


def test_only_the_first_raiser_can_fold_to_a_three_bet_and_not_after_a_four_bet():
    assert figure(TableDriver("ABC").deal().play("raise 30, raise 90, fold, fold"), "fold_to_three_bet") == "A 1/1"
    assert (
        figure(TableDriver("ABC").deal().play("raise 30, raise 90, raise 250, fold, fold"), "fold_to_three_bet") == ""
    )


def test_a_c_bet_that_is_only_called_gives_a_chance_on_the_turn():
    driver = (
        TableDriver("ABC").deal().play("raise 30, call, call, check, check, bet 40, fold, call, check, bet 90, fold")
    )
    assert (figure(driver, "c_bet"), figure(driver, "fold_to_c_bet")) == ("A 1/1", "B 1/1, C 0/1")
    assert (figure(driver, "turn_c_bet"), figure(driver, "fold_to_turn_c_bet")) == ("A 1/1", "C 1/1")
    assert figure(driver, "check_raise") == "B 0/1, C 0/2"


def test_a_player_who_was_raised_on_the_flop_has_no_c_bet_chance_on_the_turn():
    driver = (
        TableDriver("ABC").deal().play("raise 30, call, call, check, check, bet 40, raise 120, fold, call").finish()
    )
    assert (figure(driver, "turn_c_bet"), figure(driver, "fold_to_c_bet")) == ("", "B 0/1")
    assert figure(driver, "check_raise") == "B 1/1, C 0/1"


def test_a_raiser_who_is_all_in_or_is_bet_into_has_not_passed_up_a_c_bet():
    all_in = stacks(100, 1000, 1000).deal().play("raise 100, call, call, bet 50, fold").finish()
    assert (figure(all_in, "c_bet"), figure(all_in, "fold_to_c_bet")) == ("", "")
    assert {who: counted.all_in for who, counted in tally(all_in.events).items()} == {"A": True, "B": True, "C": False}
    assert figure(TableDriver("ABC").deal().play("raise 30, call, fold, bet 40, fold"), "c_bet") == ""
    assert figure(TableDriver("ABC").deal().play("raise 30, call, fold, check, check").finish(), "c_bet") == "A 0/1"
