"""Chances in games with a board: a few likely hands, each played out on the same run-outs."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from random import Random

from engine.bots.estimates.omaha import omaha_scorer
from engine.bots.estimates.opponents import Scores, best_first, likely_hands, portion, sort_scores, threat_weight
from engine.bots.situation import Situation
from engine.bots.starting_hands import two_card_points
from engine.cards import Cards
from engine.ranking import Share
from engine.ranking.high import High
from engine.ranking.shares import two_and_three

_PAIRS_RANKED = 450  # A hand of Omaha is many pairs, so fewer hands are looked at.
_MOST_HANDS = 100
_LIKELY_HANDS = 14
_RIVER_HANDS = 50


def equity(spot: Situation, range_strength: float, rng: Random) -> float:
    """A hand that has yet to discard is worth what it will keep."""
    return max(_equities(spot, list(combinations(spot.cards, spot.game.cards_held)), range_strength, rng))


def best_of(spot: Situation, choices: list[Cards], rng: Random) -> Cards:
    ranking = spot.game.shares[0].ranking
    if not spot.board and isinstance(ranking, High):
        return max(choices, key=lambda cards: two_card_points(ranking, *cards))
    return max(zip(_equities(spot, choices, 2, rng), choices, strict=True))[1]


def _equities(spot: Situation, holdings: list[Cards], range_strength: float, rng: Random) -> list[float]:
    game, unseen = spot.game, spot.unseen()
    to_come, pairs = game.board_size - len(spot.board), comb(game.cards_held, 2)
    hands = _playable(spot, unseen, min(_PAIRS_RANKED // pairs + 20, _MOST_HANDS), rng)
    hands = best_first(hands, _score_all(game.shares, hands, spot.board))
    hands = likely_hands(hands, range_strength, _LIKELY_HANDS if to_come else _RIVER_HANDS)
    return equities_against(spot, holdings, hands, rng)


def equities_against(spot: Situation, holdings: list[Cards], hands: list[Cards], rng: Random) -> list[float]:
    """Each holding's share of the pot, if every opponent holds one of `hands`."""
    game, unseen = spot.game, spot.unseen()
    to_come, pairs = game.board_size - len(spot.board), comb(game.cards_held, 2)
    players = sum(threat_weight(spot, opponent) for opponent in spot.opponents)

    # No card comes twice in the run-outs, so a draw hits about as often as it should even in so few.
    run_outs = _deal(unseen, to_come, rng)[: 24 if pairs == 1 else 18 // len(game.shares) + 2] if to_come else [()]
    totals, played = [0.0] * len(holdings), 0
    for run_out in run_outs:
        if possible := list(filter(set(run_out).isdisjoint, hands)):
            scores = _score_all(game.shares, holdings + possible, spot.board + run_out)
            opponents = [sort_scores(scores[len(holdings) :], players)]
            totals = [total + portion(mine, opponents) for total, mine in zip(totals, scores, strict=False)]
            played += 1
    return [total / played for total in totals]


def _playable(spot: Situation, unseen: list[str], count: int, rng: Random) -> list[Cards]:
    """Hands that an opponent may hold. In two-card games a large pot suggests high cards; in others, any will do."""
    ranking, held = spot.game.shares[0].ranking, spot.game.cards_held
    hands: list[Cards] = []
    while len(hands) < count * (1 + 1.5 * spot.pot_depth**2 * (held == 2)):
        hands += _deal(unseen, held, rng)
    if held == 2 and isinstance(ranking, High):
        hands.sort(key=lambda cards: two_card_points(ranking, *cards), reverse=True)
    return hands[:count]


def _deal(cards: list[str], size: int, rng: Random) -> list[Cards]:
    shuffled = sorted(cards, key=lambda _: rng.random())
    return list(zip(*[iter(shuffled)] * size, strict=False))


def _score_all(shares: Sequence[Share], hands: list[Cards], board: Cards) -> list[Scores]:
    return list(zip(*(map(_scorer(share, board), hands) for share in shares), strict=True))


def _scorer(share: Share, board: Cards) -> Callable[[Cards], int]:
    if share.selection is two_and_three:
        return omaha_scorer(share, board)
    score = share.ranking.score
    return lambda hole: score(hole + board)
