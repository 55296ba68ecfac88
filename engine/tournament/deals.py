"""Ending a tournament by agreement. Both methods divide the prizes that are left, to the chip."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction

from engine.tournament.payouts import apportion


def icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """The Independent Chip Model: of those not yet placed, each takes the next place in proportion to their stack."""
    if not any(prizes):
        return [0] * len(stacks)
    equity = [0.0] * len(stacks)
    chances = {frozenset(range(len(stacks))): 1.0}  # That just these players are left to be placed.
    for prize in prizes[: len(stacks)]:
        following: defaultdict[frozenset[int], float] = defaultdict(float)
        for unplaced, chance in chances.items():
            chips = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                # Players with no chips take the last places, each with the same chance.
                takes_it = chance * stacks[player] / chips if chips else chance / len(unplaced)
                equity[player] += takes_it * prize
                following[unplaced - {player}] += takes_it
        chances = following
    return apportion(sum(prizes[: len(stacks)]), [Fraction(share) for share in equity])


def chip_count(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Everyone gets the lowest prize still to be paid, and the rest goes by stacks. Nobody gets over first prize."""
    left = prizes[: len(stacks)]
    floor = left[-1] if len(left) == len(stacks) else 0
    pool, most = sum(left) - floor * len(stacks), max(left, default=0) - floor
    extra = [most] * len(stacks)
    # Each leader whose part would be too large keeps `most`, and the others divide what remains.
    sharing = sorted(range(len(stacks)), key=lambda player: -stacks[player])
    while pool * stacks[sharing[0]] > most * sum(stacks[player] for player in sharing):
        pool -= most
        del sharing[0]
    sharing.sort()
    weights = [stacks[player] for player in sharing]
    for player, part in zip(sharing, apportion(pool, weights if any(weights) else [1] * len(weights)), strict=True):
        extra[player] = part
    return [floor + part for part in extra]


METHODS: dict[str, Callable[[Sequence[int], Sequence[int]], list[int]]] = {"icm": icm, "chips": chip_count}
