"""Exact equity before the flop in hold'em, and sampled equity before the flop in Omaha."""

from itertools import count
from typing import Any

from benchmarks.engine.race import Contender, Work
from engine.equity import equity

HOLDEM = ["AsKd", "7h7c"]
FIRST_HANDS_EQUITY = 0.4461188
OMAHA = ["5dQsQc7d", "KdKhAdKs"]
TRIALS = 100_000


def checked(first_hands_equity: float) -> int:
    """Counts one unit of work, after checking that the answer is right."""
    if round(first_hands_equity, 7) != FIRST_HANDS_EQUITY:
        raise ArithmeticError(f"{HOLDEM[0]} has {FIRST_HANDS_EQUITY}, not {first_hands_equity}.")
    return 1


def our_omaha(_: Any) -> Work:
    seeds = count()
    return lambda: equity(OMAHA, game="omaha", trials=TRIALS, seed=next(seeds)).trials


def poker_equity_exact(module: Any) -> Work:
    return lambda: checked(module.exact_from_text("holdem", HOLDEM)["players"][0]["equity"])


def poker_equity_omaha(module: Any) -> Work:
    seeds = count()
    return lambda: module.chunk_from_text("omaha", OMAHA, samples=TRIALS, seed=next(seeds), threads=1)["samples"]


def pokerkit_omaha(module: Any) -> Work:
    ranges = [module.parse_range(hand) for hand in OMAHA]
    trials = 20

    def sample() -> int:
        module.calculate_equities(ranges, (), 4, 5, module.Deck.STANDARD, [module.OmahaHoldemHand], sample_count=trials)
        return trials

    return sample


EXACT = [
    Contender("engine", "engine", lambda _: lambda: checked(equity(HOLDEM).equity[0])),
    Contender("poker-equity", "poker_equity", poker_equity_exact),
]
SAMPLED = [
    Contender("engine", "engine", our_omaha),
    Contender("poker-equity", "poker_equity", poker_equity_omaha),
    Contender("PokerKit", "pokerkit", pokerkit_omaha),
]
