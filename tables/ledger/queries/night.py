"""What settle-up needs to know of a night, whichever kind it is."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from tables.ledger import settle_up
from tables.models import NightId, Player

CENT_DECIMALS = 2


def cents_a_chip(decimals: int) -> int:
    return int(10 ** (CENT_DECIMALS - decimals))


class Run(NamedTuple):
    """How far someone went in a tournament, and what they bought on the way."""

    place: int | None
    re_entries: int
    rebuys: int
    has_add_on: bool
    knockouts: int


class Line(NamedTuple):
    """One player's night. A correction counts like a buy-in, or like a cash-out if it is negative."""

    player: int
    name: str
    is_bot: bool
    bought_in: int
    # At a cash table:
    corrections: int = 0
    cashed_out: int = 0
    on_table: int = 0  # With `pending`. During a hand, what they began it with.
    pending: int = 0  # Bought, and added when the hand ends.
    # In a tournament:
    refunded: int = 0
    prize: int = 0
    bounties: int = 0
    run: Run | None = None  # None for someone who withdrew.

    @property
    def net(self) -> int:
        taken = self.cashed_out + self.on_table + self.refunded + self.prize + self.bounties
        return taken - self.bought_in - self.corrections


@dataclass(frozen=True, kw_only=True)
class Night(ABC):
    id: NightId
    name: str
    date: datetime
    owner: Player | None
    hosts: frozenset[int]
    games: tuple[str, ...]
    dealers_choice: bool = False
    stakes: tuple[int, ...]  # The blinds, or the price of an entry.
    decimals: int
    status: str  # "open", "registering", "ended" or "cancelled".
    hands: int = 0
    is_mid_hand: bool = False

    lines: list[Line]  # The best result first. Their nets, the rake and the pool sum to zero.
    rake: int = 0
    pool: int = 0  # Prizes and bounties that are still to be won.

    @property
    def is_open(self) -> bool:
        return self.status in ("open", "registering")

    @property
    def is_undecided(self) -> bool:
        """A stack is worth its chips at any time, but an entry has no worth until the prizes are paid."""
        return self.id.is_tournament and self.is_open

    @cached_property
    def dues(self) -> dict[int, int]:
        """The rake is the owner's, and nobody pays or is paid for a bot."""
        if self.is_undecided:
            return {}
        results = Counter({line.player: line.net for line in self.lines if not line.is_bot})
        if self.rake and self.owner:
            results[self.owner.pk] += self.rake
        # In whole chips, so that what the bots leave to share comes to amounts that this game can write.
        unit = cents_a_chip(self.decimals)
        chips = settle_up.among_people({player: cents // unit for player, cents in results.items()})
        return {player: due * unit for player, due in chips.items()}

    def is_host(self, viewer: Player | None) -> bool:
        return viewer is not None and viewer.pk in self.hosts

    @abstractmethod
    def link_for(self, viewer: Player | None, key: str = "") -> str | None:
        """The game's own page, if there is anything to see there and they may know it, or came by its `key`."""
