import pytest

from engine.events import seen_by
from tests.engine.hand.dealer import DEEP, Dealt, refused

LOW_CARD_SECOND = "AsAd9c KsKd2c QsQd2d"


def stud(cards=LOW_CARD_SECOND, stacks=3, game="stud", **options):
    return Dealt(stacks, cards, game, **options)


class TestBringIn:
    def test_the_lowest_upcard_brings_in_and_suits_break_ties(self):
        assert stud().turn == 1
        assert stud("2s2dAc 3s3dKc 4s4dKd").turn == 1

    def test_in_razz_it_is_the_highest_and_the_ace_is_low(self):
        assert stud("2s2dAs 3s3dKh 4s4dKs", game="razz").turn == 2

    def test_that_player_brings_in_or_completes_and_cannot_fold(self):
        assert (stud().actions, stud().to_call, stud().sizes) == (("bring_in", "bet"), 3, (10, 10))
        for move in ("fold", "check", "call"):
            with refused("bring_in_due", amount=3):
                stud().play(move)

    def test_a_bring_in_that_is_only_called_gets_no_option(self):
        assert stud().play("bring_in, call, call").hand.street == 1

    @pytest.mark.parametrize("bring_in", [3, 5, 8])
    def test_anyone_may_raise_a_completion(self, bring_in):
        hand = stud(bring_in=bring_in).play("bring_in, call, raise 10")
        assert hand.sizes == (20, 20)
        assert hand.play("call").sizes == (20, 20)

    def test_the_completion_is_the_first_of_the_rounds_four_bets(self):
        assert stud(bet_cap=4).play("bring_in, raise 10, raise 20, raise 30").sizes == (40, 40)

    def test_a_short_bring_in_does_not_lower_the_price(self):
        assert stud(stacks=[DEEP, 1, DEEP]).play("bring_in").to_call == 3

    def test_if_the_low_card_is_all_in_from_the_ante_the_next_player_brings_in(self):
        hand = stud(stacks=[DEEP, 1, DEEP], ante=1)
        assert (hand.turn, hand.actions[0]) == (2, "bring_in")

    def test_after_an_all_in_low_card_each_next_player_may_fold_until_one_brings_in(self):
        hand = stud(f"{LOW_CARD_SECOND} JsJd8d", stacks=[DEEP, 1, DEEP, DEEP], ante=1)
        assert hand.actions == ("bring_in", "fold", "bet")
        assert (hand.play("fold").turn, hand.actions) == (3, ("bring_in", "fold", "bet"))
        with refused("bring_in_due"):
            hand.play("check")
        assert hand.play("bring_in").actions == ("fold", "call", "raise")

    def test_if_all_but_one_fold_that_player_meets_the_low_card_without_bringing_in(self):
        hand = stud(stacks=[DEEP, 1, DEEP], ante=1).play("fold")
        assert (hand.hand.phase, hand.events_of("bring_in", "seat")) == ("over", [])
        assert sum(hand.events_of("award", "amount")) == 3

    def test_another_player_who_is_all_in_does_not_excuse_the_low_card(self):
        assert stud(stacks=[1, DEEP, DEEP], ante=1).actions == ("bring_in", "bet")


class TestOpenPair:
    def fourth_street(self, cards="Ah Kh 2h", **options):
        return stud(f"{LOW_CARD_SECOND} {cards}", **{"big_bet_on_open_pair": True} | options).call_down("fourth street")

    def test_either_size_may_be_bet_until_someone_makes_the_big_bet(self):
        hand = self.fourth_street()
        assert hand.sizes == (10, 20)
        assert hand.play("bet 10").sizes == (20, 30)
        assert hand.play("raise 30").sizes == (50, 50)

    def test_the_choice_stays_after_the_pair_folds(self):
        assert self.fourth_street().play("fold").sizes == (10, 20)

    def test_a_size_between_the_two_is_refused_unless_it_is_all_in(self):
        with refused("between_bet_sizes", minimum=10, maximum=20):
            self.fourth_street().play("bet 15")
        assert self.fourth_street(stacks=[DEEP, DEEP, 18]).play("bet 15").sizes == (25, 35)

    @pytest.mark.parametrize(
        "options", [{"big_bet_on_open_pair": False}, {"cards": "Ah Kh 3h"}, {"game": "stud8"}, {"game": "razz"}]
    )
    def test_it_takes_the_option_a_pair_and_stud_high(self, options):
        assert self.fourth_street(**options).sizes == (10, 10)


class TestLaterStreets:
    def test_the_best_board_acts_first(self):
        assert stud(f"{LOW_CARD_SECOND} Ah Kh 2h").call_down("fourth street").turn == 2

    def test_in_razz_the_lowest_board_does_and_a_pair_is_bad(self):
        assert stud(f"{LOW_CARD_SECOND} 8h Kh 2h", game="razz").call_down("fourth street").turn == 0

    @pytest.mark.parametrize(("game", "first"), [("stud", 1), ("stud8", 0), ("razz", 0)])
    def test_a_tie_goes_by_suit_in_stud_high_and_otherwise_to_the_first_seat(self, game, first):
        assert stud("2c3cKd 2d3dKs 9s 9c", 2, game).call_down("fourth street").turn == first

    def test_bets_double_on_fifth_street(self):
        assert stud().call_down("fourth street").sizes == (10, 10)
        assert stud().call_down("fifth street").sizes == (20, 20)

    def test_others_see_the_four_upcards_only(self):
        hand = stud("AsAd9c KsKd2c 3h 4h 5h 6h 7h 8h Th Jh", 2).call_down("seventh street")
        dealt = [event["cards"] for event in seen_by("p1", hand.events) if event.get("seat") == 0 and "cards" in event]
        assert dealt == [("??", "??", "9c"), ("3h",), ("5h",), ("7h",), ("??",)]

    def test_when_the_deck_cannot_serve_everyone_one_common_card_is_dealt(self):
        hand = Dealt(8, game="stud").call_down()
        assert len(hand.hand.board) == 1
        assert {len(player.cards) for player in hand.hand.players} == {6}
        assert Dealt(7, game="stud").call_down().hand.board == ()


class TestShares:
    def test_the_odd_chip_goes_to_the_highest_card_by_suit(self):
        hand = stud("AcKc2c AsKs2d 7h8h9h Qc Qs Jd Jh Td Th 3d 3h", ante=1).play("bring_in, call, fold")
        assert hand.call_down().events_of("award", "seat", "amount") == [(1, 5), (0, 4)]

    @pytest.mark.parametrize(
        ("game", "hole", "winners"),
        [
            ("chicago", "3s4d", [(0, "high"), (1, "spade")]),
            ("chicago", "3c4d", [(0, "high")]),
            ("black-mariah", "Qs4d", [(0, "high"), (1, "spade")]),
            ("black-mariah", "Ks4d", [(0, "high")]),
        ],
    )
    def test_a_spade_takes_half_only_from_the_hole(self, game, hole, winners):
        hand = stud(f"AcAdAs {hole}2c Ah 6h Kd 8h Kh 9c Jd Tc", 2, game).call_down()
        assert hand.events_of("award", "seat", "share") == winners
