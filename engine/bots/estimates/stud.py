"""Chances in stud: each opponent's upcards, with likely down cards and random ones to come."""

from random import Random

from engine.bots.estimates.opponents import (
    OpponentScores,
    Scores,
    best_first,
    likely_hands,
    portion,
    sort_scores,
    threat_weight,
)
from engine.bots.situation import Opponent, Situation
from engine.cards import Cards

_MY_FINISHES = 40
_OPPONENT_FINISHES = 90  # Shared among the opponents.


def equity(spot: Situation, range_strength: float, rng: Random) -> float:
    unseen = spot.unseen()
    opponents = [_opponent_scores(spot, opponent, unseen, range_strength, rng) for opponent in spot.opponents]
    finishes = 1 if spot.is_last_street else _MY_FINISHES
    return sum(portion(_finish(spot, spot.cards, spot.up, unseen, rng), opponents) for _ in range(finishes)) / finishes


def _opponent_scores(
    spot: Situation, opponent: Opponent, unseen: list[str], range_strength: float, rng: Random
) -> OpponentScores:
    count = _OPPONENT_FINISHES // (len(spot.opponents) + 1)
    hands = [(*rng.sample(unseen, opponent.hidden), *opponent.seen) for _ in range(count)]
    # An unfinished low does not qualify yet, but it is a reason to be in the hand.
    promise = [
        [
            share.ranking.score(hand) if share.qualifier else share.score(hand, spot.board, opponent.seen)
            for share in spot.game.shares
        ]
        for hand in hands
    ]
    hands = likely_hands(best_first(hands, promise), range_strength, count)
    return sort_scores(
        [_finish(spot, hand, opponent.seen, unseen, rng) for hand in hands], threat_weight(spot, opponent)
    )


def _finish(spot: Situation, cards: Cards, up: Cards, unseen: list[str], rng: Random) -> Scores:
    for street in spot.game.streets[spot.street + 1 :]:
        while (card := unseen[int(rng.random() * len(unseen))]) in cards:
            pass
        cards += (card,)
        up += (card,) * street.up
    return [share.score(cards, spot.board, up) for share in spot.game.shares]
