"""Dealing the cards that a caller chose.

Where a card must lie in the deck depends on who has folded and what was drawn. So each command is tried once to see
who is dealt to, and played again with the deck put in that order. The rules need no special case.
"""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import NamedTuple

from engine.cards import UNKNOWN, Cards, parse_cards
from engine.deck import Deck
from engine.errors import Malformed
from engine.events import Event
from engine.table import TableState
from engine.variants import Game

Outcome = tuple[TableState, list[Event]]

BOARD = -1


class Choice(NamedTuple):
    seat: int  # A player's seat, or BOARD.
    cards: Cards  # The cards that are still to be dealt, in order. UNKNOWN stands for any card.


def read_choices(game: Game, hands: Mapping[int, Cards], board: Cards, *, runs: int) -> tuple[Choice, ...]:
    for card in parse_cards(chain(*hands.values(), board), unknown=True):
        if card != UNKNOWN and card not in game.pack:
            raise Malformed("unknown_card", f"{card} is not in the pack of {game.name}.", card=card)
    most = game.cards_dealt * (1 + sum(street.draw for street in game.streets))
    if any(len(cards) > most for cards in hands.values()):
        raise Malformed("wrong_card_count", f"{game.name} deals a player at most {most} cards.", maximum=most)
    if len(board) > (most := game.board_size * runs):
        message = f"{game.name} has at most {most} board cards." if most else f"{game.name} has no board."
        raise Malformed("wrong_card_count", message, maximum=most)
    return tuple(Choice(seat, cards) for seat, cards in {**hands, BOARD: board}.items() if cards)


def play_with(
    choices: tuple[Choice, ...], deck: Deck, play: Callable[[Deck], Outcome]
) -> tuple[Outcome, tuple[Choice, ...]]:
    """The outcome with the chosen cards dealt, and the choices that are still to come."""
    outcome = play(deck)
    tried: list[list[int]] = [[]]
    # Stud's upcards decide who acts, and so which of the players who are leaving folds before the next card.
    while (recipients := _recipients(outcome[1])) not in tried:
        tried.append(recipients)
        outcome = play(Deck(_arrange(deck.cards, recipients, choices), deck.secret))
    left = (Choice(seat, cards[recipients.count(seat) :]) for seat, cards in choices)
    return outcome, tuple(choice for choice in left if choice.cards)


def _recipients(events: list[Event]) -> list[int]:
    """Where each card went, from the top of the deck down."""
    dealt = (event for event in events if event["type"] in ("deal", "board", "rabbit"))
    return [event["seat"] if event["type"] == "deal" else BOARD for event in dealt for _ in event["cards"]]


def _arrange(stub: Cards, recipients: list[int], choices: tuple[Choice, ...]) -> Cards:
    queues = {seat: iter(cards) for seat, cards in choices}
    wanted = [next(queues.get(seat, iter(())), UNKNOWN) for seat in recipients[: len(stub)]]
    promised = {card for _, cards in choices for card in cards}
    # Cards promised for later lie at the bottom, and go to others only if the deck runs that low.
    rest = iter(sorted((card for card in stub if card not in wanted), key=promised.__contains__))
    return (*[card if card in stub else next(rest) for card in wanted], *rest)
