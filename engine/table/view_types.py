"""The shape of a view, as plain dicts that are ready for JSON. docs/protocol.md says what each key means.

After a change here, run `python -m scripts.protocol_types`.
"""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict

from engine.events import AwardView, SealView
from engine.hand.state import ActionKind, Phase
from engine.table.settings import Settings
from engine.table.state import BotLevel, HoldReason
from engine.variants import Limit

# It has a key for each field of `Settings`. The keys are not repeated here, so that a setting is declared only once.
SettingsView = Annotated[dict[str, Any], Settings]


class GameView(TypedDict):
    key: str
    limit: Limit
    title: str
    has_blinds: bool
    cards: int
    board: int
    shares: list[str]
    ante: int
    bring_in: int


class SeatHandView(TypedDict):
    bet: int
    cards: Sequence[str]
    up: Sequence[str]
    folded: bool
    mucked: bool
    all_in: bool
    last_action: str | None
    drew: Sequence[int]
    hand_names: list[str]
    equity: float | None


class SeatView(TypedDict):
    player: str
    name: str
    bot: bool
    house_bot: bool
    bot_level: BotLevel | None
    stack: int
    reserved: bool
    requested: int
    sitting_out: bool
    leaving: bool
    time_bank: int
    hand: SeatHandView | None


class PotView(TypedDict):
    amount: int
    seats: list[int]


class HandView(TypedDict):
    number: int
    phase: Phase
    street: str
    street_number: int
    bomb_pot: bool
    boards: Sequence[Sequence[str]]
    runs: int
    price: int
    pots: list[PotView]
    total: int
    awards: list[AwardView]
    kickers: list[str | None]  # For each award, what beat a hand of the same name.
    rake: int
    rabbit: Sequence[str]


class TurnView(TypedDict):
    id: int
    seat: int
    started: int
    bank_from: int
    ends: int


class WaitingView(TypedDict):
    player: str
    name: str


class CashOutView(TypedDict):
    player: str
    chips: int
    until: int


class PublicView(TypedDict):
    settings: SettingsView
    next_settings: SettingsView | None
    game: GameView
    next_game: str | None
    paused: bool
    paused_by_operator: bool
    closing: bool
    closed: bool
    bomb_pot_next: bool  # A host has called one. It waits for a game with blinds.
    next_is_bomb_pot: bool
    level: int | None
    hold: HoldReason | None
    hosts: Sequence[str]
    shut_out: Sequence[str]
    muted: Sequence[str]
    cash_outs: list[CashOutView]
    waiting: list[WaitingView]
    button: int | None
    seats: list[SeatView | None]
    hand: HandView | None
    turn: TurnView | None
    deal_at: int | None
    seal: SealView | None


class LegalView(TypedDict):
    actions: Sequence[ActionKind]
    call: int
    min_to: int | None
    max_to: int | None
    min_discards: int
    max_discards: int


class GameChoice(TypedDict):
    game: str
    title: str


class OwnView(TypedDict):
    seat: int
    cards: Sequence[str]
    hand_names: list[str]
    first_board_names: list[str]  # Once there are two boards, `hand_names` is for the second.
    kickers: list[str | None]  # Like the hand's, but counting the viewer's own hand even if it was mucked.
    legal: LegalView | None
    choices: list[GameChoice] | None
    can_show: bool
    can_rabbit: bool
    holding: int
    top_up: int
    expires: int | None
    absent: bool
    owes_big_blind: bool
    owes_small_blind: bool
    auto_muck: bool
    straddle: bool
    wait_for_big_blind: bool


class View(PublicView):
    me: OwnView | None
