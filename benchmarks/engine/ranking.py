"""Seven random cards, ranked through each library's public functions."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import starmap
from random import Random
from typing import Any

import numpy as np

from benchmarks.engine.race import Contender, Work
from engine import score, score_many
from engine.cards import STANDARD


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


def our_numbers(_: Any) -> Work:
    numbered = np.array([[STANDARD.index(card) for card in hand] for hand in hands()])
    return lambda: len(score_many(numbered))


def eval7(module: Any) -> Work:
    cards = {card: module.Card(card) for card in STANDARD}
    converted = [[cards[card] for card in hand] for hand in hands()]
    return lambda: len(list(map(module.evaluate, converted)))


RANKING = [
    Contender("`score_many`, cards as numbers", "engine", our_numbers),
    Contender("`score_many`", "engine", lambda _: lambda: len(score_many(hands()))),
    Contender("`score`", "engine", lambda _: each(score, [(hand,) for hand in hands()])),
    Contender("eval7, cards as its objects", "eval7", eval7),
    Contender("phevaluator", "phevaluator", lambda module: each(module.evaluate_cards, hands())),
    Contender("phevaluator, cards as numbers", "phevaluator", phevaluator_numbers),
    Contender("treys", "treys", treys),
]
