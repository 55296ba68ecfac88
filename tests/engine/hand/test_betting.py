import pytest

from engine.hand import Action, apply
from tests.engine.hand.dealer import DEEP, Dealt, refused


def on_the_flop(stacks, game="holdem", **options):
    return Dealt(stacks, game=game, **options).call_down("flop")


class TestNoLimit:
    def test_a_bet_is_at_least_the_big_blind(self):
        hand = on_the_flop(3)
        assert (hand.actions, hand.sizes) == (("fold", "check", "bet"), (10, 990))
        with refused("raise_too_small", minimum=10):
            hand.play("bet 9")

    def test_a_raise_is_at_least_the_last_full_raise(self):
        assert Dealt(3).sizes == (20, DEEP)
        assert Dealt(3).play("raise 35").sizes == (60, DEEP)
        assert Dealt(3).play("raise 35, raise 100").sizes == (165, DEEP)

    def test_the_size_of_a_raise_starts_again_on_each_street(self):
        assert Dealt(2).play("raise 300, call").sizes == (10, 700)

    def test_nobody_bets_more_than_they_have(self):
        with refused("not_enough_chips", maximum=DEEP):
            Dealt(3).play("raise 1001")

    def test_a_player_may_go_all_in_for_less_than_a_raise_or_a_call(self):
        assert Dealt([DEEP, DEEP, 14]).sizes == (14, 14)
        short = Dealt([DEEP, DEEP, 7])
        assert (short.actions, short.to_call) == (("fold", "call"), 7)

    def test_a_short_all_in_leaves_the_size_of_a_full_raise_alone(self):
        assert Dealt([DEEP, DEEP, 14]).play("raise 14").sizes == (24, DEEP)

    def test_a_short_raise_is_legal_when_it_covers_every_opponent(self):
        assert Dealt([14, 13, DEEP]).sizes == (14, DEEP)

    def test_a_raise_that_nobody_can_call_is_not_offered_and_counts_as_a_call(self):
        hand = Dealt([DEEP, 50]).play("raise 50")
        assert hand.actions == ("fold", "call")
        assert hand.play("raise 200").events_of("call", "amount") == [40]

    def test_a_short_all_in_does_not_reopen_the_betting(self):
        hand = on_the_flop([DEEP, 160, DEEP]).play("bet 100, raise 150, call")
        assert hand.actions == ("fold", "call")
        with refused("betting_not_reopened"):
            hand.play("raise 400")

    def test_a_player_who_has_not_acted_may_raise_a_short_all_in(self):
        assert Dealt([DEEP, DEEP, 14]).play("raise 14, call").sizes == (24, DEEP)

    def test_a_player_who_checked_may_not_raise_less_than_a_full_bet(self):
        assert on_the_flop([DEEP, 14, DEEP]).play("check, bet 4, call").actions == ("fold", "call")

    def test_short_all_ins_that_add_up_reopen_it_only_for_those_who_face_a_full_raise(self):
        hand = on_the_flop([DEEP, 135, DEEP, 210, DEEP]).play("bet 100, raise 125, call, raise 200, call")
        assert hand.sizes == (300, 990)
        assert hand.play("call").actions == ("fold", "call")

    def test_folding_is_legal_when_a_check_is_free(self):
        assert on_the_flop(2).play("fold").stacks == [990, 1010]


class TestPotLimit:
    def test_the_most_is_a_call_and_then_the_whole_pot(self):
        assert Dealt(3, game="omaha").sizes == (20, 35)
        assert Dealt(3, game="omaha").play("raise 35").sizes == (60, 115)
        assert on_the_flop(3, "omaha").play("bet 30").sizes == (60, 120)
        with refused("raise_too_large", maximum=35):
            Dealt(3, game="omaha").play("raise 36")

    def test_antes_count(self):
        assert Dealt(3, game="omaha", ante=2).sizes == (20, 41)
        assert Dealt(3, game="omaha", extra=[("big_blind_ante", 1, 10)]).sizes == (20, 45)

    @pytest.mark.parametrize("stacks", [[2, DEEP, DEEP], [DEEP, 4, DEEP]])
    def test_a_short_blind_counts_in_full_before_the_flop(self, stacks):
        assert Dealt(stacks, game="omaha").sizes == (20, 35)

    def test_a_dead_small_blind_counts_before_the_flop_only(self):
        hand = Dealt(3, game="omaha", blinds=[("big_blind", 0, 10)])
        assert hand.sizes == (20, 35)
        assert hand.call_down("flop").sizes == (10, 30)


class TestFixedLimit:
    GAME = "holdem:fixed-limit"

    def test_bets_double_on_the_turn(self):
        assert on_the_flop(3, self.GAME).sizes == (10, 10)
        assert Dealt(3, game=self.GAME).call_down("turn").play("bet 20").sizes == (40, 40)

    def test_a_round_has_a_bet_and_three_raises_and_the_big_blind_is_the_bet(self):
        with refused("betting_capped", bets=4):
            Dealt(3, game=self.GAME, bet_cap=4).play("raise 20, raise 30, raise 40, raise 50")
        hand = on_the_flop(3, self.GAME, bet_cap=4).play("bet 10, raise 20, raise 30, raise 40")
        assert hand.actions == ("fold", "call")

    def test_without_a_cap_raises_go_on(self):
        assert Dealt(3, game=self.GAME).play("raise 20, raise 30, raise 40, raise 50").sizes == (60, 60)

    def test_an_all_in_of_half_a_bet_counts_as_a_full_one(self):
        hand = on_the_flop([DEEP, 25, DEEP], self.GAME).play("bet 10, raise 15")
        assert hand.sizes == (25, 25)
        assert hand.play("call").sizes == (25, 25)

    def test_a_smaller_all_in_may_be_completed_but_reopens_nothing(self):
        hand = on_the_flop([DEEP, 24, DEEP], self.GAME).play("bet 10, raise 14")
        assert hand.sizes == (20, 20)
        assert hand.play("call").actions == ("fold", "call")


class TestRefusals:
    def test_out_of_turn(self):
        with refused("out_of_turn", seat=2):
            Dealt(3).play("fold", by=0)

    def test_a_check_when_there_is_a_bet(self):
        with refused("cannot_check", call=10):
            Dealt(3).play("check")

    def test_a_call_at_an_old_price(self):
        with refused("price_changed", call=25):
            Dealt(3).play("raise 30, call 5")

    def test_an_action_of_another_phase(self):
        with refused("wrong_action", actions=("fold", "call", "raise")):
            Dealt(3).play("discard")

    def test_an_action_after_the_hand(self):
        with refused("hand_over"):
            Dealt(2).play("fold").play("check", by=0)

    @pytest.mark.parametrize("amount", [None, 0, -20, 20.5, 20.0, "20", True])
    def test_an_amount_that_is_not_a_number_of_chips(self, amount):
        with refused("bad_amount"):
            apply(Dealt(3).hand, Action("raise", 2, amount))

    @pytest.mark.parametrize(
        ("action", "code"),
        [
            (Action("dance", 2), "unknown_action"),
            (Action("fold"), "unknown_action"),
            (Action("fold", -1), "unknown_player"),
            (Action("deal"), "out_of_turn"),
            (Action("bring_in", 2), "no_bring_in"),
        ],
    )
    def test_nonsense(self, action, code):
        with refused(code):
            apply(Dealt(3).hand, action)


def test_an_action_leaves_the_hand_it_was_given_as_it_was():
    hand = Dealt(3).hand
    apply(hand, Action("raise", 2, 30))
    assert hand == Dealt(3).hand
    with pytest.raises(AttributeError):
        hand.price = 0
