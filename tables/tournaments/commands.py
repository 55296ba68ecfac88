"""Everything that can be asked of a tournament. `actions.write_path` carries these out."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from engine.table.state import BotLevel
from engine.tournament import Format
from tables.models import Player


@dataclass(frozen=True)
class PlayerCommand:
    name: ClassVar[str]
    by: Player


@dataclass(frozen=True)
class HostCommand:
    """Sent by one of the tournament's hosts, or by an admin if `by` is None."""

    name: ClassVar[str]
    by: Player | None


Command = PlayerCommand | HostCommand


@dataclass(frozen=True)
class Register(PlayerCommand):
    """Enter before the start, enter late, or enter again after going out."""

    name = "register"
    price: str | None = None  # The price as the player was shown it. A host may have changed it since.


class DeclineReEntry(PlayerCommand):
    """The tournament need not wait for this player before it ends. They may still change their mind until it has."""

    name = "decline_re_entry"


class Unregister(PlayerCommand):
    name = "unregister"


class Rebuy(PlayerCommand):
    name = "rebuy"


class DeclineRebuy(PlayerCommand):
    name = "decline_rebuy"


class AddOn(PlayerCommand):
    name = "add_on"


@dataclass(frozen=True)
class ProposeDeal(PlayerCommand):
    name = "propose"
    method: str


@dataclass(frozen=True)
class AgreeToDeal(PlayerCommand):
    """The command names the deal, so that nobody agrees to figures that they have not seen."""

    name = "agree"
    deal: int


@dataclass(frozen=True)
class DeclineDeal(PlayerCommand):
    name = "decline"
    deal: int


@dataclass(frozen=True)
class Edit(HostCommand):
    """Replace the terms before the start."""

    name = "edit"
    title: str
    rules: Format
    kind: str
    is_public: bool
    starts_at: datetime | None


@dataclass(frozen=True)
class AddCoHost(HostCommand):
    name = "add_co_host"
    player: int


@dataclass(frozen=True)
class RemoveCoHost(HostCommand):
    name = "remove_co_host"
    player: int


class Start(HostCommand):
    name = "start"


class Pause(HostCommand):
    """The clock stops now, and each table stops when its hand ends."""

    name = "pause"


class Resume(HostCommand):
    name = "resume"


@dataclass(frozen=True)
class SetLevel(HostCommand):
    """Move the clock to the start of a level. That also ends a break."""

    name = "set_level"
    number: int


@dataclass(frozen=True)
class Remove(HostCommand):
    """Before the start the player is refunded. After it they finish in the next place, and their chips leave play."""

    name = "remove"
    player: int
    replace_link: bool = False


@dataclass(frozen=True)
class LetBack(HostCommand):
    """Undo the shutting out that goes with a removal. It gives back neither a seat nor chips."""

    name = "let_back"
    player: int


@dataclass(frozen=True)
class Mute(HostCommand):
    name = "mute"
    player: int


@dataclass(frozen=True)
class Unmute(HostCommand):
    name = "unmute"
    player: int


class BarSpectators(HostCommand):
    name = "bar_spectators"


class AllowSpectators(HostCommand):
    name = "allow_spectators"


class HideFigures(HostCommand):
    name = "hide_figures"


class ShowFigures(HostCommand):
    name = "show_figures"


class ReplaceLink(HostCommand):
    name = "replace_link"


@dataclass(frozen=True)
class AddBot(HostCommand):
    name = "add_bot"
    level: BotLevel = "normal"


class Cancel(HostCommand):
    name = "cancel"
