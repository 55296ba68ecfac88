"""The numbered actions, and the moves that they stand for. What is allowed comes from the rules' own `Legal`."""

from functools import cache, lru_cache
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import Cards
from engine.errors import Illegal, Malformed
from engine.hand import ActionKind, Legal
from engine.rl.observations import Observer
from engine.variants import Game

Mask = NDArray[np.int8]
Move = tuple[ActionKind, int | None, Cards | None]
# The price of a call; the move of each betting action, or None if it is masked; and the mask, which callers must copy.
Choices = tuple[int, tuple[Move | None, ...], Mask]

_BETTING = ("fold", "check or call", "least raise", "half the pot", "the pot", "most")
_NO_BETTING = (None,) * len(_BETTING)


class Actions:
    """After the six of betting come the game's discards. In a draw, bit i of `action - 6` throws the hand's card i."""

    def __init__(self, game: Game) -> None:
        held = game.held_on[0]
        counts = range(held + 1) if game.has_draws else {street.discard for street in game.streets} - {0}
        every_set = (tuple(place for place in range(held) if bits >> place & 1) for bits in range(2**held))
        self._discards = [places for places in every_set if len(places) in counts]
        self.names = (*_BETTING, *map(_discard_name, self._discards))
        self.nothing: Choices = 0, _NO_BETTING, np.zeros(len(self.names), np.int8)

    def choices(self, legal: Legal, pot: int, bet: int, limit: str) -> Choices:
        """`bet` is what the player has bet in this round."""
        if not legal.max_discards:
            return _betting(legal, pot, bet, limit, len(self.names))
        allowed = [legal.min_discards <= len(places) <= legal.max_discards for places in self._discards]
        return 0, _NO_BETTING, _mask((*map(bool, _NO_BETTING), *allowed), len(self.names))

    def move(self, action: Any, choices: Choices, observer: Observer, player: int) -> Move:
        _, moves, mask = choices
        try:
            number = index(action)
        except TypeError:
            number = -1
        if 0 <= number < len(moves) and (move := moves[number]):
            return move
        if not 0 <= number < len(self.names):
            message = f"An action is a whole number from 0 to {len(self.names) - 1}, not {action!r:.40}."
            raise Malformed("unknown_action", message)
        if not mask[number]:
            allowed = ", ".join(map(str, mask.nonzero()[0]))
            raise Illegal("wrong_action", f"Action {number} ({self.names[number]}) is masked. Choose from {allowed}.")
        cards = observer.cards(player)
        return "discard", None, tuple([cards[place] for place in self._discards[number - len(moves)]])


@lru_cache(maxsize=512)
def _betting(legal: Legal, pot: int, bet: int, limit: str, count: int) -> Choices:
    """Cached, because with few sizes and fresh stacks the same spots keep coming."""
    actions, call, least, most, _, _ = legal
    stays_in: ActionKind = "bring_in" if "bring_in" in actions else "call" if call else "check"
    moves: list[Move | None] = [("fold", None, None) if "fold" in actions else None, (stays_in, None, None)]
    if least is None or most is None:
        moves += [None] * 4
    else:
        owed = call if stays_in == "call" else 0  # A part of the pot is raised after calling.
        sizes = least, bet + owed + (pot + owed) // 2, bet + 2 * owed + pot, most
        allowed = (least, most) if limit == "fixed-limit" else range(least, most + 1)
        moves += [(actions[-1], size, None) if size in allowed else None for size in sizes]
    return call, tuple(moves), _mask(tuple(map(bool, moves)), count)


@cache
def _mask(allowed: tuple[bool, ...], count: int) -> Mask:
    return np.array(allowed + (False,) * (count - len(allowed)), np.int8)


def _discard_name(places: tuple[int, ...]) -> str:
    return f"discard {' '.join(map(str, places))}" if places else "stand pat"
