from engine.events import seen_by
from tests.engine.hand.dealer import DEEP, DRY_BOARD, Dealt, refused

KINGS_QUEENS_ACES = f"KsKd QsQd AsAd {DRY_BOARD}"


def on_the_river(cards=KINGS_QUEENS_ACES, stacks=3, **options):
    return Dealt(stacks, cards, **options).call_down("river")


class TestOrder:
    def test_the_last_aggressor_of_the_final_round_shows_first(self):
        assert on_the_river().play("bet 10, raise 30").call_down().events_of("show", "seat") == [1, 2, 0]

    def test_if_the_final_round_was_checked_the_first_to_act_does(self):
        assert Dealt(3, KINGS_QUEENS_ACES).play("raise 30").call_down().events_of("show", "seat") == [0, 1, 2]

    def test_a_beaten_hand_may_be_mucked_and_is_never_seen(self):
        hand = on_the_river().play("check, check, check")
        assert (hand.turn, hand.actions) == (1, ("show", "muck"))
        assert hand.play("muck").events_of("show", "seat") == [0, 2]
        assert "Qs" not in str(seen_by("p0", hand.events))

    def test_a_hand_that_wins_any_share_cannot_be_mucked_by_mistake(self):
        hand = Dealt(2, "KsKhQcQd As2s3hJc 4c5d8c Kd Jd", "omaha8").call_down("river").play("check, check")
        assert (hand.hand.phase, hand.stacks) == ("over", [DEEP, DEEP])

    def test_nor_can_a_hand_that_ties(self):
        hand = on_the_river(f"AsKd AdKs {DRY_BOARD}", 2).play("check, check")
        assert (hand.hand.phase, hand.stacks) == ("over", [DEEP, DEEP])

    def test_showing_part_of_a_beaten_hand_mucks_the_rest(self):
        hand = on_the_river().play("check, check, check, show Qs")
        assert (hand.hand.phase, hand.hand.players[1].shown, hand.events_of("muck", "seat")) == ("over", ("Qs",), [1])

    def test_nobody_shows_or_mucks_while_there_is_betting(self):
        with refused("cannot_show"):
            on_the_river().play("show")
        with refused("cannot_muck"):
            on_the_river().play("muck")


class TestAllIn:
    def test_all_live_hands_are_shown_before_the_run_out(self):
        hand = Dealt([DEEP, 100, DEEP], KINGS_QUEENS_ACES).play("raise 100, fold, call")
        kinds = [event["type"] for event in hand.events if event["type"] in ("show", "board")]
        assert kinds == ["show", "show", "board", "board", "board"]

    def test_hands_stay_hidden_while_others_still_bet(self):
        assert Dealt([DEEP, DEEP, 100]).play("raise 100").call_down("river").events_of("show") == []

    def test_nobody_mucks_after_an_all_in_on_the_river(self):
        hand = on_the_river(stacks=[DEEP, DEEP, 50]).play("check, check, bet 40, call, call")
        assert (hand.hand.phase, hand.events_of("show", "seat")) == ("over", [2, 0, 1])

    def test_a_player_who_folds_to_an_all_in_is_not_sent_the_winners_cards(self):
        hand = Dealt(2, "KsKd AsAd").play("raise 1000, fold")
        assert hand.stacks == [990, 1010]
        assert "As" not in str(seen_by("p0", hand.events))


class TestAfterTheHand:
    def test_a_player_may_show_one_card_and_then_all(self):
        hand = Dealt(2, "KsKd AsAd").play("fold").play("show Kd, show", by=0)
        assert hand.events_of("show", "cards") == [("Kd",), ("Ks", "Kd")]

    def test_only_their_own(self):
        with refused("not_your_cards"):
            Dealt(2, "KsKd AsAd").play("fold").play("show As", by=0)

    def test_rabbit_hunting_shows_the_board_that_would_have_come_once(self):
        hand = Dealt(2, f"KsKd AsAd {DRY_BOARD}", rabbit_hunting=True).play("call, check, bet 10, fold")
        assert hand.play("rabbit", by=1).events_of("rabbit", "cards") == [("3s", "Jh")]
        with refused("no_rabbit"):
            hand.play("rabbit", by=0)

    def test_there_is_no_hunting_during_a_hand_or_without_the_option(self):
        with refused("no_rabbit"):
            Dealt(2, rabbit_hunting=True).play("rabbit")
        with refused("no_rabbit"):
            Dealt(2).play("fold").play("rabbit", by=0)


class TestRunItTwice:
    def all_in_on_the_flop(self, stacks=(100, 100), **options):
        hand = Dealt(stacks, "AsAd KsKd 2c7h9d 3s Jh Kh 4c", run_it_twice=True, **options).call_down("flop")
        return hand.play(f"bet {hand.sizes[1]}, call")

    def test_each_board_wins_half_and_shares_the_cards_already_out(self):
        hand = self.all_in_on_the_flop().play("run_twice, run_twice")
        assert hand.hand.boards == (("2c", "7h", "9d", "3s", "Jh"), ("2c", "7h", "9d", "Kh", "4c"))
        assert hand.events_of("award", "seat", "run", "amount") == [(0, 0, 100), (1, 1, 100)]

    def test_it_takes_everyone(self):
        assert self.all_in_on_the_flop().play("run_twice, run_once").stacks == [200, 0]
        assert self.all_in_on_the_flop().play("run_once").stacks == [200, 0]

    def test_the_odd_chip_goes_to_the_first_board(self):
        hand = self.all_in_on_the_flop((101, 100), extra=[("big_blind_ante", 0, 1)]).play("run_twice, run_twice")
        assert hand.stacks == [101, 100]

    def test_every_pot_is_run_twice(self):
        hand = Dealt([50, 100, 100], f"AsAd KsKd QsQd {DRY_BOARD} Qh4c5c 8d Tc", run_it_twice=True)
        assert hand.play("raise 100, call, call, run_twice, run_twice, run_twice").stacks == [75, 50, 125]

    def test_it_is_not_offered_on_the_river_or_when_the_deck_is_too_short(self):
        assert on_the_river(run_it_twice=True).play("bet 990, call, fold").hand.phase == "over"
        crowded = Dealt([10] * 9, game="omaha5", run_it_twice=True)
        assert crowded.play(", ".join(["call"] * 8)).hand.phase == "over"
