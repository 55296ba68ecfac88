"""Chances in draw games. All that shows of an opponent's hand is how many cards they drew."""

from collections import defaultdict
from functools import cache
from random import Random

from engine.bots.draws import keep
from engine.bots.estimates.opponents import Scores, best_first, likely_hands, portion, sort_scores, threat_weight
from engine.bots.situation import Situation
from engine.bots.starting_hands import top_fraction
from engine.cards import Cards
from engine.variants import Game

_MY_FINISHES = 30
_LIKELY_HANDS = 40
_SAMPLE = 150
_PLAYABLE = 0.5


def equity(spot: Situation, range_strength: float, rng: Random) -> float:
    game, draws, unseen = spot.game, spot.draws_to_come, spot.unseen()
    opponents = [
        sort_scores(
            likely_hands(_outcomes(game, opponent.drew[-1], draws), range_strength, _LIKELY_HANDS),
            threat_weight(spot, opponent),
        )
        for opponent in spot.opponents
    ]
    finishes = _MY_FINISHES // len(game.shares) if draws else 1
    return sum(portion(_finish(game, spot.cards, draws, unseen, rng), opponents) for _ in range(finishes)) / finishes


def _finish(game: Game, cards: Cards, draws: int, unseen: list[str], rng: Random) -> Scores:
    stub = rng.sample(unseen, len(cards) * draws)
    for left in range(draws, 0, -1):
        kept = keep(game, cards, left)
        cards = kept + tuple(stub.pop() for _ in range(len(cards) - len(kept)))
    return [share.score(cards, ()) for share in game.shares]


@cache
def _outcomes(game: Game, drew: int, draws: int) -> list[Scores]:
    """Final scores of players who just drew `drew` cards, with `draws` to come. The best hands now come first."""
    source = Random(f"{game.key} {drew} {draws}")
    holdings = _holdings(game)
    choices = holdings[min(holdings, key=lambda count: abs(count - drew))]
    hands = [_refill(game, source.choice(choices), source) for _ in range(_SAMPLE)]
    ordered = best_first(hands, [[share.score(hand, ()) for share in game.shares] for hand in hands])
    return [_finish(game, hand, draws, _rest(game, hand), source) for hand in ordered]


@cache
def _holdings(game: Game) -> dict[int, list[Cards]]:
    """What players keep of playable hands, by how many they draw. Three draws show enough pat hands in any game."""
    source = Random(game.key)
    by_count = defaultdict(list)
    for _ in range(3 * _SAMPLE):
        cards = _refill(game, (), source)
        if top_fraction(game, cards) <= _PLAYABLE:
            for left in (3, 2, 1):
                kept = keep(game, cards, left)
                by_count[len(cards) - len(kept)].append(kept)
                cards = _refill(game, kept, source)
    return dict(by_count)


def _refill(game: Game, kept: Cards, rng: Random) -> Cards:
    return (*kept, *rng.sample(_rest(game, kept), game.cards_held - len(kept)))


def _rest(game: Game, cards: Cards) -> list[str]:
    return [card for card in game.pack if card not in cards]
