"""Hands from several ranges at once. A matchup that shares no card is as likely as the product of its weights.

Dealing one range and then the next from what is left would not be: it overweights the first player's hands that block
most of the second's. So narrow ranges are joined into a list of every matchup, and if the lists are too long to join
into one, a sample that shares a card between them is thrown away whole.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.equity.arrays import Array
from engine.equity.spot import Spot
from engine.errors import Malformed
from engine.language import gettext as _

MAX_JOIN = 400_000
ATTEMPTS = 131_072
"""Matchups tried at a time."""


@dataclass(frozen=True)
class Matchups:
    """A column for each way to deal these players, with two rows for each player. Cards are places in the deck."""

    players: tuple[int, ...]
    cards: Array
    used: Array
    weights: Array

    def pick(self, count: int, random: np.random.Generator) -> Array:
        """Columns at random, each as often as its weight says."""
        if self._chances is None:
            return random.integers(len(self.used), size=count)
        return random.choice(len(self.used), size=count, p=self._chances)

    @cached_property
    def _chances(self) -> Array | None:
        return None if (self.weights == self.weights[0]).all() else self.weights / self.weights.sum()


def list_matchups(spot: Spot) -> list[Matchups]:
    """As few lists as will cover the ranges."""
    place = {card: place for place, card in enumerate(spot.deck)}
    lists = [Matchups((), np.empty((0, 1), dtype=np.int8), np.zeros(1, dtype=np.int64), np.ones(1))]
    for player, hands in sorted(spot.ranges.items(), key=lambda item: len(item[1])):
        cards = np.array([[place[card] for card in hand] for hand in hands], dtype=np.int8).T
        alone = Matchups((player,), cards, (1 << cards.astype(np.int64)).sum(axis=0), np.array(list(hands.values())))
        if len(lists[-1].used) * len(hands) <= MAX_JOIN:
            lists[-1] = _join(lists[-1], alone)
        else:
            lists.append(alone)
    return lists


def sample_matchups(lists: list[Matchups], attempts: int, random: np.random.Generator) -> Array:
    """The cards of the attempts that share none."""
    used = np.zeros(attempts, dtype=np.int64)
    chosen: list[Array] = []
    for matchups in lists:
        picks = matchups.pick(len(used), random)
        wanted = matchups.used[picks]
        (fits,) = (used & wanted == 0).nonzero()
        used = (used | wanted)[fits]
        chosen = [earlier[fits] for earlier in (*chosen, picks)]
    return np.vstack([matchups.cards[:, picks] for matchups, picks in zip(lists, chosen, strict=True)])


def _join(first: Matchups, second: Matchups) -> Matchups:
    left, right = (first.used[:, None] & second.used == 0).nonzero()
    if not len(left):
        raise Malformed("impossible_range", _("These ranges cannot all be dealt at once: they need the same cards."))
    cards = np.vstack([first.cards[:, left], second.cards[:, right]])
    return Matchups(
        first.players + second.players,
        cards,
        first.used[left] | second.used[right],
        first.weights[left] * second.weights[right],
    )
