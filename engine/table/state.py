"""What a table is made of. Seats are numbered clockwise from 0, and times are milliseconds."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine import codec
from engine.cards import Cards
from engine.catalog import find_game_and_limit
from engine.deck import Shuffle
from engine.errors import Illegal
from engine.events import AboutPlayer, Event, TransferEvent
from engine.fairness.proofs import Proof
from engine.fairness.scheme import Manifest
from engine.hand import Hand
from engine.language import gettext as _
from engine.records import Record, record
from engine.table.settings import Settings

# Why a tournament's table is not dealing.
HoldReason = Literal["players", "rebuy", "re_entry", "hand_for_hand", "break", "paused", "deal"]
# How well one of the house's bots plays.
BotLevel = Literal["normal", "strong"]


class Person(NamedTuple):
    id: str
    name: str


@codec.stored({"auto_muck": True, "bot_level": "normal"})
@record
class Seat(Record):
    player: str
    name: str
    bot: bool = False  # One of the house's bots, whose moves the site chooses.
    stack: int = 0  # During a hand, this stays at what the player began the hand with.
    reserved: bool = False  # The player has yet to buy in.
    expires: int | None = None  # When a reserved or idle seat is given up.

    top_up: int = 0  # Chips that are paid for, and are added when the hand ends.
    requested: int = 0  # A buy-in that awaits the host.
    correction: int = 0  # The host's change to the stack, which is made when the hand ends.

    sitting_out: bool = False
    leaving: bool = False
    removed: bool = False  # The player is leaving because a host removed them.
    absent: bool = False  # The dealer acts for the player at once, without starting a clock.
    owes_big_blind: bool = False
    owes_small_blind: bool = False
    successor: Person | None = None  # Takes over the seat when the player's hand ends.

    time_bank: int = 0
    timeouts: int = 0  # How many turns in a row the player has let run out.
    last_action: str | None = None

    auto_muck: bool = True
    straddle: bool = False
    wait_for_big_blind: bool = False
    program: bool = False  # The player says that a program of theirs is playing.
    bot_level: BotLevel = "normal"

    @property
    def is_ready(self) -> bool:
        return self.stack > 0 and not self.sitting_out and not self.leaving


@codec.stored()
@dataclass(frozen=True)
class WaitingPlayer:
    player: str
    name: str
    chips: int = 0  # A buy-in that is already paid, for the seat that a bot is about to give up.


class CashOut(NamedTuple):
    """A player who left with these chips must bring as many if they sit down again before `until`."""

    player: str
    chips: int
    until: int


class Positions(NamedTuple):
    """Seat numbers. The button and the small blind may be dead, which means at a seat whose player has gone."""

    button: int
    small_blind: int
    big_blind: int


class Lineup(NamedTuple):
    """Who is dealt into a hand, in the order of the deal."""

    seats: tuple[int, ...]
    positions: Positions | None
    bomb_pot: bool


@dataclass(frozen=True)
class Seal:
    """The next hand's players and deck, fixed ahead of the deal. The players' seeds still decide the deck's order."""

    lineup: Lineup
    manifest: Manifest
    secret: str = field(repr=False)


class Offer(NamedTuple):
    """The latest pledge and seed that a player sent for the shuffle. Neither has been checked."""

    pledge: str | None = None
    seed: str | None = None


class Offers(NamedTuple):
    """Reads the players' offers, to seal or to deal. They are kept outside the table so that none costs a commit."""

    table: int
    read: Callable[[], Mapping[str, Offer]]


@record
class Clock(Record):
    """The time that one seat has for its decision."""

    seat: int
    started: int
    bank_from: int
    ends: int


@dataclass(frozen=True)
class Odds:
    """Each hand's share of the pot in an all-in run-out, by the hand's player order."""

    cards_dealt: int
    equity: tuple[float, ...]


@codec.stored({"last_chooser": -1})
@record
class TableState(Record):
    settings: Settings
    seats: tuple[Seat | None, ...]
    game: str  # The game of the hand in play, or else of the next hand.
    hosts: tuple[str, ...] = ()
    shut_out: tuple[str, ...] = ()  # Players whom a host has removed, and has not let back.
    muted: tuple[str, ...] = ()  # Players whom a host has barred from the chat.
    house_bots: tuple[Person, ...] = ()  # These bots sit down when the table is short of players.
    waiting: tuple[WaitingPlayer, ...] = ()
    cash_outs: tuple[CashOut, ...] = ()

    hand: Hand | None = None  # A finished hand stays until the next is dealt.
    hand_number: int = 0
    positions: Positions | None = None
    odds: Odds | None = None

    seal: Seal | None = None
    abandoned: tuple[str, ...] = ()  # The digests of seals that were broken since the last deal.
    proof: Proof | None = None  # Opens the cards of `hand`.

    turn: int = 0  # Numbers every decision, so that a late answer cannot be taken for the next one's.
    clock: Clock | None = None
    deal_at: int | None = None  # When the next hand, or the next street of a run-out, is dealt.
    rest_until: int = 0  # The last hand's result stays on show until this time.

    hands_of_game: int = 0
    must_choose: bool = False
    last_chooser: int = -1
    bomb_pot_next: bool = False

    level: int = 0  # The tournament level at which the latest hand was dealt.
    hold: HoldReason | None = None

    next_settings: Settings | None = None
    paused: bool = False
    paused_by_operator: bool = False  # Then a host cannot resume the game.
    closing: bool = False
    closed: bool = False

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand is not None and self.hand.phase != "over" else None

    @property
    def pack(self) -> Cards:
        return find_game_and_limit(self.game)[0].pack

    def occupied(self) -> list[tuple[int, Seat]]:
        return [(number, seat) for number, seat in enumerate(self.seats) if seat is not None]

    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    def ready_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is not None and seat.is_ready]

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat is not None and seat.player == player:
                return number
        return None

    def require_seat(self, player: str) -> tuple[int, Seat]:
        number = self.seat_of(player)
        if number is None:
            raise Illegal("not_seated", _("That player has no seat at this table."))
        return number, self.seat(number)

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def with_seat(self, number: int, seat: Seat | None) -> "TableState":
        after = self.draft()
        after.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        return after.freeze()

    def index_in_hand(self, player: str | None) -> int | None:
        """The player's index in `hand`, finished or not. It is None once they leave the seat they played from."""
        for index, dealt in enumerate(self.hand.players if self.hand else ()):
            if dealt.id == player:
                seat = self.seats[dealt.seat]
                return index if seat is not None and seat.player == player else None
        return None

    def is_playing(self, player: str) -> bool:
        return self.live_hand is not None and self.index_in_hand(player) is not None

    def is_dealt_in(self, player: str) -> bool:
        """Whether the player is in the hand in play, or in the sealed hand that is about to be dealt."""
        if self.seal is not None:
            return any(seat.player == player for seat in self.seal.manifest.seats)
        return self.is_playing(player)

    def stack_of(self, seat: Seat) -> int:
        hand, index = self.live_hand, self.index_in_hand(seat.player)
        return seat.stack if hand is None or index is None else hand.players[index].stack

    @property
    def chips(self) -> int:
        """Everything that has been paid in and not paid out."""
        hand = self.live_hand
        playing = {player.id: player.stack for player in hand.players} if hand else {}
        behind = sum([playing.get(seat.player, seat.stack) + seat.top_up for seat in self.seats if seat])
        return behind + sum(waiter.chips for waiter in self.waiting) + (self.hand.pot_total if self.hand else 0)


@dataclass(slots=True)
class Context:
    """What one command needs from outside the table, and the events that the command has produced so far."""

    now: int
    shuffle: Shuffle
    offers: Offers | None  # Without them, hands are dealt straight from `shuffle`, unsealed.
    was_up_since: Callable[[int], bool]  # Whether players have been able to reach the site ever since that time.
    logs_opening: bool = True  # Whether a deal's events include its encoded opening, which only a stored log needs.
    events: list[Event] = field(default_factory=list)

    def announce(self, event: Event) -> None:
        self.events.append(event)


def about(who: Seat | WaitingPlayer) -> AboutPlayer:
    """The keys that every public event about one player has."""
    return {"audience": None, "player": who.player, "name": who.name}


def transfer(
    kind: Literal["buy_in", "cash_out", "correction"], who: Seat | WaitingPlayer, amount: int
) -> TransferEvent:
    return {"type": kind, "audience": None, "player": who.player, "name": who.name, "amount": amount}


def returned_chips(who: Seat | WaitingPlayer, amount: int) -> TransferEvent:
    """A cash-out of chips that were bought and never played."""
    return {**transfer("cash_out", who, amount), "returned": True}


def open_table(settings: Settings, *, hosts: tuple[str, ...] = (), house_bots: tuple[Person, ...] = ()) -> TableState:
    seats = (None,) * settings.seats
    return TableState(
        settings, seats, settings.games[0], hosts, house_bots=house_bots, must_choose=settings.dealers_choice
    )


def clockwise_from(seat: int, seats: list[int]) -> list[int]:
    """Sorts `seats` clockwise, starting to the left of `seat`, which comes last if it is among them."""
    ordered = sorted(seats)
    place = bisect_right(ordered, seat)
    return ordered[place:] + ordered[:place]
