"""What happened, as plain dicts that are ready for JSON. Checking `event["type"]` tells mypy an event's other keys.

Each event names its audience: one player's id, None for everyone, or `NOBODY`. The reducers put tuples where these
types say `Sequence`, and the same events read from JSON have lists.

To add a kind of event, give it a class here and add the class to `TableEvent`. Then describe it in
docs/protocol.md, and run `python -m scripts.protocol_types`. The stored format does not change.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, TypeVar

from engine.variants import Limit

# The audience of what is stored and never shown. No player has an empty id.
NOBODY = ""

PostKind = Literal["ante", "small_blind", "big_blind", "straddle", "entry_blind", "dead_blind", "big_blind_ante"]
DepartureReason = Literal["moved", "eliminated", "finished"]
HostAct = Literal[
    "approve",
    "decline",
    "pause",
    "resume",
    "remove",
    "let_back",
    "hand_over",
    "mute",
    "unmute",
    "force_sit_out",
    "correct_stack",
    "configure",
    "add_bot",
    "set_host",
    "call_bomb_pot",
    "replace_link",
    "end_game",
]


class Public(TypedDict):
    audience: None


class Private(TypedDict):
    audience: str


class CardOpening(TypedDict):
    """Proves which slot of the sealed deck a card came from."""

    card: str
    slot: int
    salt: str


class WithCards(TypedDict):
    cards: Sequence[str]
    openings: NotRequired[list[CardOpening]]  # Added by `with_proofs`, as the event is sent.


# The events of a hand.


class DealerEvent(Public):
    type: Literal["collect", "reshuffle", "showdown"]


class StreetEvent(Public):
    type: Literal["street"]
    name: str


class PostEvent(Public):
    type: Literal["post"]
    seat: int
    kind: PostKind
    amount: int
    all_in: bool


class CardsEvent(Public, WithCards):
    """A deal has `??` for each card that is dealt face down."""

    type: Literal["deal", "show", "rabbit"]
    seat: int


class OwnCardsEvent(Private, WithCards):
    type: Literal["hole", "discarded"]
    seat: int


class BoardEvent(Public, WithCards):
    type: Literal["board"]
    run: int


class DecisionEvent(Public):
    type: Literal["fold", "check", "muck", "run_once", "run_twice"]
    seat: int


class CallEvent(Public):
    type: Literal["call", "bring_in"]
    seat: int
    amount: int
    all_in: bool


class BetEvent(Public):
    type: Literal["bet", "raise"]
    seat: int
    to: int
    amount: int
    all_in: bool


class DiscardEvent(Public):
    type: Literal["draw", "discard"]
    seat: int
    count: int


class UncalledEvent(Public):
    type: Literal["uncalled"]
    seat: int
    amount: int


class AwardView(TypedDict):
    """An uncontested pot has no share, description or cards."""

    seat: int
    amount: int
    pot: int
    run: int
    share: str | None
    description: str | None
    cards: Sequence[str]


class AwardEvent(Public, AwardView):
    type: Literal["award"]


class RakeEvent(Public):
    type: Literal["rake"]
    amount: int


class BountyEvent(Public):
    type: Literal["bounty"]
    seat: int
    payer: int
    amount: int


# The events around a hand.


class StartingStack(TypedDict):
    seat: int
    player: str
    name: str
    stack: int


class HandStartEvent(Public):
    type: Literal["hand_start"]
    hand: int
    game: str
    limit: Limit
    title: str
    small_blind: int
    big_blind: int
    bomb_pot: bool
    seats: int
    level: int | None
    button: int | None
    players: list[StartingStack]


class FinishingStack(TypedDict):
    seat: int
    stack: int


class HandEndEvent(Public):
    type: Literal["hand_end"]
    hand: int
    stacks: list[FinishingStack]


class VoidEvent(Public):
    type: Literal["void"]
    hand: int
    reason: str


class NextGameEvent(Public):
    type: Literal["next_game"]
    game: str
    title: str
    name: str | None  # Of the player who chose it.


class AboutPlayer(Public):
    player: str
    name: str


class WaitingEvent(AboutPlayer):
    type: Literal["waiting"]


class ClaimedEvent(AboutPlayer):
    type: Literal["claimed"]


class SeatEvent(AboutPlayer):
    type: Literal["reserved", "unreserved", "seat_offered", "sat_out", "sat_in", "timeout", "left"]
    seat: int


class SatEvent(AboutPlayer):
    type: Literal["sat"]
    seat: int
    stack: int


class TransferEvent(AboutPlayer):
    type: Literal["buy_in", "cash_out", "correction"]
    amount: int
    returned: NotRequired[bool]  # The cash-out gives back chips that were bought and never played.


class SeatChipsEvent(AboutPlayer):
    type: Literal["requested", "arrived"]
    seat: int
    amount: int


class ChipsAddedEvent(AboutPlayer):
    type: Literal["chips_added"]
    seat: int
    amount: int
    reason: Literal["rebuy", "add_on"]


class DepartedEvent(AboutPlayer):
    type: Literal["departed"]
    seat: int
    amount: int
    reason: DepartureReason
    place: int | None


class Blinds(TypedDict):
    small_blind: int
    big_blind: int
    ante: int


class LevelEvent(Public, Blinds):
    type: Literal["level"]
    number: int


class HostFacts(TypedDict, total=False):
    player: str
    name: str
    amount: int
    host: bool
    settings: dict[str, Any]  # Those that changed.
    after_next_hand: bool  # A pause came too late for a hand that is already sealed.


class HostEvent(Public, HostFacts):
    type: Literal["host"]
    act: HostAct
    by: str | None  # The host's name, or None for whoever runs the site.


class TableChangeEvent(Public):
    type: Literal["settings", "final_table", "closed"]


# The events of the verifiable shuffle.


class PledgeView(TypedDict):
    seat: int
    player: str
    pledge: str | None


class ManifestView(TypedDict):
    table: int
    hand: int
    game: str
    button: int | None
    deck: str
    seats: list[PledgeView]
    abandoned: Sequence[str]


class SealView(TypedDict):
    manifest: ManifestView
    digest: str


class AbandonedEvent(Public, SealView):
    type: Literal["abandoned"]


class ShuffleEvent(Public, SealView):
    """Never stored: `with_proofs` works it out from the `sealed` event."""

    type: Literal["shuffle"]
    format: str
    slots: list[str]
    cards: list[str]
    seeds: list[str | None]
    fingerprint: str


# The events that are stored and never sent. Their audience is `NOBODY`.


class OpeningEvent(Private):
    type: Literal["opening"]
    opening: dict[str, Any]  # An encoded `engine.hand.Opening`.


class SealedEvent(Private):
    type: Literal["sealed"]
    table: int
    secret: str
    seeds: list[str | None]
    unrevealed: dict[str, str]  # The pledge of each seat that did not reveal its seed.
    abandoned: Sequence[str]


class RedealtEvent(Private):
    type: Literal["redealt"]
    cards: Sequence[str]


class UndoEvent(Public):
    """Only the library's table can take a move back."""

    type: Literal["undo"]


# What the reducer of a hand can produce.
HandEvent = (
    DealerEvent
    | StreetEvent
    | PostEvent
    | CardsEvent
    | OwnCardsEvent
    | BoardEvent
    | DecisionEvent
    | CallEvent
    | BetEvent
    | DiscardEvent
    | UncalledEvent
    | AwardEvent
    | RakeEvent
    | BountyEvent
)
# What a client of the site can be sent.
TableEvent = (
    HandEvent
    | HandStartEvent
    | HandEndEvent
    | VoidEvent
    | NextGameEvent
    | WaitingEvent
    | ClaimedEvent
    | SeatEvent
    | SatEvent
    | TransferEvent
    | SeatChipsEvent
    | ChipsAddedEvent
    | DepartedEvent
    | LevelEvent
    | HostEvent
    | TableChangeEvent
    | AbandonedEvent
    | ShuffleEvent
)
Event = TableEvent | OpeningEvent | SealedEvent | RedealtEvent | UndoEvent

E = TypeVar("E", bound=Mapping[str, object])


def seen_by(viewer: str | None, events: Iterable[E]) -> list[E]:
    """The one filter between events and anyone who reads them. A spectator is None."""
    audiences = (None, viewer or None)
    return [event for event in events if event["audience"] in audiences]
