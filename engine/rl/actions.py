"""The numbered actions, and the moves that they stand for. What is allowed comes from the rules' own `Legal`."""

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
# What is legal; what each of the four raises is to, or 0 if it cannot be bet; and the mask, which callers must copy.
Choices = tuple[Legal, tuple[int, int, int, int], Mask]
Move = tuple[ActionKind, int | None, Cards | None]

FOLD, CALL, LEAST, HALF_POT, POT, MOST = range(6)
_BETTING = ("fold", "check or call", "least raise", "half the pot", "the pot", "most")
_FIRST_DISCARD = len(_BETTING)


class Actions:
    """After the six of betting come the game's discards. In a draw, bit i of `action - 6` throws the hand's card i."""

    def __init__(self, game: Game) -> None:
        held = game.held_on[0]
        counts = range(held + 1) if game.has_draws else {street.discard for street in game.streets} - {0}
        every_set = (tuple(place for place in range(held) if bits >> place & 1) for bits in range(2**held))
        self._discards = [places for places in every_set if len(places) in counts]
        self.names = (*_BETTING, *map(_discard_name, self._discards))
        self._masks: dict[tuple[int, ...], Mask] = {}
        self.nothing = self.choices(Legal(()), 0, 0, is_fixed_limit=False)

    def choices(self, legal: Legal, pot: int, bet: int, *, is_fixed_limit: bool) -> Choices:
        """`bet` is what the player has bet in this round. A part of the pot is raised after calling."""
        actions, call, least, most, min_discards, max_discards = legal
        if least is None or most is None:
            sizes = 0, 0, 0, 0
        else:
            call = 0 if actions[0] == "bring_in" else call
            half, whole = bet + call + (pot + call) // 2, bet + 2 * call + pot
            allowed = (least, most) if is_fixed_limit else range(least, most + 1)
            sizes = least, half if half in allowed else 0, whole if whole in allowed else 0, most
        may_call = not max_discards and len(actions) > 0
        key = "fold" in actions, may_call, sizes[0] > 0, sizes[1] > 0, sizes[2] > 0, min_discards, max_discards
        if (mask := self._masks.get(key)) is None:
            discards = [max_discards > 0 and min_discards <= len(each) <= max_discards for each in self._discards]
            mask = self._masks[key] = np.array([*key[:MOST], key[LEAST], *discards], np.int8)
        return legal, sizes, mask

    def move(self, action: Any, choices: Choices, observer: Observer, player: int) -> Move:
        legal, sizes, mask = choices
        try:
            number = index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.names):
            message = f"An action is a whole number from 0 to {len(self.names) - 1}, not {action!r:.40}."
            raise Malformed("unknown_action", message)
        if not mask[number]:
            allowed = ", ".join(map(str, mask.nonzero()[0]))
            raise Illegal("wrong_action", f"Action {number} ({self.names[number]}) is masked. Choose from {allowed}.")
        if number == FOLD:
            return "fold", None, None
        if number == CALL:
            return "bring_in" if legal.actions[0] == "bring_in" else "call" if legal.call else "check", None, None
        if number <= MOST:
            return legal.actions[-1], sizes[number - LEAST], None
        cards = observer.cards(player)
        return "discard", None, tuple([cards[place] for place in self._discards[number - _FIRST_DISCARD]])


def _discard_name(places: tuple[int, ...]) -> str:
    return f"discard {' '.join(map(str, places))}" if places else "stand pat"
