"""The engine's start-up time and memory. Each figure comes from a new interpreter."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, groupby
from pathlib import Path
from statistics import median

import psutil

from engine.cards import SHORT_DECK, SPADES, STANDARD, WITH_JOKERS, Cards, rank_of, suit_of
from engine.catalog import GAMES
from engine.equity import equity
from engine.ranking.high import DEUCES_WILD, JOKERS_WILD, SHORT_HIGH, STANDARD_HIGH
from engine.ranking.low import ACE_LOW, DEUCE_LOW
from engine.ranking.scores import Ranking

# Each ranking that keeps a table, with its pack and the most cards that a game gives it.
_TABLES: list[tuple[Ranking, Cards, int]] = [
    (STANDARD_HIGH, STANDARD, 7),
    (JOKERS_WILD, WITH_JOKERS, 7),
    (SHORT_HIGH, SHORT_DECK, 7),
    (ACE_LOW, STANDARD, 7),
    (DEUCES_WILD, STANDARD, 5),
    (DEUCE_LOW, STANDARD, 5),
]


def import_seconds() -> float:
    return _seconds("", "import engine")


def table_import_seconds() -> float:
    return _seconds("", "from engine import Table")


def first_ranking_seconds() -> float:
    return _seconds("from engine.evaluate import rank", "rank('As Kd 7h 7c 2s 9s Ts')")


def first_equity_seconds() -> float:
    return _seconds("from engine.equity import equity", "equity(['AsKd', '7h7c'])")


def table_bytes() -> float:
    return _run(f"from {__name__} import fill_tables; print(fill_tables())")


def fill_tables() -> int:
    """How much the process grows when the tables of every game are full. Working space that it keeps counts too."""
    import numpy.random  # noqa: F401  NumPy's own code is not a table.

    before = psutil.Process().memory_info().rss
    for ranking, pack, most in _TABLES:
        for size in range(1, most + 1):
            for hand in _every_kind_of_hand(pack, size):
                ranking.score(hand)
    for game in GAMES:
        equity(["random", "random"], game=game, trials=1)
    return psutil.Process().memory_info().rss - before


def _every_kind_of_hand(pack: Cards, size: int) -> Iterator[Cards]:
    """One for each collection of ranks, and one for each set of spades and jokers."""
    by_rank = [list(cards) for _, cards in groupby(pack, rank_of)]
    for ranks in combinations_with_replacement(by_rank, size):
        hand = tuple(card for cards, copies in groupby(ranks) for card in cards[: len(list(copies))])
        if len(hand) == size:
            yield hand
    yield from combinations([card for card in pack if suit_of(card) >= SPADES], size)


def _seconds(setup: str, statement: str) -> float:
    code = f"from time import process_time as now\n{setup}\nstart = now()\n{statement}\nprint(now() - start)"
    return median(_run(code) for _ in range(5))


def _run(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2]))
