"""Dividing a prize pool. Every function here gives whole chips that add up to exactly what it was given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

K = TypeVar("K")

# Each entry is a largest field and its split. In larger fields, 15% of the entrants are paid.
_SMALL_FIELDS = (
    (3, (100,)),
    (6, (65, 35)),
    (15, (50, 30, 20)),
    (27, (40, 27, 19, 14)),
    (36, (37, 25, 17, 12, 9)),
)


def apportion(amount: int, weights: Sequence[int | Fraction]) -> list[int]:
    """Divides in proportion. The odd chips go to the largest remainders, and among equal ones to the first."""
    total = sum(weights)
    exact = [divmod(amount * weight, total) for weight in weights]
    parts = [int(whole) for whole, _ in exact]
    for place in sorted(range(len(parts)), key=lambda place: -exact[place][1])[: amount - sum(parts)]:
        parts[place] += 1
    return parts


def place_weights(entrants: int, split: Sequence[int] = ()) -> Sequence[int]:
    """If a host's split pays more places than there are entrants, the whole pool goes to the places that exist."""
    if split:
        return split[: max(entrants, 1)]
    for largest, weights in _SMALL_FIELDS:
        if entrants <= largest:
            return weights
    # This curve leaves the last place paid more than its buy-in at any size.
    return [round(1_000_000 / place**0.8) for place in range(1, (entrants * 15 + 99) // 100 + 1)]


def prizes(pool: int, entrants: int, split: Sequence[int] = ()) -> list[int]:
    return apportion(pool, place_weights(entrants, split))


def finishing_places(starting_stacks: Mapping[K, int], remaining: int) -> dict[K, int]:
    """Places for players who go out together when `remaining` were left. A larger stack is higher; equal ones tie."""
    best = remaining - len(starting_stacks) + 1
    stacks = starting_stacks.values()
    return {player: best + sum(other > stack for other in stacks) for player, stack in starting_stacks.items()}


def winnings(places: Mapping[K, int], by_place: Sequence[int]) -> dict[K, int]:
    """Those who tie share the prizes of the places that they take up."""
    shares = {
        place: iter(apportion(sum(by_place[place - 1 : place - 1 + tied]), [1] * tied))
        for place, tied in Counter(places.values()).items()
    }
    return {player: next(shares[place]) for player, place in places.items()}
