"""The bot's share of the pot against each tier of hands, if all the cards were dealt now."""

from collections.abc import Sequence
from itertools import cycle
from operator import add
from random import Random

from engine.bots.strong.combos import COMBOS, starting_hand
from engine.bots.strong.preflop_equities import EQUITIES
from engine.bots.strong.ranges import Range
from engine.bots.strong.strengths import board_tiers
from engine.cards import STANDARD, Cards
from engine.ranking.high import STANDARD_HIGH

# Each tier gets a few showdowns, and the rest are shared out by how likely each tier is.
_SHOWDOWNS_A_TIER = 6
_SHOWDOWNS = 320


def by_tier(cards: Cards, board: Cards, ranges: Sequence[Range], rng: Random) -> list[float]:
    if not board:
        return [byte / 255 for byte in bytes.fromhex(EQUITIES[starting_hand(*cards)])]
    score = STANDARD_HIGH.score
    endings = cycle([(full, score(cards + full)) for full in _full_boards(cards, board, rng)])
    weights = ranges[0].weights
    for each in ranges[1:]:
        weights = list(map(add, weights, each.weights))
    equities = []
    for members in board_tiers(board).members:
        likely = list(map(weights.__getitem__, members))
        points = showdowns = 0
        if share := sum(likely) / len(ranges):
            drawn = rng.choices(members, likely, k=_SHOWDOWNS_A_TIER + round(share * _SHOWDOWNS))
            for index, (full, mine) in zip(drawn, endings, strict=False):
                theirs = COMBOS[index]
                if theirs[0] not in full and theirs[1] not in full:
                    other = score(theirs + full)
                    points += (mine > other) + (mine >= other)
                    showdowns += 1
        equities.append(points / showdowns / 2 if showdowns else 0.5)
    return equities


def _full_boards(cards: Cards, board: Cards, rng: Random) -> list[Cards]:
    """Every unseen card comes equally often, so a draw hits about as often as it should even in so few."""
    unseen = [card for card in STANDARD if card not in cards and card not in board]
    rng.shuffle(unseen)
    to_come = 5 - len(board)
    if not to_come:
        return [board]
    return [board + tuple(unseen[place - back] for back in range(to_come)) for place in range(len(unseen))]
