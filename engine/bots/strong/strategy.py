"""One decision: read the ranges, value each move, and take the best or one that is nearly as good."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import exp
from random import Random

from engine.bots import moves
from engine.bots.decision import Decision
from engine.bots.situation import Situation
from engine.bots.strong import equities
from engine.bots.strong.betting import PREFLOP, Betting, Move, Spot
from engine.bots.strong.memory import Memory
from engine.bots.strong.outlook import Outlook
from engine.bots.strong.ranges import Matchup, Range, observe
from engine.bots.strong.strengths import outs
from engine.cards import Cards, rank_of, suit_of

# Moves that differ by about this part of the pot are mixed, so that no move marks a hand.
_MIXING = 0.015
# A raise is charged this part of its size. The larger it is, the more a wrong guess about the opponent costs.
_CAUTION = 0.04
# It moves all-in when that is a raise of at most so many pots: as a first raise or re-raise before the flop, and
# otherwise.
_SHOVES = (6.5, 2.2)
_SHORT_STACK = 25  # Big blinds.
_SELDOM_CALLS = 0.3
_CROWD = 3  # Opponents.


def decide(me: str, situation: Situation, betting: Betting, memory: Memory, rng: Random) -> Decision:
    outlook = _outlook(me, situation, betting, memory, rng)
    spot = betting.spot(me, betting.to_act_after(me))
    values = {Decision("fold"): 0.0} if situation.legal.call else {}
    # It enters an unopened pot with a raise, unless a call is cheap. Then a limp cannot mark its hand as weak.
    if spot.kind != "open" or spot.limpers or spot.behind < 2 or not spot.depth or not situation.legal.max_to:
        values[moves.check_or_call(situation)] = outlook.value(betting.price)
    if spot.depth:
        for move in dict.fromkeys(_raises(outlook, situation, spot)):
            if move.amount:
                at_risk = min(move.amount - betting.price, spot.depth * (situation.pot + situation.legal.call))
                values[move] = outlook.value(move.amount) - _CAUTION * at_risk
    best, scale = max(values.values()), _MIXING * max(situation.pot, 1)
    return rng.choices(list(values), [exp((value - best) / scale) for value in values.values()])[0]


def _outlook(me: str, situation: Situation, betting: Betting, memory: Memory, rng: Random) -> Outlook:
    rates = partial(memory.rates, table=[name for name in betting.stakes if name != me])
    cards, board = situation.cards, situation.board
    made = {name: [move for move in betting.moves if move.player == name] for name in betting.opponents(me)}
    stand_ins = {name: name for name in made}
    if board and len(made) > _CROWD:
        made, stand_ins = _in_a_crowd(made, betting.street)
    held = {
        name: Range(cards, board, [observe(move, rates(name, move.spot)) for move in made[name]])
        for name in dict.fromkeys(stand_ins.values())
    }
    by_tier = equities.by_tier(cards, board, list(held.values()), rng)
    matchups = {name: Matchup(held[stand_ins[name]].shares, by_tier) for name in made}
    return Outlook(me, betting, matchups, rates, _playability(cards, board))


def _in_a_crowd(made: Mapping[str, list[Move]], street: int) -> tuple[dict[str, list[Move]], dict[str, str]]:
    """The moves to read, and whose range each opponent is given.

    To save time, it passes over earlier rounds' checks, and gives one range to all but the player who has raised most.
    """
    telling = {
        name: [move for move in each if move.spot.street == street or move.spot.odds or move.choice == "raise"]
        for name, each in made.items()
    }
    names = sorted(made, key=lambda name: -sum(move.spot.street + 1 for move in made[name] if move.choice == "raise"))
    return telling, {name: names[min(place, 1)] for place, name in enumerate(names)}


def _playability(cards: Cards, board: Cards) -> float:
    if board:
        return 0.035 * min(outs(cards, board), 12)
    low, high = sorted(map(rank_of, cards))
    if low == high:
        return 0.14
    return (
        0.11 * (suit_of(cards[0]) == suit_of(cards[1]))
        + {1: 0.09, 2: 0.06, 3: 0.03}.get(high - low, 0)
        + 0.04 * (low > 9)
    )


def _raises(outlook: Outlook, situation: Situation, spot: Spot) -> Iterator[Decision]:
    """Before the flop its size does not depend on its cards."""
    betting = outlook.betting
    if spot.street > PREFLOP:
        sizes = (0.4, 0.7, 1) if spot.kind == "lead" else (0.6, 1)
        yield from (moves.raise_by(situation, pots) for pots in (sizes if spot.opponents <= _CROWD else (0.7,)))
    elif not spot.raises:
        blinds = 2 if situation.stack < _SHORT_STACK * betting.big_blind else 3
        to = betting.price * (blinds + spot.limpers + (spot.kind == "option") / 2)
        yield moves.raise_to(situation, 2 * betting.price if _steals_cheaply(outlook, spot, round(to)) else to)
    else:
        yield moves.raise_by(situation, 1 if spot.raises == 1 else 0.6)
    if spot.depth <= _SHOVES[spot.street > PREFLOP or spot.raises > 1]:
        yield moves.raise_to(situation, situation.bet + situation.stack)


def _steals_cheaply(outlook: Outlook, spot: Spot, to: int) -> bool:
    """Heads-up, the least raise is enough against a player who mostly folds or raises again."""
    if spot.dealt_in > 2:
        return False
    (rival,) = outlook.matchups
    rates = outlook.rates(rival, outlook.betting.after(outlook.me, to).spot(rival, ()))
    return 1 - rates.folds - rates.aggression < _SELDOM_CALLS
