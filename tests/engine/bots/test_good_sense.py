from collections import Counter
from random import Random

import pytest

from benchmarks.bots import caller, play, shover
from engine import Table, bots, parse_cards
from engine.bots.style import style_of
from engine.table import view_for

SIX = ["Button", "Small", "Big", "First", "Second", "Cutoff"]


def spot(game, cards, *moves, board="", players=("Ann", "Bob"), **options):
    """A move is an action, or an amount to bet or raise to. The first player has the button."""
    table = Table(game, players, seed=1, **options)
    table.deal(cards, board=board)
    for move in moves:
        table.raise_to(move) if isinstance(move, int) else table.act(move)
    return table


def decisions(table, times=20):
    view = view_for(table._position.table, table.turn)
    return [bots.decide(view, Random(seed)) for seed in range(times)]


def actions(table):
    return Counter(decision.action for decision in decisions(table))


def test_the_same_view_and_seed_give_the_same_decision():
    table = spot("omaha8", {}, "call", "check")
    assert decisions(table) == decisions(table)


def test_styles_differ():
    assert len({style_of(name) for name in SIX}) == 6


@pytest.mark.parametrize(("cards", "action"), [("As Ah", "raise"), ("Ad Kc", "raise"), ("7c 2d", "fold")])
def test_first_to_speak(cards, action):
    assert actions(spot("holdem", {"First": cards}, players=SIX)) == {action: 20}


def test_the_button_plays_what_the_first_seat_folds():
    assert actions(spot("holdem", {"First": "Kd 9c"}, players=SIX)) == {"fold": 20}
    assert actions(spot("holdem", {"Button": "Kd 9c"}, "fold", "fold", "fold", players=SIX))["raise"] > 10


@pytest.mark.parametrize(("cards", "action"), [("Qs Qh", "call"), ("Ad Kc", "call"), ("Jc 8c", "fold")])
def test_against_a_shove(cards, action):
    assert actions(spot("holdem", {"Bob": cards}, 1000)) == {action: 20}


def on_the_river(cards, *moves):
    return spot("holdem", {"Ann": cards}, 30, "call", *["check"] * 4, *moves, board="Ks 9s 4d 2c 7s")


def test_the_nuts_bet_and_raise():
    assert actions(on_the_river("As Qs", "check")) == {"bet": 20}
    assert actions(on_the_river("As Qs", 40)) == {"raise": 20}


def test_nothing_bluffs_now_and_then_and_never_calls():
    assert 0 < actions(on_the_river("5h 3h", "check"))["bet"] < 12
    assert actions(on_the_river("5h 3h", 40)) == {"fold": 20}


def test_a_middle_pair_calls_a_small_bet_and_folds_to_a_huge_one():
    assert actions(on_the_river("9h 8h", 20)) == {"call": 20}
    assert actions(on_the_river("9h 8h", 900)) == {"fold": 20}


def test_an_underpair_leaves_a_large_pot_to_the_bettor_and_the_caller():
    moves = (110, "call", "call", 170, "call")
    assert actions(spot("holdem", {"Button": "8h 8s"}, *moves, board="Ac Kd 3d", players=SIX[:3]))["fold"] >= 18


def test_a_flush_draw_goes_on_at_a_fair_price():
    assert "fold" not in actions(spot("holdem", {"Ann": "Qs Js"}, 30, "call", 30, board="As 7s 2d"))


def test_bets_are_round_numbers():
    table = spot("holdem", {"Ann": "As Ah"}, 173, "call", "check", board="Ad 7s 2d")
    assert {decision.amount % 10 for decision in decisions(table)} == {0}


def test_omaha_knows_that_one_spade_is_no_flush():
    table = spot("omaha", {"Ann": "As 5h 6d Jc"}, "call", *["check"] * 5, 20, board="Ks 9s 4s 2s Qh")
    assert actions(table) == {"fold": 20}


@pytest.mark.parametrize(("showing", "folds"), [("Ah Ad Ac 5s", 20), ("Ah 9d 6c 5s", 0)])
def test_stud_reads_the_upcards(showing, folds):
    table = spot("stud", {"Ann": "Ks Kh 2c 3d Kd 8h Jc", "Bob": f"?? ?? {showing}"}, "bring_in", "call", *["check"] * 6)
    table.bet(20, player="Bob")
    assert actions(table)["fold"] == folds


@pytest.mark.parametrize(
    ("game", "cards", "thrown"),
    [
        ("draw", "As Ah 9c 5d 2h", "9c 5d 2h"),
        ("draw", "Ks 9s 5s 2s Jh", "Jh"),
        ("draw", "9s 8h 7c 6d Kh", "Kh"),
        ("draw", "9s 8h 7c 6d 5h", ""),
        ("draw-deuces", "2s Kh Kc 9d 4h", "9d 4h"),
        ("draw-jokers", "Jo1 9h 7c 4d 3s", "9h 7c 4d 3s"),
        ("27-triple", "2s 3h 7c Kd Ah", "Kd Ah"),
        ("27-triple", "2s 3h 4c 5d 6h", "6h"),
        ("27-single", "2s 4h 7c 8d Th", ""),
        ("a5-triple", "As 2h 3c 4d 5h", ""),
        ("a5-triple", "As 2h 3c Qd Kh", "Qd Kh"),
        ("badugi", "As 2h 3c 7c", "7c"),
        ("badugi", "As 2h 3c 9d", ""),
        ("badacey", "As 2h 3c 4d 4s", "4s"),
        ("badeucy", "As 2h 3c 4d 7s", "As"),
        ("pineapple", "As 7d Ah", "7d"),
    ],
)
def test_what_to_throw_away(game, cards, thrown):
    assert decisions(spot(game, {"Bob": cards}, "call", "check"), 1)[0].cards == parse_cards(thrown)


def test_crazy_pineapple_keeps_what_fits_the_flop():
    table = spot("crazy-pineapple", {"Bob": "Ac 8s 7s"}, "call", "check", "check", "check", board="9s 6s 5d")
    assert {decision.cards for decision in decisions(table)} == {("Ac",)}


def test_a_bot_agrees_to_run_it_twice():
    assert actions(spot("holdem", {}, 1000, "call", run_it_twice=True)) == {"run_twice": 20}


@pytest.mark.parametrize(("opponent", "hands"), [(caller, 300), (shover, 2000)])
def test_a_simple_plan_loses_to_a_bot(opponent, hands):
    assert sum(play("holdem", [bots.decide, opponent], hands, seed=0).winnings) > 0
