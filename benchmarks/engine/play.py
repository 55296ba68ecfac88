"""No-limit hold'em, 100 big blinds deep, from the shuffle to the payout.

Every engine is asked for the legal moves and plays by `choose`. Only the players' betting decisions count as actions;
dealing and showing are part of their cost.
"""

import warnings
from functools import partial
from random import Random
from typing import Any

from benchmarks.engine.race import Contender, Work
from engine import Table

STACK, SMALL_BLIND, BIG_BLIND = 10_000, 50, 100
FOLD, CALL = -1, 0


def choose(random: Random, facing_bet: bool, least: int | None, most: int | None) -> int:
    """`FOLD`, `CALL` (or check), or an amount to raise to."""
    roll = random.random()
    if roll < 0.2 and least and most:
        return min(int(least * (1 + roll * 5)), most)
    return FOLD if facing_bet and roll > 0.7 else CALL


def ours(seats: int, _: Any, *, with_view: bool = False) -> Work:
    """Through the public `Table`. Each hand gets a new one, so that every stack starts full."""
    random = Random(0)
    stacks = {f"Seat {seat}": STACK for seat in range(seats)}

    def play_hand() -> int:
        table = Table("holdem", stacks, blinds=(SMALL_BLIND, BIG_BLIND))
        table.deal()
        actions = 0
        while player := table.turn:
            if with_view:
                table.view(player)
            legal = table.legal
            move = choose(random, legal.call > 0, legal.min_to, legal.max_to)
            if move > 0:
                table.act(legal.actions[2], move)
            else:
                table.act("fold" if move == FOLD else legal.actions[1])
            actions += 1
        return actions

    return play_hand


def pokerkit(seats: int, module: Any) -> Work:
    random = Random(0)
    game = module.NoLimitTexasHoldem(tuple(module.Automation), True, 0, (SMALL_BLIND, BIG_BLIND), BIG_BLIND)
    warnings.filterwarnings("ignore", module="pokerkit")

    def play_hand() -> int:
        state = game(STACK, seats)
        actions = 0
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            move = choose(random, state.checking_or_calling_amount > 0, least, most)
            if move > 0:
                state.complete_bet_or_raise_to(move)
            elif move == FOLD:
                state.fold()
            else:
                state.check_or_call()
            actions += 1
        return actions

    return play_hand


def texasholdem(seats: int, module: Any) -> Work:
    random = Random(0)
    game = module.TexasHoldEm(STACK, BIG_BLIND, SMALL_BLIND, seats)
    kinds = module.ActionType

    def play_hand() -> int:
        for player in game.players:
            player.chips = STACK
        game.start_hand()
        actions = 0
        while game.is_hand_running():
            moves = game.get_available_moves()
            sizes, facing_bet = moves.raise_range, kinds.CALL in moves
            move = choose(random, facing_bet, sizes.start, sizes.stop - 1)
            if move > 0:
                game.take_action(kinds.RAISE, total=move)
            else:
                game.take_action(kinds.FOLD if move == FOLD else kinds.CALL if facing_bet else kinds.CHECK)
            actions += 1
        return actions

    return play_hand


def pokerfast(seats: int, module: Any) -> Work:
    random = Random(0)

    def play_hand() -> int:
        hand = module.FastHand(
            player_count=seats, small_blind=SMALL_BLIND, big_blind=BIG_BLIND, min_stack=STACK, max_stack=STACK
        )
        actions = 0
        while not hand.done:
            space = hand.get_action_space()
            # It takes the chips to add, where the others take the total.
            bet = hand.state.bets[space["player"]]
            least, most = (space["min_bet"] + bet, space["max_bet"] + bet) if "min_bet" in space else (None, None)
            move = choose(random, "call" in space, least, most)
            if move > 0:
                hand.bet_or_raise(move - bet)
            elif move == FOLD:
                hand.fold()
            elif "call" in space:
                hand.call()
            else:
                hand.check()
            actions += 1
        return actions

    return play_hand


def players(seats: int) -> list[Contender]:
    return [
        Contender("`Table`", "engine", partial(ours, seats)),
        Contender("`Table`, with the player's `view`", "engine", partial(ours, seats, with_view=True)),
        Contender("PokerKit", "pokerkit", partial(pokerkit, seats)),
        Contender("texasholdem", "texasholdem", partial(texasholdem, seats)),
        Contender("pokerfast", "pokerfast", partial(pokerfast, seats)),
    ]
