"""Everything that can be asked of a table."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from engine.cards import Cards
from engine.hand import ActionKind
from engine.table.state import BotLevel, HoldReason, Person, Seat


@dataclass(frozen=True)
class Command:
    """A command's `name` is what the log stores and what a client sends as its type, so the name never changes."""

    name: ClassVar[str]

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.name = name


def by_name(*families: type[Command]) -> dict[str, type[Command]]:
    return {kind.name: kind for family in families for kind in family.__subclasses__()}


@dataclass(frozen=True)
class Tick(Command, name="tick"):
    """Do whatever is due by now. If nothing is due, the table does not change."""


@dataclass(frozen=True)
class NoteTimeSetBack(Command, name="note_time_set_back"):
    """The site's clock was set back, so the table would wait for it to catch up. Sending it twice does no harm."""


@dataclass(frozen=True)
class Deal(Command, name="deal"):
    """Start a hand now. The button moves on as usual, unless `button` names its seat."""

    button: int | None = None


@dataclass(frozen=True)
class PostOdds(Command, name="post_odds"):
    hand: int
    cards_dealt: int
    equity: tuple[float, ...]


@dataclass(frozen=True)
class Void(Command, name="void"):
    """Call off a hand and give every bet back. Only the site's operator sends this, at any kind of table."""

    hand: int
    reason: str


@dataclass(frozen=True)
class PassHosting(Command, name="pass_hosting"):
    """A host has left the site. If they were the only host, `successor` takes over."""

    player: str
    successor: Person | None = None


@dataclass(frozen=True)
class NoteClaim(Command, name="note_claim"):
    """Tell the table that somebody says they are `player`, and asks for that player's place."""

    player: Person


@dataclass(frozen=True)
class HandOver(Command, name="hand_over"):
    """Give a player's place to the same person under a new id. The site sends it once the host `by` has agreed."""

    by: Person
    player: str
    to: Person


@dataclass(frozen=True)
class PlayerCommand(Command):
    by: Person


@dataclass(frozen=True)
class Reserve(PlayerCommand, name="reserve"):
    seat: int | None = None


@dataclass(frozen=True)
class Sit(PlayerCommand, name="sit"):
    amount: int
    seat: int | None = None


@dataclass(frozen=True)
class TopUp(PlayerCommand, name="top_up"):
    """Buy chips up to the total `to`. Naming a total means that asking twice does not buy twice."""

    to: int


@dataclass(frozen=True)
class SitOut(PlayerCommand, name="sit_out"):
    pass


@dataclass(frozen=True)
class SitIn(PlayerCommand, name="sit_in"):
    pass


@dataclass(frozen=True)
class Leave(PlayerCommand, name="leave"):
    """Give up a seat, a reservation or a place on the waiting list."""


@dataclass(frozen=True)
class Wait(PlayerCommand, name="wait"):
    """Join the waiting list."""


@dataclass(frozen=True)
class Prefer(PlayerCommand, name="prefer"):
    auto_muck: bool | None = None
    straddle: bool | None = None
    wait_for_big_blind: bool | None = None
    bot: bool | None = None


@dataclass(frozen=True)
class Act(PlayerCommand, name="act"):
    """A move, with the hand and turn that it answers. Showing or rabbit hunting after the hand needs no turn."""

    hand: int
    action: ActionKind
    turn: int | None = None
    amount: int | None = None
    cards: Cards | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Choose(PlayerCommand, name="choose_game"):
    game: str


@dataclass(frozen=True)
class HostCommand(Command):
    """A command from one of the table's hosts. `by` is None when it comes from the site's operator."""

    by: Person | None


@dataclass(frozen=True)
class Approve(HostCommand, name="approve"):
    """Approve a buy-in. The command names the amount, so that the host approves only what they saw."""

    player: str
    amount: int


@dataclass(frozen=True)
class Decline(HostCommand, name="decline"):
    player: str


@dataclass(frozen=True)
class Pause(HostCommand, name="pause"):
    pass


@dataclass(frozen=True)
class Resume(HostCommand, name="resume"):
    pass


@dataclass(frozen=True)
class Remove(HostCommand, name="remove"):
    """Cash a player out. Unless the operator sends it, they are also shut out until a host lets them back."""

    player: str
    replace_link: bool = False
    player_name: str = ""  # The site supplies it, because someone who only watches is unknown to the table.


@dataclass(frozen=True)
class LetBack(HostCommand, name="let_back"):
    player: str
    player_name: str = ""


@dataclass(frozen=True)
class Mute(HostCommand, name="mute"):
    player: str
    muted: bool = True
    player_name: str = ""


@dataclass(frozen=True)
class ForceSitOut(HostCommand, name="force_sit_out"):
    player: str


@dataclass(frozen=True)
class CorrectStack(HostCommand, name="correct_stack"):
    player: str
    change: int


@dataclass(frozen=True)
class Configure(HostCommand, name="configure"):
    settings: dict[str, Any]


@dataclass(frozen=True)
class AddBot(HostCommand, name="add_bot"):
    """Seats the first of `bots` that is not at the table yet."""

    bots: tuple[Person, ...]
    level: BotLevel = "normal"


@dataclass(frozen=True)
class SetHost(HostCommand, name="set_host"):
    player: str
    host: bool = True


@dataclass(frozen=True)
class CallBombPot(HostCommand, name="call_bomb_pot"):
    pass


@dataclass(frozen=True)
class ReplaceLink(HostCommand, name="replace_link"):
    """The table only announces the new link. The site makes and stores it."""


@dataclass(frozen=True)
class EndGame(HostCommand, name="end_game"):
    pass


@dataclass(frozen=True)
class DirectorCommand(Command):
    """A command from a tournament's director, which is part of the site and not a person."""


class Arrival(NamedTuple):
    number: int
    seat: Seat


@dataclass(frozen=True)
class Arrive(DirectorCommand, name="arrive"):
    arrivals: tuple[Arrival, ...]
    settle_ms: int = 0  # How long the players get to open the table before it deals.


@dataclass(frozen=True)
class Depart(DirectorCommand, name="depart"):
    player: str
    reason: Literal["moved", "eliminated"]
    place: int | None = None


@dataclass(frozen=True)
class AddChips(DirectorCommand, name="add_chips"):
    player: str
    amount: int
    reason: Literal["rebuy", "add_on"]


@dataclass(frozen=True)
class StopWaiting(DirectorCommand, name="stop_waiting"):
    """Stop waiting for a player who will not rebuy. `for_good` is for one whom the host has removed."""

    player: str
    for_good: bool = False


@dataclass(frozen=True)
class Hold(DirectorCommand, name="hold"):
    """Keep the table from dealing. A `reason` of None releases it."""

    reason: HoldReason | None
    until: int | None = None


@dataclass(frozen=True)
class Redraw(DirectorCommand, name="redraw"):
    order: tuple[int, ...]  # For each seat, the one whose player moves to it.


@dataclass(frozen=True)
class DealLevel(DirectorCommand, name="deal_level"):
    level: int
    small_blind: int
    big_blind: int
    ante: int
    button: int | None = None


@dataclass(frozen=True)
class Restrict(DirectorCommand, name="restrict"):
    """Gives the table its tournament's lists. `only_watchers` is None if anyone may watch, and otherwise the hosts."""

    shut_out: tuple[str, ...]
    muted: tuple[str, ...]
    only_watchers: tuple[str, ...] | None
    link_replaced_by: Person | None = None


@dataclass(frozen=True)
class CloseTable(DirectorCommand, name="close_table"):
    pass
