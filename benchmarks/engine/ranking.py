"""Seven random cards, ranked one call at a time through each library's public function."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import starmap
from random import Random
from typing import Any

from benchmarks.engine.race import Contender, Work
from engine.cards import STANDARD
from engine.evaluate import score


@cache
def hands() -> list[list[str]]:
    """There are enough hands that the look-up tables do not all stay in the processor's fastest cache."""
    random = Random(0)
    return [random.sample(STANDARD, 7) for _ in range(50_000)]


def each(function: Callable[..., object], calls: Sequence[Sequence[object]]) -> Work:
    return lambda: len(list(starmap(function, calls)))


def phevaluator_numbers(module: Any) -> Work:
    """Uses phevaluator's fastest function: the cards are converted beforehand, and their number is fixed."""
    return each(module.evaluate_7cards, [[module.Card.to_id(card) for card in hand] for hand in hands()])


def treys(module: Any) -> Work:
    numbered = [[module.Card.new(card) for card in hand] for hand in hands()[:5_000]]
    return each(module.Evaluator().evaluate, [(hand[:2], hand[2:]) for hand in numbered])


RANKING = [
    Contender("engine", "engine", lambda _: each(score, [(hand,) for hand in hands()])),
    Contender("phevaluator", "phevaluator", lambda module: each(module.evaluate_cards, hands())),
    Contender("phevaluator, cards as numbers", "phevaluator", phevaluator_numbers),
    Contender("treys", "treys", treys),
]
