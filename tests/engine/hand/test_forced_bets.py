import pytest

from tests.engine.hand.dealer import DEEP, DRY_BOARD, Dealt, refused


def test_the_player_after_the_big_blind_opens_and_the_big_blind_has_the_option():
    assert Dealt(4).turn == 2
    hand = Dealt(4).play("call, call, call")
    assert (hand.turn, hand.actions) == (1, ("fold", "check", "raise"))
    assert hand.play("check").turn == 0


def test_heads_up_the_button_acts_first_before_the_flop_and_last_after_it():
    assert Dealt(2).turn == 1
    assert Dealt(2).play("call, check").turn == 0


def test_a_straddle_is_a_new_big_blind():
    hand = Dealt(4, extra=[("straddle", 2, 20)])
    assert (hand.turn, hand.to_call, hand.sizes) == (3, 20, (40, DEEP))
    assert hand.play("call, call, call").actions == ("fold", "check", "raise")
    assert hand.play("check").sizes == (10, 980)


def test_an_entry_blind_is_live_and_does_not_change_the_order():
    hand = Dealt(4, extra=[("entry_blind", 3, 10)])
    assert hand.turn == 2
    assert hand.play("call").actions == ("fold", "check", "raise")


def test_a_dead_blind_goes_into_the_pot_and_buys_nothing():
    hand = Dealt(3, extra=[("dead_blind", 2, 5)])
    assert (hand.to_call, hand.pots) == (10, [(5, (0, 1, 2))])


def test_a_short_big_blind_does_not_lower_the_price():
    hand = Dealt([DEEP, 3, DEEP])
    assert (hand.to_call, hand.sizes) == (10, (20, DEEP))


def test_the_small_blind_still_decides_when_the_big_blind_is_all_in_for_more():
    assert Dealt([8, DEEP]).play("fold").stacks == [13, 995]


def test_a_player_who_already_covers_everyone_is_not_asked():
    assert Dealt([4, DEEP], f"AsAd KsKd {DRY_BOARD}").stacks == [8, 996]


def test_a_short_stack_posts_an_ante_before_the_blind():
    hand = Dealt([DEEP, 6, DEEP], ante=2)
    assert [post for post in hand.events_of("post", "seat", "kind", "amount") if post[0] == 1] == [
        (1, "ante", 2),
        (1, "big_blind", 4),
    ]


def test_a_short_stack_posts_the_blind_before_a_big_blind_ante():
    hand = Dealt([DEEP, 12, DEEP], extra=[("big_blind_ante", 1, 10)])
    assert hand.events_of("post", "kind", "amount")[1:] == [("big_blind", 10), ("big_blind_ante", 2)]


def test_part_of_an_ante_wins_that_part_from_each_player():
    hand = Dealt([DEEP, DEEP, 1], f"KsKd QsQd AsAd {DRY_BOARD}", ante=4).call_down()
    assert hand.stacks == [1012, 986, 3]


def test_a_big_blind_ante_goes_whole_to_the_main_pot():
    hand = Dealt([DEEP, DEEP, 1], f"KsKd QsQd AsAd {DRY_BOARD}", extra=[("big_blind_ante", 1, 10)])
    assert hand.call_down().stacks == [1008, 980, 13]


def test_a_bomb_pot_starts_on_the_flop():
    hand = Dealt(3, ante=20, blinds=[], bomb_pot=True)
    assert (len(hand.hand.board), hand.turn, hand.pots) == (3, 0, [(60, (0, 1, 2))])


@pytest.mark.parametrize(("game", "players"), [("holdem", 1), ("holdem", 11), ("stud", 9), ("omaha6", 8)])
def test_a_game_is_for_as_many_as_the_pack_can_serve(game, players):
    with refused("player_count"):
        Dealt(players, game=game)
