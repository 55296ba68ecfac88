"""A score packs a tier and five ranks, most significant first, into one integer: tens full of fours is 0x7AAA44."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from engine.cards import ACE, JOKER, Cards, rank_of

LOW_ACE = 1
HAND_SIZE = 5
CEILING = 0xFFFFFF
"""Lowball subtracts from this, so that a higher score is better there too."""
RANK_WEIGHTS: tuple[int, ...] = tuple(5**place for place in range(14))
"""A pack has four of each rank, so a sum of these says which ranks a hand holds."""


@dataclass(frozen=True, order=True)
class RankedHand:
    """Hands of one ranking compare by score alone, and the greater wins."""

    score: int
    category: str = field(compare=False)
    cards: Cards = field(compare=False)
    description: str = field(compare=False)

    def __str__(self) -> str:
        return self.description


class Ranking(Protocol):
    """An order on hands. They have one to seven distinct cards."""

    def score(self, cards: Sequence[str]) -> int:
        """The score of the best hand among the cards."""

    def best(self, cards: Sequence[str]) -> RankedHand:
        """The best hand among the cards, with its description."""

    def describe(self, score: int) -> str:
        """What a hand of that score is called."""


def pack(tier: int, ranks: Sequence[int]) -> int:
    """Ranks past the fifth do not play. An unfinished hand is padded with zeros."""
    a, b, c, d, e = (*ranks, 0, 0, 0, 0, 0)[:HAND_SIZE]
    return tier << 20 | a << 16 | b << 12 | c << 8 | d << 4 | e


@cache
def shared(score: int) -> int:
    """Returns one int object for each value, so that tables of many hands and few values stay small."""
    return score


def unpack(score: int) -> tuple[int, list[int]]:
    ranks = [score >> 16 & 15, score >> 12 & 15, score >> 8 & 15, score >> 4 & 15, score & 15]
    return score >> 20, ranks if score & 15 else ranks[: ranks.index(0)]


def low_rank_of(card: str) -> int:
    rank = rank_of(card)
    return LOW_ACE if rank == ACE else rank


def arrange(cards: Sequence[str], ranks: Iterable[int], wild: Cards = ()) -> Cards:
    """Pick a card for each rank in turn: a natural one if there is any left, or else a wild one."""
    spare = [JOKER if card in wild else rank_of(card) for card in cards] if wild else [*map(rank_of, cards)]
    arranged = []
    for rank in ranks:
        wanted = ACE if rank == LOW_ACE else rank
        place = spare.index(wanted if wanted in spare else JOKER)
        spare[place] = 0
        arranged.append(cards[place])
    return tuple(arranged)
