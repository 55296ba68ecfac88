"""The strong bot as a player, which is shown a hand only at its own turns and must work out how each one ended."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine.bots.decision import Decision, Strategy
from engine.bots.situation import read_with_events
from engine.bots.strong import strategy
from engine.bots.strong.betting import PREFLOP, RIVER, Betting, Move, Spot, is_no_limit_holdem, read_betting
from engine.bots.strong.memory import Memory
from engine.cards import Cards
from engine.library.views import SeenEvent, View

# After more hands than this without a turn, the bot was probably away.
_MAX_WALKS = 60


class Turn(NamedTuple):
    hand: int
    cards: Cards
    betting: Betting  # With the bot's own move.


@dataclass
class Strong:
    otherwise: Strategy  # For other games, and for whether to show or to run it twice.
    memory: Memory = field(default_factory=Memory)
    last_turns: dict[str, Turn] = field(default_factory=dict)  # By name, since one bot may be given several seats.

    def __call__(self, view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
        if not is_no_limit_holdem(events):
            self.last_turns.clear()  # Or the hands of another game would be taken for walks.
            return self.otherwise(view, events, rng)
        if "fold" not in view["legal"]["actions"]:
            return self.otherwise(view, events, rng)
        me, situation, betting = view["turn"], read_with_events(view, events), read_betting(events)
        turn = Turn(view["hand"], situation.cards, betting)
        last = self.last_turns.get(me)
        if last and (last.hand, last.cards) != (turn.hand, turn.cards):
            self.memory.count(move for move in _with_ending(me, last.betting) if move.player != me)
            self.memory.count(_walks(me, last, turn))
        decision = strategy.decide(me, situation, betting, self.memory, rng)
        betting.play(
            me, "raise" if decision.amount else "fold" if decision.action == "fold" else "call", decision.amount or 0
        )
        self.last_turns = {name: each for name, each in self.last_turns.items() if name in betting.stakes} | {me: turn}
        return decision


def _with_ending(me: str, betting: Betting) -> list[Move]:
    """The moves of a hand, with those that must have followed the bot's last, since it got no other turn."""
    mine, pending = betting.stakes[me], betting.to_act_after(me)
    if not mine.has_folded and mine.stack:
        if betting.street == RIVER and not betting.price:
            for name in pending:
                betting.play(name, "call")
        elif betting.street < RIVER and betting.raiser == me:
            for name in pending:
                if betting.stakes[name].bet + betting.stakes[name].stack > betting.price:  # A call left chips to bet.
                    betting.play(name, "fold")
    # A call and a fold on the river look alike. To count only the raises there would make everyone seem wild.
    river = [move for move in betting.moves if move.spot.street == RIVER]
    bet = next((place for place, move in enumerate(river) if move.player == me and move.choice == "raise"), len(river))
    return betting.moves[: len(betting.moves) - len(river) + bet]


def _walks(me: str, last: Turn, turn: Turn) -> list[Move]:
    """The folds in hands that gave the bot no turn. Without them, a player who seldom enters would seem always to."""
    names = list(turn.betting.stakes)
    if set(names) != set(last.betting.stakes) or turn.betting.stakes[me].stack < turn.betting.big_blind:
        return []
    walks = turn.hand - last.hand - 1
    if turn.hand == last.hand:  # Each hand has a table of its own. Heads-up, the button still shows a missed one.
        walks = len(names) == 2 and names == list(last.betting.stakes) and names[-1] == me
    count = len(names)
    spot = Spot("open", PREFLOP, 0.25 if count == 2 else 0.4, 0, 1, 40, count, count // 2, count // 2, 0, 0, 0, 0)
    return [Move(name, spot, "fold") for name in names if name != me] * (walks if walks <= _MAX_WALKS else 0)
