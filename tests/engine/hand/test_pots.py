import pytest

from engine.hand import Rake
from tests.engine.hand.dealer import DEEP, DRY_BOARD, Dealt

BROADWAY = "AsKsQs Js Ts"


class TestSidePots:
    def test_an_uncalled_bet_returns(self):
        hand = Dealt(3).play("raise 100, fold, fold")
        assert hand.events_of("uncalled", "seat", "amount") == [(2, 90)]
        assert hand.events_of("award", "seat", "amount") == [(2, 25)]

    def test_a_side_pot_starts_at_each_all_in(self):
        hand = Dealt([50, 200, DEEP, DEEP]).play("raise 300, call, call, call")
        assert hand.pots == [(200, (0, 1, 2, 3)), (450, (1, 2, 3)), (200, (2, 3))]

    def test_a_folded_bet_starts_no_side_pot(self):
        assert Dealt(3).play("raise 30, raise 90, call, fold").pots == [(210, (0, 1))]

    def test_a_short_all_in_wins_the_main_pot_and_the_next_best_hand_the_rest(self):
        hand = Dealt([100, 300, 500], f"AsAd KsKd QsQd {DRY_BOARD}").play("raise 500, call, call")
        assert hand.stacks == [300, 400, 200]

    def test_the_last_player_in_a_side_pot_wins_it_with_any_hand(self):
        hand = Dealt([DEEP, DEEP, 50], f"KsKd 4d5c AsAd {DRY_BOARD}").play("raise 50, raise 100, call, fold")
        assert hand.stacks == [900, 1000, 150]


class TestSplits:
    def test_equal_hands_split_whatever_their_other_cards_and_suits(self):
        assert Dealt(2, f"AhAd 2c3d {BROADWAY}").call_down().stacks == [DEEP, DEEP]

    def test_odd_chips_go_one_each_from_the_left_of_the_button(self):
        hand = Dealt(4, f"2c3c 2d3d 2h3h 4c5c {BROADWAY}").play("call, call, fold").call_down()
        assert hand.events_of("award", "seat", "amount") == [(1, 12), (2, 12), (3, 11)]

    def test_each_pot_has_its_own_odd_chip(self):
        hand = Dealt([DEEP, DEEP, 11, DEEP], f"2c3c 2d3d 7c8d 4c4d {BROADWAY}")
        hand.play("raise 11, raise 22, call, call, check, check, fold").call_down()
        assert hand.events_of("award", "pot", "amount") == [(0, 15), (0, 15), (0, 14), (1, 17), (1, 16)]

    def test_the_odd_chip_of_a_hi_lo_split_goes_to_high(self):
        hand = Dealt(3, "9c9sTcTh As2s3hJc KsKhQcQd 4c5d8c Kd Jd", "omaha8", ante=1).call_down()
        assert hand.events_of("award", "seat", "share", "amount") == [(2, "high", 17), (1, "low", 16)]

    def test_two_equal_lows_get_a_quarter_each(self):
        hand = Dealt(3, "Ah2hTcTd As2s9hJc KsKhQcQd 4c5d8c Kd Jd", "omaha8").play("raise 20").call_down()
        assert hand.stacks == [995, 995, 1010]

    def test_a_side_pot_with_no_low_goes_whole_to_high(self):
        hand = Dealt([DEEP, DEEP, 10], "9c9sTcTh KsKhQcQd As2s3hJc 4c5d8c Kd Jd", "omaha8")
        hand.call_down("flop").play("bet 10").call_down()
        assert hand.events_of("award", "seat", "pot", "amount") == [(1, 0, 15), (2, 0, 15), (1, 1, 20)]

    @pytest.mark.parametrize(("tiebreak", "stacks"), [(False, [DEEP, DEEP]), (True, [990, 1010])])
    def test_a_table_may_let_the_highest_hole_card_win_ties(self, tiebreak, stacks):
        assert Dealt(2, f"8c7d 9c2d {BROADWAY}", hole_card_tiebreak=tiebreak).call_down().stacks == stacks

    def test_that_tiebreak_never_beats_a_better_hand_and_ignores_suits(self):
        assert Dealt(2, f"2d2h AcKd {DRY_BOARD}", hole_card_tiebreak=True).call_down().stacks == [1010, 990]
        assert Dealt(2, f"9h2c 9c2d {BROADWAY}", hole_card_tiebreak=True).call_down().stacks == [DEEP, DEEP]


class TestRake:
    def test_it_is_a_percentage_of_the_called_pot_rounded_down(self):
        hand = Dealt(2, rake=Rake(500)).play("raise 39, call, bet 500, fold")
        assert (hand.hand.rake, hand.stacks) == (3, [1036, 961])

    def test_it_has_one_cap_for_all_the_pots_of_a_hand(self):
        hand = Dealt([100, 300, 500], f"AsAd KsKd QsQd {DRY_BOARD}", rake=Rake(1000, cap=7))
        assert hand.play("raise 500, call, call").stacks == [297, 396, 200]

    @pytest.mark.parametrize(("no_flop_no_drop", "rake"), [(True, 0), (False, 10)])
    def test_by_default_there_is_none_without_a_flop(self, no_flop_no_drop, rake):
        hand = Dealt(2, rake=Rake(500, no_flop_no_drop=no_flop_no_drop)).play("raise 100, raise 300, fold")
        assert hand.hand.rake == rake


class TestSevenDeuceBounty:
    def test_everyone_dealt_in_pays_what_they_can_and_the_hand_is_shown(self):
        hand = Dealt([DEEP, 25, DEEP], "AsAd KsKd 7c2d", seven_deuce_bounty=20).play("raise 50, fold, fold")
        assert hand.stacks == [975, 0, 1050]
        assert hand.events_of("show", "seat", "cards") == [(2, ("7c", "2d"))]

    def test_half_a_pot_earns_none(self):
        assert Dealt(2, f"7c2d 8c3d {BROADWAY}", seven_deuce_bounty=20).call_down().stacks == [DEEP, DEEP]

    def test_another_winning_hand_stays_hidden(self):
        hand = Dealt(2, "7c3d 7h2d", seven_deuce_bounty=20).play("fold")
        assert (hand.stacks, hand.events_of("show")) == ([1005, 995], [])
