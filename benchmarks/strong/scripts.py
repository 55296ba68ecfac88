"""Simple players of no-limit hold'em. The strong bot was tuned against `TUNED_ON`, and never against `HELD_OUT`."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.bots.starting_hands import top_fraction
from engine.bots.strong.strengths import outs
from engine.cards import Cards, rank_of
from engine.catalog import find_game
from engine.library.views import SeenEvent, View
from engine.ranking.high import STANDARD_HIGH
from engine.ranking.names import Category

Move = dict[str, Any]

NOTHING, PAIR, TOP_PAIR, BETTER = range(4)


@dataclass(frozen=True)
class Turn:
    view: View

    @property
    def cards(self) -> Cards:
        return tuple(self.view["players"][self.view["turn"]]["cards"])

    @property
    def board(self) -> Cards:
        return tuple(self.view["boards"][0])

    @property
    def price(self) -> int:
        return int(max(player["bet"] for player in self.view["players"].values()))

    @property
    def is_raised(self) -> bool:
        return self.price > (0 if self.board else int(self.view["blinds"][1]))

    def is_top(self, fraction: float) -> bool:
        return top_fraction(find_game("holdem"), self.cards) <= fraction

    @property
    def made(self) -> int:
        """What the hole cards add to the board."""
        (category, ranks), (shared, _) = (
            STANDARD_HIGH.read(STANDARD_HIGH.score(cards)) for cards in (self.cards + self.board, self.board)
        )
        if category == shared:
            return NOTHING
        if category == Category.PAIR or (category, shared) == (Category.TWO_PAIR, Category.PAIR):
            own = max((rank for rank in map(rank_of, self.cards) if rank in ranks[:4]), default=0)
            return TOP_PAIR if own >= max(map(rank_of, self.board)) else PAIR
        return BETTER

    def fold(self) -> Move:
        return {"action": "fold" if self.view["legal"]["call"] else "check"}

    def call(self) -> Move:
        return {"action": "call" if self.view["legal"]["call"] else "check"}

    def bet(self, pots: float) -> Move:
        legal = self.view["legal"]
        if not legal["max_to"]:
            return self.call()
        wanted = self.price + round(pots * (self.view["pot"] + legal["call"]))
        return {"action": legal["actions"][-1], "amount": min(max(wanted, legal["min_to"]), legal["max_to"])}

    def shove(self) -> Move:
        return self.bet(1e9)


@dataclass(frozen=True)
class Script:
    rule: Callable[[Turn], Move]

    def __call__(self, view: View, events: list[SeenEvent]) -> Move:
        actions = view["legal"]["actions"]
        return self.rule(Turn(view)) if "fold" in actions else {"action": actions[0]}


def premiums(turn: Turn) -> Move:
    return turn.shove() if turn.is_top(0.05) else turn.fold()


def pot_when_checked_to(turn: Turn) -> Move:
    return turn.call() if turn.is_raised else turn.bet(1)


def barreller(turn: Turn) -> Move:
    return turn.fold() if turn.is_raised else turn.bet(0.75)


def value_only(turn: Turn) -> Move:
    if not turn.board:
        if turn.is_top(0.03 if turn.is_raised else 0.18):
            return turn.bet(1)
        return turn.call() if turn.is_top(0.1) else turn.fold()
    if turn.made >= (BETTER if turn.is_raised else TOP_PAIR):
        return turn.bet(0.75)
    return turn.call() if turn.made >= TOP_PAIR else turn.fold()


def fit_or_fold(turn: Turn) -> Move:
    if not turn.board:
        return turn.call() if turn.is_top(0.5) else turn.fold()
    return turn.bet(0.6) if turn.made == BETTER else turn.call() if turn.made else turn.fold()


def limp_reraiser(turn: Turn) -> Move:
    if turn.board:
        return turn.bet(1) if turn.made >= TOP_PAIR else turn.call() if turn.made else turn.fold()
    return turn.call() if not turn.is_raised else turn.bet(1) if turn.is_top(0.15) else turn.fold()


def good_hand_shover(turn: Turn) -> Move:
    if turn.board:
        return turn.shove() if turn.made else turn.fold()
    return turn.shove() if turn.is_top(0.2) else turn.fold()


def overbettor(turn: Turn) -> Move:
    if not turn.board:
        return turn.fold() if not turn.is_top(0.35) else turn.call() if turn.is_raised else turn.bet(2)
    return turn.bet(2) if turn.made >= TOP_PAIR or outs(turn.cards, turn.board) >= 8 else turn.fold()


def tiny_bettor(turn: Turn) -> Move:
    if not turn.is_raised:
        return turn.bet(0)
    return turn.call() if (turn.made if turn.board else turn.is_top(0.4)) else turn.fold()


def check_raiser(turn: Turn) -> Move:
    if not turn.is_raised:
        return turn.call()
    if not turn.board:
        return turn.call() if turn.is_top(0.6) else turn.fold()
    return turn.bet(1) if turn.made >= TOP_PAIR or random.random() < 0.3 else turn.call() if turn.made else turn.fold()


def regular(turn: Turn) -> Move:
    """Steals, makes continuation bets, and calls by the price."""
    legal = turn.view["legal"]
    odds = legal["call"] / (turn.view["pot"] + legal["call"])
    if not turn.board:
        loose = 2.5 if len(turn.view["players"]) == 2 else 1
        if not turn.is_raised:
            return turn.bet(0.75) if turn.is_top(0.25 * loose) else turn.fold()
        is_small = turn.price <= 4 * turn.view["blinds"][1]
        if turn.is_top(0.05 * loose if is_small else 0.025):
            return turn.bet(1)
        return turn.call() if turn.is_top((0.2 if is_small else 0.06) * loose) else turn.fold()
    has_draw = outs(turn.cards, turn.board) >= 8
    if not turn.is_raised:
        bluffs = has_draw or (len(turn.board) == 3 and random.random() < 0.5)
        return turn.bet(0.66) if turn.made >= TOP_PAIR or bluffs else turn.call()
    if turn.made == BETTER:
        return turn.bet(0.8)
    return turn.call() if turn.made == TOP_PAIR or ((turn.made or has_draw) and odds < 0.31) else turn.fold()


TUNED_ON = {
    "caller": Script(Turn.call),
    "min-raiser": Script(lambda turn: turn.bet(0)),
    "shover": Script(Turn.shove),
    "premiums": Script(premiums),
    "pot-bettor": Script(pot_when_checked_to),
    "barreller": Script(barreller),
    "value-only": Script(value_only),
    "fit-or-fold": Script(fit_or_fold),
    "limp-reraiser": Script(limp_reraiser),
}
HELD_OUT = {
    "re-raiser": Script(lambda turn: turn.bet(1)),
    "good-hand-shover": Script(good_hand_shover),
    "overbettor": Script(overbettor),
    "tiny-bettor": Script(tiny_bettor),
    "check-raiser": Script(check_raiser),
    "regular": Script(regular),
}
