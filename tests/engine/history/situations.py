"""Hands that converters get wrong, hands that chance seldom deals, and hands that every room plays alike."""

import json
import random
from functools import cache

from engine import hand as hands
from engine.deck import seeded_shuffle
from engine.table import commands
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.history.played import views_of
from tests.engine.table.driver import TableDriver

# Rooms differ on odd chips, so amounts are multiples of one that always divides.
CHIP = 240


def _back_from_missing_both_blinds(**settings):
    driver = TableDriver("ABCDE", **settings).skip().by("E", commands.SitOut).skip(4)
    return driver.by("E", commands.SitIn).by("E", commands.Prefer, wait_for_big_blind=False)


def _short_ante_beside_a_dead_blind():
    driver = _back_from_missing_both_blinds(ante=4)
    return driver.host(commands.CorrectStack, "B", 1 - driver.stacks["B"]).deal().call_down()


def _short_dead_blind():
    room = _back_from_missing_both_blinds()
    return room.host(commands.CorrectStack, "E", 12 - room.stacks["E"]).deal().call_down()


def _stacks(stacks, **settings):
    driver = TableDriver(seats=len(stacks), **settings)
    for name, chips in zip("ABC", stacks, strict=False):
        driver.sit(name, chips)
    return driver


def _reshuffle():
    driver = TableDriver("ABCDEF", games=("27-triple",)).deal()
    while hand := driver.table.live_hand:
        cards = "".join(hand.players[hand.turn].cards)
        driver.play({"discard": f"discard {cards}", "show": "show"}.get(hand.phase, "call"))
    return driver


SITUATIONS = {
    "walk": lambda: TableDriver("ABC", small_blind=25, big_blind=50).deal().finish(),
    "walk with no pot": lambda: TableDriver("ABC", small_blind=0).deal().finish(),
    "heads-up": lambda: TableDriver("AB").deal().call_down(),
    "ante": lambda: TableDriver("ABC", ante=2).deal().call_down(),
    "uncalled ante": lambda: _stacks([3, 100], ante=8).deal().call_down(),
    "big-blind ante": lambda: TableDriver("ABC", ante=10, big_blind_ante=True).deal().call_down(),
    "straddle": lambda: TableDriver("ABC", straddle=True).by("A", commands.Prefer, straddle=True).deal().call_down(),
    "dead blind": lambda: _back_from_missing_both_blinds().deal().call_down(),
    "short dead blind": _short_dead_blind,
    "short ante beside a dead blind": _short_ante_beside_a_dead_blind,
    "dead button": lambda: TableDriver("ABCD").skip().by("B", commands.Leave).deal().call_down(),
    "bomb pot": lambda: TableDriver("ABC", bomb_pot_every=1).deal().call_down(),
    "raked side pot": lambda: (
        _stacks([100, 300, 300], rake_basis_points=500)
        .deal(f"KsKd QsQd AsAd {DRY_BOARD}")
        .play("raise 100, raise 300")
        .call_down()
    ),
    "run twice": lambda: (
        TableDriver("AB", run_it_twice=True)
        .deal("AsAd KsKd 2c7h9d 3s Jh Kh 4c")
        .play("call, check, bet 990, call")
        .finish("run_twice")
    ),
    "bounty": lambda: TableDriver("ABC", seven_deuce_bounty=15).deal("AsAd 7s2d KsKd").finish(),
    "pineapple bounty": lambda: (
        TableDriver("AB", games=("pineapple",), seven_deuce_bounty=15)
        .deal("7s2dAh KsKdQs")
        .play("call, check, discard Ah, discard Qs, bet 10, fold")
    ),
    "tiebreak": lambda: TableDriver("AB", hole_card_tiebreak=True).deal("4s2d 5h2c AcKcQdJdTh").call_down(),
    "jokers": lambda: TableDriver("AB", games=("holdem-jokers",)).deal("Jo1As KsKd Jo2 2c7h 3s Jh").call_down(),
    "common card": lambda: TableDriver("ABCDEFGH", games=("stud",)).deal().call_down(),
    "reshuffle": _reshuffle,
}


@cache
def plain_hands(game, count=8, ante=CHIP):
    """Random play that stays clear of the rules on which PokerKit differs: stacks are equal, and bets are full."""
    rng, stored = random.Random(game), []
    for _ in range(count):
        driver = TableDriver(seats=4, games=(game,), small_blind=CHIP, big_blind=2 * CHIP, ante=rng.choice([0, ante]))
        for name in "ABCD"[: rng.randint(2, 4)]:
            driver.sit(name, 100 * CHIP)
        driver.shuffle, driver.events = seeded_shuffle(rng.random()), []
        driver.wait(driver.table.deal_at)
        while hand := driver.table.live_hand:
            driver.play(_plain_move(rng, hand)) if driver.table.clock else driver.wait(
                driver.table.deal_at - driver.now
            )
        if not _has_tied_upcards(driver.table.hand):
            stored.append(json.loads(json.dumps(driver.events)))
    return views_of(stored)


def _plain_move(rng, hand):
    legal = hands.legal(hand)
    if hand.phase == "discard":
        return "discard " + "".join(hand.players[hand.turn].cards[: rng.randint(0, 2)])
    (kind,) = rng.choices(legal.actions, [5 if kind in ("check", "call") else 1 for kind in legal.actions])
    return f"{kind} {rng.choice([legal.min_to, legal.max_to])}" if kind in ("bet", "raise") else kind


def _has_tied_upcards(hand):
    boards = [
        tuple(sorted(card[0] for card in p.up[:size])) for size in (2, 3, 4) for p in hand.players if p.up[size - 1 :]
    ]
    return len(set(boards)) < len(boards)
