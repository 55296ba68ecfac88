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


class EntryResult(NamedTuple):
    """A player's place in a tournament, and their purchases and knockouts."""

    place: int | None
    re_entries: int
    rebuys: int
    has_add_on: bool
    knockouts: int


class Line(NamedTuple):
    """One player's result for a night. A correction counts like a buy-in, or like a cash-out if it is negative."""

    player: int
    name: str
    is_bot: bool
    bought_in: int
    # These fields apply to a cash table.
    corrections: int = 0
    cashed_out: int = 0
    on_table: int = 0  # This includes `pending`. During a hand, it is the stack that the hand began with.
    pending: int = 0  # These chips are bought, and join the stack when the hand ends.
    # These fields apply to a tournament.
    refunded: int = 0
    prize: int = 0
    bounties: int = 0
    run: EntryResult | None = None  # This is None for a player who withdrew.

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

    lines: list[Line]  # The best result comes first. The players' nets, the rake and the pool sum to zero.
    rake: int = 0
    rake_to: int | None = None  # Set if a merge may have put the owner on another player's line.
    pool: int = 0  # Prizes and bounties that are still to be won.

    @property
    def is_open(self) -> bool:
        return self.status in ("open", "registering")

    @property
    def is_undecided(self) -> bool:
        """A tournament cannot be settled until its prizes are paid. A cash table can be at any time, by its stacks."""
        return self.id.is_tournament and self.is_open

    @cached_property
    def dues(self) -> dict[int, int]:
        """Returns what each person is owed. The rake goes to the table's owner, and bots neither pay nor are paid."""
        if self.is_undecided:
            return {}
        results = Counter({line.player: line.net for line in self.lines if not line.is_bot})
        if self.rake and self.owner:
            results[self.rake_to or self.owner.pk] += self.rake
        # The bots' share is divided in whole chips, so that every amount can be written with this game's decimals.
        unit = cents_a_chip(self.decimals)
        chips = settle_up.among_people({player: cents // unit for player, cents in results.items()})
        return {player: due * unit for player, due in chips.items()}

    @staticmethod
    def rank_of(line: Line) -> tuple[int, ...]:
        """The key that orders `lines`. A tournament's go by place, and those who withdrew come last."""
        return line.run is None, (line.run and line.run.place) or 0, -line.net, line.player

    def is_host(self, viewer: Player | None) -> bool:
        return viewer is not None and viewer.pk in self.hosts

    @abstractmethod
    def link_for(self, viewer: Player | None, key: str = "") -> str | None:
        """Returns the link to the game's page, if it still has something to show and the viewer may know it. `key` is
        the key in their request.
        """
