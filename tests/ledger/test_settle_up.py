from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.ledger.settle_up import Debt, among_people, fewest_payments, outstanding, still_due

thorough = settings(deadline=None, max_examples=150)


def balances(most, size=9):
    return st.lists(st.integers(-size, size), max_size=most - 1).map(lambda some: dict(enumerate([*some, -sum(some)])))


def fewest_by_search(amounts):
    """Try every zero-sum group that the first player could be in."""
    if not amounts:
        return 0
    others = range(1, len(amounts))
    return min(
        len(group) + fewest_by_search([amounts[index] for index in others if index not in group])
        for size in range(len(amounts))
        for group in combinations(others, size)
        if amounts[0] + sum(amounts[index] for index in group) == 0
    )


@thorough
@given(balances(12) | balances(40, 10**15))
def test_losers_pay_winners_until_all_are_square_in_fewer_payments_than_players(results):
    plan = fewest_payments(results)
    assert not any(outstanding(results, plan).values())
    assert len(plan) < len(results)
    assert all(results[payer] < 0 < results[payee] and amount > 0 for payer, payee, amount in plan)


@thorough
@given(balances(9))
def test_no_plan_has_fewer_payments(results):
    assert len(fewest_payments(results)) == fewest_by_search(list(results.values()))


def test_it_finds_groups_that_biggest_pays_biggest_would_miss():
    assert len(fewest_payments(dict(enumerate([-4, -3, 7, -6, 5, 1])))) == 4


@thorough
@given(balances(10), st.data())
def test_the_plan_does_not_depend_on_the_order_of_the_players(results, data):
    assert fewest_payments(dict(data.draw(st.permutations([*results.items()])))) == fewest_payments(results)


@thorough
@given(
    balances(10), st.lists(st.tuples(st.integers(0, 4), st.integers(5, 9), st.integers(1, 9)), max_size=3), st.data()
)
def test_making_a_proposed_payment_leaves_the_others_alone(results, earlier, data):
    results = dict.fromkeys(range(10), 0) | results
    paid = [Debt(*payment) for payment in earlier]
    plan = still_due(results, paid)
    assert not any(outstanding(results, paid + plan).values())
    for debt in data.draw(st.permutations(plan)):
        paid.append(debt)
        plan.remove(debt)
        assert still_due(results, paid) == plan


@settings(deadline=None, max_examples=15)
@given(st.randoms(use_true_random=True))
def test_a_large_field_settles_in_fewer_payments_than_players_and_keeps_to_its_plan(random):
    results = {player: random.randint(-9, 5) for player in range(1, 60)}
    results[0] = -sum(results.values())
    paid = [Debt(*random.sample(range(60), 2), 7)]
    plan = still_due(results, paid)
    assert len(plan) < len(results)
    assert not any(outstanding(results, paid + plan).values())
    while plan:
        paid.append(plan.pop(random.randrange(len(plan))))
        assert still_due(results, paid) == plan


def test_an_overpayment_is_owed_back():
    assert still_due({1: -10, 2: 10}, [Debt(1, 2, 10), Debt(1, 2, 10)]) == [Debt(2, 1, 10)]


def test_balances_that_do_not_add_up_are_refused():
    with pytest.raises(ValueError, match="sum to zero"):
        fewest_payments({1: 5, 2: -4})


@thorough
@given(st.dictionaries(st.integers(1, 12), st.integers(-1000, 1000)))
def test_with_bots_left_out_nobody_pays_more_than_they_lost_or_gets_more_than_they_won(results):
    dues = among_people(results)
    won, lost = (sum(max(sign * result, 0) for result in results.values()) for sign in (1, -1))
    assert sum(dues.values()) == 0
    assert sum(due for due in dues.values() if due > 0) == min(won, lost)
    assert all(min(result, 0) <= dues[player] <= max(result, 0) for player, result in results.items())


def test_what_bots_lost_comes_off_the_winners_in_proportion():
    assert among_people({1: 300, 2: 100, 3: -200}) == {1: 150, 2: 50, 3: -200}
