"""How a starting hand ranks among all that the game deals.

Rules of thumb give it points toward each share of the pot. Points mean nothing alone, so they are compared with those
of a fixed sample of deals, and that is what lets one set of ranges serve every game.
"""

from bisect import bisect_left
from functools import cache
from itertools import combinations
from math import log
from random import Random

from engine.bots.draws import keep
from engine.cards import ACE, Cards, rank_of, suit_of
from engine.ranking import Share
from engine.ranking.badugi import Badugi
from engine.ranking.high import High
from engine.ranking.scores import low_rank_of
from engine.ranking.spades import Spade
from engine.variants import Game

_SAMPLE = 1_500
_CONNECTED = {1: 3.5, 2: 2.5, 3: 1.5, 4: 0.5}


def top_fraction(game: Game, cards: Cards, board: Cards = ()) -> float:
    """The part of all starting hands that are as good or better: 0.005 for aces in hold'em, and 1 for the worst."""
    by_share, overall = _sampled_points(game)
    return _part_at_least(overall, _rarity(by_share, _points(game, cards, board)))


@cache
def two_card_points(ranking: High, first: str, second: str) -> float:
    """From about 10 for a trey and a deuce to 55 for aces. A wild card pairs the other, and improves more often."""
    high, low = sorted((rank_of(first), rank_of(second)), reverse=True)
    if first in ranking.wild or second in ranking.wild:
        return 42 + low
    if high == low:
        return 24 + 2.2 * high
    height = 1.4 * high + 0.9 * low + 3 * (high == ACE) + 1.5 * max(low - 9, 0)
    return height + 5 * (suit_of(first) == suit_of(second)) + _CONNECTED.get(high - low, 0)


def sampled_deals(game: Game) -> list[Cards]:
    """Always the same ones. Each is a starting hand, and then any board card that is dealt with it."""
    source = Random(game.key)
    return [tuple(source.sample(game.pack, game.held_on[0] + game.board_on[0])) for _ in range(_SAMPLE)]


@cache
def _sampled_points(game: Game) -> tuple[list[list[float]], list[float]]:
    held = game.held_on[0]
    points = [_points(game, deal[:held], deal[held:]) for deal in sampled_deals(game)]
    by_share = [sorted(column) for column in zip(*points, strict=True)]
    return by_share, sorted(_rarity(by_share, hand) for hand in points)


def _part_at_least(ordered: list[float], value: float) -> float:
    return (len(ordered) - bisect_left(ordered, value) + 1) / (len(ordered) + 1)


def _rarity(by_share: list[list[float]], points: list[float]) -> float:
    """A hand that is fair for both halves of a pot counts as much as one that is good for either."""
    return -sum(log(_part_at_least(ordered, value)) for ordered, value in zip(by_share, points, strict=True))


def _points(game: Game, cards: Cards, board: Cards) -> list[float]:
    if game.has_draws:
        return [_draw_points(game, share, cards) for share in game.shares]
    if game.board_size:
        return [_flop_points(share, cards, board) for share in game.shares]
    return [_stud_points(share, cards, game.streets[0].down) for share in game.shares]


def _flop_points(share: Share, cards: Cards, board: Cards) -> float:
    ranking = share.ranking
    if not isinstance(ranking, High):
        lows = sorted({low_rank_of(card) for card in cards} | {9, 10, 11})
        return 0 if lows[1] > 8 else 100 - 3 * lows[0] - 4 * lows[1] - lows[2]
    ranks, flopped = [rank_of(card) for card in cards], [rank_of(card) for card in board]
    # The third card of a rank is one that can no longer come.
    useful = [card for place, card in enumerate(cards) if ranks[:place].count(ranks[place]) < 2]
    pairs = sorted((two_card_points(ranking, *pair) for pair in combinations(useful, 2)), reverse=True)
    hits = sum(rank in flopped for rank in ranks)
    return sum(points * 0.7**place for place, points in enumerate(pairs)) + 9 * hits**2


def _stud_points(share: Share, cards: Cards, down: int) -> float:
    if isinstance(share.ranking, Spade):
        return share.score(cards, (), cards[down:])
    if not isinstance(share.ranking, High):
        is_low = len({rank for card in cards if (rank := low_rank_of(card)) <= 8}) == len(cards)
        return share.ranking.score(cards) if is_low or not share.qualifier else 0
    low, middle, high = sorted(map(rank_of, cards))
    if middle in (low, high):
        return 100 + middle if low == high else 30 + 2 * middle + (low + high - middle) / 4
    is_suited = len(set(map(suit_of, cards))) == 1
    return high + 0.7 * middle + 0.5 * low + 20 * is_suited + 12 * (high - low == 2)


def _draw_points(game: Game, share: Share, cards: Cards) -> float:
    ranking = share.ranking
    if isinstance(ranking, High):
        return ranking.score(cards)
    kept = keep(game, cards, sum(street.draw for street in game.streets))
    if not kept:
        return 0
    if isinstance(ranking, Badugi):
        kept = ranking.best(kept).cards
    # Every card kept is worth more the lower it is. An ace is kept only where it is low.
    return sum(16 - low_rank_of(card) for card in kept)
