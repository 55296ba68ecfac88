"""The parts that a game is made of. The games themselves are in the catalog."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import Literal

from engine.cards import Cards
from engine.ranking import Share

Limit = Literal["no-limit", "pot-limit", "fixed-limit"]

MAX_SEATS = 10


class Opener(Enum):
    """Who acts first in a betting round."""

    POSITION = auto()
    LOW_CARD = auto()
    HIGH_CARD = auto()
    HIGH_BOARD = auto()
    HIGH_BOARD_THEN_SUIT = auto()
    LOW_BOARD = auto()


@dataclass(frozen=True)
class Street:
    """Players discard or draw, cards are dealt, and there is a round of betting."""

    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    discard: int = 0
    draw: bool = False
    big_bet: bool = False
    opener: Opener = Opener.POSITION
    open_pair: bool = False  # Whether a table may allow the big bet here when a player shows a pair.


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    key: str
    name: str
    pack: Cards
    streets: tuple[Street, ...]
    shares: tuple[Share, ...]
    limit: Limit
    how_to_play: str
    rule_sentences: tuple[str, ...] = ()  # The parts of `how_to_play`, which are translated one by one.

    def __repr__(self) -> str:
        return f"<Game {self.key}>"

    @cached_property
    def has_blinds(self) -> bool:
        """Stud games have a bring-in in place of blinds and a button."""
        return self.streets[0].opener is Opener.POSITION

    @cached_property
    def in_pack(self) -> frozenset[str]:
        return frozenset(self.pack)

    @cached_property
    def has_draws(self) -> bool:
        return any(street.draw for street in self.streets)

    @cached_property
    def street_numbers(self) -> dict[str, int]:
        return {street.name: number for number, street in enumerate(self.streets)}

    @cached_property
    def cards_dealt(self) -> int:
        """How many cards are dealt to a player who stays to the end, not counting draws."""
        return sum(street.down + street.up for street in self.streets)

    @cached_property
    def held_on(self) -> tuple[int, ...]:
        """How many cards a player holds on each street, once it is dealt."""
        return tuple(accumulate(street.down + street.up - street.discard for street in self.streets))

    @cached_property
    def board_on(self) -> tuple[int, ...]:
        """How many cards the board has on each street, once it is dealt."""
        return tuple(accumulate(street.board for street in self.streets))

    @cached_property
    def cards_held(self) -> int:
        """How many cards each player holds at the showdown."""
        return self.held_on[-1]

    @cached_property
    def board_size(self) -> int:
        return self.board_on[-1]

    @cached_property
    def max_players(self) -> int:
        if self.has_draws:
            # Discards are reshuffled, so the pack need only spare one whole new hand.
            served = len(self.pack) // self.cards_dealt - 1
        elif self.has_blinds:
            served = (len(self.pack) - self.board_size) // self.cards_dealt
        else:
            # The last card can be a common one.
            served = (len(self.pack) - 1) // (self.cards_dealt - 1)
        return min(served, MAX_SEATS)
