"""The arithmetic of settling up. A balance is positive for someone who is owed, and the balances sum to zero."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

# Finding the fewest payments is NP-hard, and each further player doubles the work.
MAX_EXACT_PLAYERS = 14
# Finding the plan that people have been following takes time that grows with the cube of their number.
MAX_PLANNED_PLAYERS = 40

Balances = Mapping[int, int]
_Group = tuple[tuple[int, int], ...]  # Players, each with their balance.


class Debt(NamedTuple):
    payer: int
    payee: int
    amount: int


def among_people(results: Balances) -> dict[int, int]:
    """Balance results that bots have had a part in, by shrinking the larger side in proportion.

    Nobody then pays more than they lost, or gets more than they won.
    """
    wins = {player: result for player, result in results.items() if result > 0}
    losses = {player: -result for player, result in results.items() if result < 0}
    total = min(sum(wins.values()), sum(losses.values()))
    paid = {player: -share for player, share in _shares(losses, total).items()}
    return dict.fromkeys(results, 0) | _shares(wins, total) | paid


def outstanding(balances: Balances, paid: Iterable[Debt]) -> dict[int, int]:
    left = Counter(balances)
    for payer, payee, amount in paid:
        left[payer] += amount
        left[payee] -= amount
    return dict(left)


def still_due(balances: Balances, paid: Sequence[Debt]) -> list[Debt]:
    """Returns the payments that remain after `paid`, which is oldest first.

    Making one of the proposed payments must leave the others unchanged. So the result is the remainder of the earliest
    plan that every later payment has followed.
    """
    left = outstanding(balances, paid)
    if len(left) > MAX_PLANNED_PLAYERS:
        return list(_in_turn(left, sorted(left, key=lambda player: (-abs(balances.get(player, 0)), player))))
    for start in range(max(len(paid) - len(balances), 0), len(paid)):
        plan = fewest_payments(outstanding(balances, paid[:start]))
        if Counter(paid[start:]) <= Counter(plan):
            return [debt for debt in plan if debt not in paid[start:]]
    return fewest_payments(left)


def fewest_payments(balances: Balances) -> list[Debt]:
    """Splits the players into as many zero-sum groups as possible. A group of n settles in n - 1 payments, so more
    groups mean fewer payments.
    """
    if sum(balances.values()):
        raise ValueError("The balances do not sum to zero.")
    pairs, rest = _pair_off(sorted(entry for entry in balances.items() if entry[1]))
    groups = _split(rest) if len(rest) <= MAX_EXACT_PLAYERS else (rest,)
    debts = [debt for group in (*pairs, *groups) for debt in _settle(group)]
    return sorted(debts, key=lambda debt: (balances[debt.payer], debt.payer, -debt.amount, debt.payee))


def _in_turn(balances: Balances, order: Sequence[int]) -> Iterator[Debt]:
    """Pairs debtors with creditors in a fixed order. After any one of these payments is made, the same order gives the
    rest.
    """
    payees = (player for player in order if balances[player] > 0)
    payee = wanted = 0
    for payer in order:
        owed = -balances[payer]
        while owed > 0:
            if not wanted:
                payee = next(payees)
                wanted = balances[payee]
            amount = min(owed, wanted)
            owed, wanted = owed - amount, wanted - amount
            yield Debt(payer, payee, amount)


def _shares(weights: Balances, total: int) -> dict[int, int]:
    """Divides an amount in proportion. Odd units go to the largest remainders."""
    whole = sum(weights.values())
    shares = {player: weight * total // whole for player, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda player: (-(weights[player] * total % whole), player))
    for player in by_remainder[: total - sum(shares.values())]:
        shares[player] += 1
    return shares


def _pair_off(entries: list[tuple[int, int]]) -> tuple[list[_Group], _Group]:
    """Pairs off equal and opposite balances. Some best split always has such a pair as a group, so nothing is lost."""
    pairs: list[_Group] = []
    single: list[tuple[int, int]] = []
    for entry in entries:
        if match := next((other for other in single if other[1] == -entry[1]), None):
            single.remove(match)
            pairs.append((match, entry))
        else:
            single.append(entry)
    return pairs, tuple(single)


@lru_cache(maxsize=256)
def _split(group: _Group) -> tuple[_Group, ...]:
    """Finds the longest chain of zero-sum subsets, each inside the next. The steps of that chain are the groups."""
    sums = [0]  # Each subset's sum is stored at the index that is its bit mask.
    for _, balance in group:
        sums += [total + balance for total in sums]
    ends_by_length = [[0]]
    previous = {}
    for subset in (mask for mask, total in enumerate(sums) if mask and not total):
        length, previous[subset] = next(
            (length, inner)
            for length in range(len(ends_by_length), 0, -1)
            for inner in ends_by_length[length - 1]
            if inner & subset == inner
        )
        if length == len(ends_by_length):
            ends_by_length.append([])
        ends_by_length[length].append(subset)

    groups, subset = [], len(sums) - 1
    while subset:
        step, subset = subset ^ previous[subset], previous[subset]
        groups.append(tuple(entry for bit, entry in enumerate(group) if step >> bit & 1))
    return tuple(groups)


def _settle(group: _Group) -> Iterator[Debt]:
    """The biggest loser pays the biggest winner, which clears at least one of them."""
    left = dict(group)
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield Debt(payer, payee, amount)
