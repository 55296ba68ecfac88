"""A hand set up in a line, and played in words: `Dealt([100, 100], "AsAd KsKd").play("raise 30, call")`."""

from contextlib import contextmanager

import pytest

from engine.cards import parse_cards
from engine.catalog import find_game_and_limit
from engine.deck import Deck, seeded_shuffle
from engine.errors import PokerError
from engine.hand import Action, Opening, Player, Post, Rules, apply, audit, legal, pots, start

DEEP = 1_000
DRY_BOARD = "2c7h9d 3s Jh"


@contextmanager
def refused(code, **context):
    with pytest.raises(PokerError) as caught:
        yield
    assert caught.value.code == code
    assert context.items() <= caught.value.context.items()


def stacked(cards, seed=0):
    """A shuffle that puts these cards on top, in the order in which they are dealt."""
    top = parse_cards(cards)
    return lambda pack: Deck(top + tuple(card for card in seeded_shuffle(seed)(pack).cards if card not in top), "salt")


def read_move(move):
    """`call`, `raise 30` or `discard AsKd` as a kind, an amount and cards."""
    kind, _, rest = move.strip().partition(" ")
    return kind, int(rest) if rest.isdigit() else None, parse_cards(rest) if rest and not rest.isdigit() else None


def of_type(events, kind, *facts):
    found = [tuple(event[fact] for fact in facts) for event in events if event["type"] == kind]
    return [values[0] for values in found] if len(facts) == 1 else found


class Dealt:
    """Blinds are 5 and 10, and a bring-in is 3. Player 0 is left of the button. Cards come when they are due."""

    def __init__(self, stacks, cards="", game="holdem", *, ante=0, blinds=None, extra=(), seed=0, **options):
        game, limit = find_game_and_limit(game)
        stacks = [DEEP] * stacks if isinstance(stacks, int) else stacks
        if blinds is None:
            small, big = (1, 0) if len(stacks) == 2 else (0, 1)
            blinds = [("small_blind", small, 5), ("big_blind", big, 10)] if game.has_blinds else []
        posts = [*(("ante", index, ante) for index in range(len(stacks)) if ante), *blinds, *extra]
        sizes = {"min_bet": 10, "big_bet": 20, "small_blind": 5, "bring_in": 0 if game.has_blinds else 3}
        self.hand, self.events = start(
            Opening(
                Rules(game, limit, **sizes | options),
                tuple(Player(f"p{index}", index, stack) for index, stack in enumerate(stacks)),
                tuple(Post(*post) for post in posts),
                stacked(cards, seed)(game.pack),
            )
        )
        self.apply(Action("deal"))

    def apply(self, action):
        self.hand, events = apply(self.hand, action)
        self.events += events
        audit(self.hand)
        return self.apply(Action("deal")) if self.hand.phase == "deal" else self

    def play(self, moves, by=None):
        for move in moves.split(","):
            kind, amount, cards = read_move(move)
            self.apply(Action(kind, self.turn if by is None else by, amount, cards))
        return self

    def call_down(self, until="over"):
        """Call, stand pat and show until a phase or a street."""
        while until not in (self.hand.phase, self.hand.rules.game.streets[self.hand.street].name):
            kind = next(k for k in ("check", "call", "bring_in", "discard", "run_once", "show") if k in self.actions)
            cards = self.hand.players[self.turn].cards[: legal(self.hand).min_discards] or None
            self.apply(Action(kind, self.turn, cards=cards))
        return self

    def events_of(self, kind, *facts):
        return of_type(self.events, kind, *facts)

    @property
    def turn(self):
        return self.hand.turn

    @property
    def actions(self):
        return legal(self.hand).actions

    @property
    def to_call(self):
        return legal(self.hand).call

    @property
    def sizes(self):
        return legal(self.hand).min_to, legal(self.hand).max_to

    @property
    def stacks(self):
        return [player.stack for player in self.hand.players]

    @property
    def pots(self):
        return [(pot.amount, pot.contenders) for pot in pots(self.hand)]
