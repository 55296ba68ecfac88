"""Who acts first in a round of betting."""

from collections.abc import Callable

from engine.cards import ACE, UNKNOWN, Cards, rank_of, suit_of
from engine.hand.state import Hand, starting_at
from engine.ranking import showing_high, showing_low
from engine.variants import Opener


def by_rank_and_suit(card: str) -> tuple[int, int]:
    return rank_of(card), suit_of(card)


def _ace_low(card: str) -> tuple[int, int]:
    return 1 if rank_of(card) == ACE else rank_of(card), suit_of(card)


# Each rule scores a player's upcards. The highest score opens, and a tie goes to the first seat.
_UPCARD_SCORES: dict[Opener, Callable[[Cards], tuple[int, ...]]] = {
    Opener.LOW_CARD: lambda up: (-rank_of(up[0]), -suit_of(up[0])),
    Opener.HIGH_CARD: lambda up: _ace_low(up[0]),
    Opener.HIGH_BOARD: lambda up: (showing_high(up),),
    Opener.HIGH_BOARD_THEN_SUIT: lambda up: (showing_high(up), *max(map(by_rank_and_suit, up))),
    Opener.LOW_BOARD: lambda up: (showing_low(up),),
}


def opener(hand: Hand) -> int:
    """The player who opens the round. If that player is all-in, the caller passes the turn to their left."""
    game = hand.rules.game
    if game.has_blinds:
        return hand.aggressor if hand.price else 0
    score = _UPCARD_SCORES[game.streets[hand.street].opener]
    known = [index for index in hand.live() if UNKNOWN not in hand.players[index].up]
    return max(known, key=lambda index: score(hand.players[index].up), default=0)


def may_have_opened(hand: Hand, index: int) -> bool:
    """In a record with unknown upcards, only the first action tells whose turn it was."""
    if hand.phase != "bet" or hand.price or hand.aggressor != hand.turn:
        return False
    unknown = [other for other in hand.live() if UNKNOWN in hand.players[other].up]
    return any(starting_at(other, hand.can_bet())[0] == index for other in unknown)
