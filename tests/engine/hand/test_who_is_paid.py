"""An oracle that knows nothing of pots: each chip is fought over by those who matched it."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.catalog import GAMES, LIMIT_NAMES
from tests.engine.hand.dealer import Dealt
from tests.engine.table.crowd import random_action

# Divides between two boards, two halves and any number of winners.
EVEN = 2 * 2 * 2520


def chips_put_in(events):
    put_in = Counter()
    for event in events:
        if event["type"] in ("post", "bring_in", "call", "bet", "raise"):
            put_in[event["seat"]] += event["amount"]
    return put_in


def fair_winnings(hand, put_in):
    """Mucked hands take part too: a player is only ever let muck a hand that wins nothing."""
    won, below = Counter(), 0
    for level in sorted(set(put_in.values())):
        payers = [seat for seat, chips in put_in.items() if chips >= level]
        layer, below = (level - below) * len(payers), level
        rivals = [hand.players[seat] for seat in payers if len(payers) == 1 or not hand.players[seat].folded]
        if len(rivals) == 1:
            won[rivals[0].seat] += layer
            continue
        for board in hand.boards:
            halves = [{p.seat: share.score(p.cards, board, p.up) for p in rivals} for share in hand.rules.game.shares]
            halves = [scores for scores in halves if any(scores.values())]
            for scores in halves:
                best = [seat for seat, score in scores.items() if score == max(scores.values())]
                won.update(dict.fromkeys(best, Fraction(layer, len(hand.boards) * len(halves) * len(best))))
    return won


@settings(max_examples=900, deadline=None, derandomize=True, database=None)
@given(
    game=st.sampled_from(list(GAMES)),
    limit=st.sampled_from(list(LIMIT_NAMES)),
    stacks=st.lists(st.integers(1, 40), min_size=2, max_size=10),
    depth=st.sampled_from([0, 0, 10_000]),
    ante=st.integers(0, 3),
    chip=st.sampled_from([1, EVEN]),
    rng=st.randoms(use_true_random=True),
)
@pytest.mark.slow
def test_every_player_gets_what_the_chips_they_matched_entitle_them_to(game, limit, stacks, depth, ante, chip, rng):
    stacks = [(stack + depth) * chip for stack in stacks[: GAMES[game].max_players]]
    has_blinds = GAMES[game].has_blinds
    dealt = Dealt(
        stacks,
        game=f"{game}:{limit}",
        seed=rng.random(),
        ante=ante * chip,
        blinds=[("small_blind", 0, chip), ("big_blind", 1, 2 * chip)] if has_blinds else [],
        min_bet=2 * chip,
        big_bet=4 * chip,
        small_blind=chip,
        bring_in=0 if has_blinds else chip,
        run_it_twice=True,
    )
    while dealt.hand.phase != "over":
        action = random_action(rng, dealt.hand)
        dealt.apply(action._replace(amount=action.amount and action.amount // chip * chip))

    put_in = chips_put_in(dealt.events)
    won = fair_winnings(dealt.hand, put_in)
    for seat, stack in enumerate(stacks):
        error = dealt.stacks[seat] - (stack - put_in[seat] + won[seat])
        odd_chips = 0 if chip == EVEN else dealt.events_of("award", "seat").count(seat)
        assert abs(error) <= odd_chips
