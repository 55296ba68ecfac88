from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.tournament.deals import METHODS, chip_count, icm
from engine.tournament.payouts import finishing_places, prizes, winnings

STACKS = st.lists(st.integers(1, 10**9), min_size=2, max_size=6)


@given(st.integers(0, 10**12), st.integers(2, 5_000))
def test_prizes_add_up_to_the_pool_and_never_rise_down_the_list(pool, entrants):
    paid = prizes(pool, entrants)
    assert sum(paid) == pool
    assert paid == sorted(paid, reverse=True)
    assert len(paid) < entrants


@pytest.mark.parametrize("entrants", [2, 4, 7, 16, 28, 37, 100, 1_000, 5_000])
def test_the_last_place_paid_makes_a_profit(entrants):
    assert prizes(100 * entrants, entrants)[-1] > 100


def test_nine_players_are_paid_fifty_thirty_twenty():
    assert prizes(901, 9) == [451, 270, 180]


def test_a_hosts_split_is_spread_over_a_field_too_small_for_it():
    assert prizes(800, 2, split=(5000, 3000, 2000)) == [500, 300]


def test_of_those_out_together_the_larger_stack_finishes_higher_and_equal_ones_tie():
    assert finishing_places({"a": 100, "b": 300, "c": 100, "d": 50}, remaining=6) == {"b": 3, "a": 4, "c": 4, "d": 6}


def test_a_tie_shares_the_prizes_of_its_places_even_across_the_bubble():
    assert winnings({"a": 1, "b": 2, "c": 3, "d": 3, "e": 5}, [50, 30, 21]) == {
        "a": 50,
        "b": 30,
        "c": 11,
        "d": 10,
        "e": 0,
    }


def test_icm_gives_the_textbook_figures():
    assert icm([5000, 3000, 2000], [50_000, 30_000, 20_000]) == [38_393, 32_750, 28_857]


@given(STACKS)
def test_icm_agrees_with_counting_every_finishing_order(stacks):
    paid = [5_000, 3_000, 2_000]
    expected = [0.0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1.0
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        for player, prize in zip(order, paid, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, paid) == pytest.approx(expected, abs=1)


def test_by_chip_count_everyone_first_gets_the_lowest_prize_left():
    assert chip_count([7500, 2500], [500, 300, 200]) == [450, 350]
    assert chip_count([50, 30, 20], [70, 30]) == [50, 30, 20]


def test_by_chip_count_what_would_exceed_first_prize_goes_to_the_others():
    assert chip_count([2700, 150, 150], [150, 90, 60]) == [150, 75, 75]
    assert chip_count([10, 4500, 30, 4000], [40, 35, 15, 10]) == [10, 40, 10, 40]
    assert chip_count([5, 90, 5], [70, 30]) == [15, 70, 15]


def test_players_with_no_chips_take_the_last_places():
    assert icm([100, 50, 0], [50, 30, 20]) == [43, 37, 20]
    assert icm([0, 100, 0], [50, 30, 20]) == chip_count([0, 100, 0], [50, 30, 20]) == [25, 50, 25]


@given(st.lists(st.integers(0, 99), min_size=2, max_size=6), st.integers(2, 50), st.sampled_from(sorted(METHODS)))
def test_a_deal_pays_between_the_lowest_prize_and_the_first(stacks, entrants, method):
    paid = [*prizes(10_007, entrants), *[0] * 6][: len(stacks)]
    shares = METHODS[method](stacks, paid)
    assert (sum(shares), max(shares) <= paid[0], min(shares) >= paid[-1]) == (sum(paid), True, True)


@given(STACKS, st.integers(0, 10**9), st.integers(2, 50), st.sampled_from(sorted(METHODS)))
def test_a_deal_divides_exactly_what_is_left(stacks, pool, entrants, method):
    paid = prizes(pool, entrants)
    assert sum(METHODS[method](stacks, paid)) == sum(paid[: len(stacks)])
