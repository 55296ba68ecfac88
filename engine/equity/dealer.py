"""Deals the cards to come, in every way or at random.

Both work in picks. A pick is a place among the cards that the picks before it left in the deck, so any picks within
their bounds make a deal with no card twice.
"""

from collections.abc import Iterator
from math import comb, prod

import numpy as np

from engine.cards import UNKNOWN, Cards
from engine.equity.arrays import BATCH, CODES, Array, Deals, choices, encode
from engine.equity.matchups import ATTEMPTS, Matchups, sample_matchups
from engine.equity.spot import Spot
from engine.evaluate import faces_up
from engine.ranking.shares import in_the_hole

MissingCard = tuple[int, int]
"""The index of a hand, and of the missing card within it. The board's index is one more than the last hand's."""


class Dealer:
    def __init__(self, spot: Spot, lists: list[Matchups]) -> None:
        self.spot = spot
        self.lists = lists
        self.deck = encode(spot.deck)
        self.ranged = [(player, place) for matchups in lists for player in matchups.players for place in (0, 1)]
        self.groups = _groups(spot)
        self.left = len(spot.deck) - len(self.ranged)

    def count(self) -> int | None:
        """How many deals there are, unless the ranges are too wide to tell."""
        if len(self.lists) > 1:
            return None
        return len(self.lists[0].used) * prod(comb(left, size) for left, size in self._draws())

    def every_deal(self) -> Iterator[Deals]:
        options = [self.lists[0].cards, *(choices(left, size) for left, size in self._draws())]
        total = prod(option.shape[1] for option in options)
        for start in range(0, total, BATCH):
            rest = np.arange(start, min(start + BATCH, total))
            weights = self.lists[0].weights.take(rest % options[0].shape[1])
            picks = []
            for option in options:
                rest, column = np.divmod(rest, option.shape[1])
                picks.append(option.take(column, axis=1))
            yield self._deal(picks[0], picks[1:], weights)

    def sample(self, trials: int, random: np.random.Generator) -> Iterator[Deals]:
        bounds = [self.left - taken for taken in range(sum(map(len, self.groups)))]
        while trials:
            attempts = min(trials, BATCH) if len(self.lists) == 1 else ATTEMPTS
            found = sample_matchups(self.lists, attempts, random)[:, :trials]
            trials -= found.shape[1]
            for start in range(0, found.shape[1], BATCH):
                ranged = found[:, start : start + BATCH]
                shape = (1, ranged.shape[1])
                picks = [random.integers(bound, size=shape).astype(np.int8) for bound in bounds]
                # The matchups were drawn by their weights, so each sampled deal counts once.
                yield self._deal(ranged, picks, np.ones(ranged.shape[1]))

    def _draws(self) -> Iterator[tuple[int, int]]:
        left = self.left
        for group in self.groups:
            yield left, len(group)
            left -= len(group)

    def _deal(self, ranged: Array, picks: list[Array], weights: Array) -> Deals:
        # When cards are taken from the end of the deck first, a card's place in the whole deck equals its pick.
        places = np.vstack([np.sort(ranged, axis=0)[::-1], *picks])
        for row in reversed(range(len(places) - 1)):
            later = places[row + 1 :]
            later += (later >= places[row]).view(np.int8)
        places[: len(ranged)] = ranged
        missing = self.ranged + [card for group in self.groups for card in group]
        dealt = dict(zip(missing, self.deck.take(places), strict=True))
        *hands, board = (
            _fill(cards, {place: dealt[owner, place] for place in _missing(cards)})
            for owner, cards in enumerate((*self.spot.hands, self.spot.board))
        )
        return Deals(hands, board, weights)


def _groups(spot: Spot) -> list[list[MissingCard]]:
    """The missing cards, except those of ranges, in groups within which the order makes no difference."""
    faces_matter = any(share.selection is in_the_hole for share in spot.game.shares)
    up = faces_up(spot.game)
    groups: dict[tuple[int, bool], list[MissingCard]] = {}
    for owner, cards in enumerate((*spot.hands, spot.board)):
        if owner not in spot.ranges:
            for place in _missing(cards):
                groups.setdefault((owner, faces_matter and up[place]), []).append((owner, place))
    return list(groups.values())


def _missing(cards: Cards) -> list[int]:
    return [place for place, card in enumerate(cards) if card == UNKNOWN]


def _fill(cards: Cards, dealt: dict[int, Array]) -> Array:
    filled = np.empty((len(cards), max(map(len, dealt.values()), default=1)), dtype=np.intp)
    for place, card in enumerate(cards):
        filled[place] = dealt[place] if card == UNKNOWN else CODES[card]
    return filled
