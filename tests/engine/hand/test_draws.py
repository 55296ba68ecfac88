import pytest

from engine.catalog import GAMES
from engine.events import seen_by
from engine.hand import Action, legal
from tests.engine.hand.dealer import DEEP, Dealt, refused

TWO_HANDS = "2c3d4h5sKc 2d3h4s6c8d"


def at_the_draw(game="27-single", cards=f"{TWO_HANDS} 7c"):
    return Dealt(2, cards, game).call_down("discard")


class TestDrawing:
    def test_players_draw_from_the_left_of_the_button_and_the_new_cards_play(self):
        hand = at_the_draw().play("discard Kc, discard")
        assert hand.events_of("draw", "seat", "count") == [(0, 1), (1, 0)]
        assert hand.call_down().stacks == [1010, 990]

    def test_others_learn_only_how_many(self):
        seen = str(seen_by("p1", at_the_draw().play("discard Kc, discard").events))
        assert "Kc" not in seen
        assert "7c" not in seen

    @pytest.mark.parametrize("cards", [("8d",), ("Kc", "Kc"), ("??",)])
    def test_a_player_discards_only_what_they_hold(self, cards):
        with refused("not_your_cards"):
            at_the_draw().apply(Action("discard", 0, cards=cards))

    def test_players_who_are_all_in_still_draw_with_their_cards_hidden(self):
        hand = Dealt([10, 10], TWO_HANDS, "27-triple").play("call, discard, discard, discard, discard")
        assert (hand.actions, hand.events_of("show")) == (("discard",), [])

    @pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.has_draws])
    def test_a_full_table_can_swap_every_card_and_nobody_draws_their_own_discards(self, game):
        hand = Dealt(GAMES[game].max_players, game=game)
        for _ in GAMES[game].streets[1:]:
            before = hand.call_down("discard").hand.players
            for index, player in enumerate(before):
                hand.apply(Action("discard", index, cards=player.cards))
            for old, new in zip(before, hand.hand.players, strict=True):
                assert len(new.cards) == len(old.cards)
                assert not set(new.cards) & set(old.cards)
        assert hand.events_of("reshuffle")


class TestPineapple:
    @pytest.mark.parametrize(("game", "board"), [("pineapple", 0), ("crazy-pineapple", 3)])
    def test_one_card_is_discarded_before_the_flop_or_after_its_betting(self, game, board):
        hand = Dealt(2, game=game).call_down("discard")
        assert len(hand.hand.board) == board
        assert (legal(hand.hand).min_discards, legal(hand.hand).max_discards) == (1, 1)
        with refused("wrong_discard_count", minimum=1, maximum=1):
            hand.play("discard")

    def test_an_all_in_hand_is_shown_only_after_its_discard(self):
        hand = Dealt(2, "AsAd2c KsKd3c", "crazy-pineapple").play(f"raise {DEEP}, call, discard 2c, discard 3c")
        assert sorted(hand.events_of("show", "cards")) == [("As", "Ad"), ("Ks", "Kd")]
