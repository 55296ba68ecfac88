"""Everything that can be asked of a table."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from engine.cards import Cards
from engine.hand import ActionKind
from engine.table.state import HoldReason, Person, Seat


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Tick(Command):
    """Look at the clock. Harmless at any time."""


@dataclass(frozen=True)
class RestartClock(Command):
    """The server was away, so give the player to act their time again."""


@dataclass(frozen=True)
class Deal(Command):
    """Start a hand now, with the button where it falls or where it is put."""

    button: int | None = None


@dataclass(frozen=True)
class PostOdds(Command):
    hand: int
    cards_dealt: int
    equity: tuple[float, ...]


@dataclass(frozen=True)
class Void(Command):
    """From whoever runs the site, at any kind of table: call off this hand, and give every bet back."""

    hand: int
    reason: str


@dataclass(frozen=True)
class PlayerCommand(Command):
    by: Person


@dataclass(frozen=True)
class Reserve(PlayerCommand):
    seat: int | None = None


@dataclass(frozen=True)
class Sit(PlayerCommand):
    amount: int
    seat: int | None = None


@dataclass(frozen=True)
class TopUp(PlayerCommand):
    """To a total, so that asking twice does not buy twice."""

    to: int


@dataclass(frozen=True)
class SitOut(PlayerCommand):
    pass


@dataclass(frozen=True)
class SitIn(PlayerCommand):
    pass


@dataclass(frozen=True)
class Leave(PlayerCommand):
    """The seat, the reservation or the waiting list."""


@dataclass(frozen=True)
class Wait(PlayerCommand):
    """Join the waiting list."""


@dataclass(frozen=True)
class Prefer(PlayerCommand):
    auto_muck: bool | None = None
    straddle: bool | None = None
    wait_for_big_blind: bool | None = None


@dataclass(frozen=True)
class Act(PlayerCommand):
    """Names the hand and turn that it answers. Showing or hunting after the hand has no turn."""

    hand: int
    action: ActionKind
    turn: int | None = None
    amount: int | None = None
    cards: Cards | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Choose(PlayerCommand):
    game: str


@dataclass(frozen=True)
class HostCommand(Command):
    """From one of the table's hosts, or with None from whoever runs the site."""

    by: Person | None


@dataclass(frozen=True)
class Approve(HostCommand):
    """Names the amount, so that the host approves what they saw."""

    player: str
    amount: int


@dataclass(frozen=True)
class Decline(HostCommand):
    player: str


@dataclass(frozen=True)
class Pause(HostCommand):
    pass


@dataclass(frozen=True)
class Resume(HostCommand):
    pass


@dataclass(frozen=True)
class Remove(HostCommand):
    player: str


@dataclass(frozen=True)
class ForceSitOut(HostCommand):
    player: str


@dataclass(frozen=True)
class CorrectStack(HostCommand):
    player: str
    change: int


@dataclass(frozen=True)
class Configure(HostCommand):
    settings: dict[str, Any]


@dataclass(frozen=True)
class AddBot(HostCommand):
    """Seats the first of `bots` that is not at the table yet."""

    bots: tuple[Person, ...]


@dataclass(frozen=True)
class SetHost(HostCommand):
    player: str
    host: bool = True


@dataclass(frozen=True)
class CallBombPot(HostCommand):
    pass


@dataclass(frozen=True)
class ReplaceLink(HostCommand):
    """The table only announces it: links are the site's."""


@dataclass(frozen=True)
class EndGame(HostCommand):
    pass


@dataclass(frozen=True)
class DirectorCommand(Command):
    """From a tournament's director, who is a program."""


class Arrival(NamedTuple):
    number: int
    seat: Seat


@dataclass(frozen=True)
class Arrive(DirectorCommand):
    arrivals: tuple[Arrival, ...]
    settle_ms: int = 0  # Time for them to find the table before it deals.


@dataclass(frozen=True)
class Depart(DirectorCommand):
    player: str
    reason: Literal["moved", "eliminated"]
    place: int | None = None


@dataclass(frozen=True)
class AddChips(DirectorCommand):
    player: str
    amount: int
    reason: Literal["rebuy", "add_on"]


@dataclass(frozen=True)
class Excuse(DirectorCommand):
    """Stop waiting for a player: one who will not rebuy, or for good, one whom the host has removed."""

    player: str
    for_good: bool = False


@dataclass(frozen=True)
class Hold(DirectorCommand):
    """With no reason, release the table."""

    reason: HoldReason | None
    until: int | None = None


@dataclass(frozen=True)
class Redraw(DirectorCommand):
    order: tuple[int, ...]  # For each seat, the one whose player moves to it.


@dataclass(frozen=True)
class DealLevel(DirectorCommand):
    level: int
    small_blind: int
    big_blind: int
    ante: int
    button: int | None = None


@dataclass(frozen=True)
class Dismiss(DirectorCommand):
    pass
