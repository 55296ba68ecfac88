"""All that a library table knows, as one immutable value. Undo, preview and snapshots keep or copy it."""

from dataclasses import field
from functools import partial

from engine import deck
from engine import hand as hands
from engine import table as tables
from engine.errors import Illegal
from engine.events import Event
from engine.hand import Action, Hand
from engine.library.chosen_cards import Choice, Outcome, play_with
from engine.records import Record, record, replace
from engine.table import TableState, commands, play

HANDS_KEPT = 100

Log = tuple[Event, ...]  # One hand's events, private ones too.


@record
class Position(Record):
    """A move in mid-hand changes only `hand`. The table's clock and labels, which few callers need, catch up later."""

    base: TableState  # Its seats and settings are current, but its own hand is `moves` behind.
    hand: Hand | None
    moves: int = 0
    seed: str | None = field(default=None, repr=False)
    levels: tuple[tuple[int, ...], ...] = ()  # The blind levels that are still to come.
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    earlier: tuple[Log, ...] = field(default=(), repr=False)
    latest: Log = field(default=(), repr=False)  # Empty until the first deal.

    @property
    def table(self) -> TableState:
        if self.moves and self.hand:
            return play.waiting(self.base, self.hand, self.latest, self.moves, 0)
        return self.base

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand is not None and self.hand.queue else None

    @property
    def turn(self) -> str | None:
        hand = self.hand
        return hand.players[hand.queue[0]].id if hand is not None and hand.queue else None

    @property
    def hands(self) -> tuple[Log, ...]:
        return (*self.earlier, self.latest) if self.latest else ()

    def seat_of(self, player: str) -> int:
        seat = self.base.seat_of(player)
        if seat is None:
            names = ", ".join(seat.player for _, seat in self.base.occupied()) or "nobody"
            raise Illegal("not_seated", f"{player!r} has no seat at this table. Seated: {names}.")
        return seat


Change = tuple[Position, list[Event]]


def move(position: Position, hand: Hand, action: Action) -> Change:
    """An action in the live hand, and the dealer's after it. No card may have been chosen for later."""
    base = position.base
    hand, events = hands.apply(hand, action)
    while following := play.dealers_action(base, hand):
        hand, more = hands.apply(hand, following)
        events += more
    after = position.draft()
    after.hand = hand
    if hand.queue:
        after.moves += 1
    else:
        after.base, more = tables.end_hand(base, hand, position.moves)
        after.moves = 0
        events += more
    after.latest += tuple(events)
    return after.freeze(), events


def advance(position: Position, command: commands.Command) -> Change:
    table, hand, choices = position.table, position.hand, position.choices
    if choices and hand and hand.deck:
        (table, events), choices = play_with(choices, hand.deck, partial(_play, table, hand, command))
    else:
        table, events = tables.apply(table, command, 0)
    latest = position.latest and (*position.latest, *events)
    return Position(table, table.hand, 0, position.seed, position.levels, choices, position.earlier, latest), events


def deal(position: Position, choices: tuple[Choice, ...], button: int | None, seed: str | None) -> Change:
    table = position.table
    if seed is None and position.seed is not None:
        seed = f"{position.seed} {table.hand_number}"
    shuffle = deck.shuffle if seed is None else deck.seeded_shuffle(seed)
    table, events = tables.deal(table, button, shuffle)
    assert table.hand is not None
    earlier = (*position.earlier[2 - HANDS_KEPT :], position.latest) if position.latest else ()
    started = Position(table, table.hand, 0, position.seed, position.levels, choices, earlier, tuple(events))
    after, dealt = advance(started, commands.Tick()) if choices else move(started, table.hand, play.DEAL)
    return after, events + dealt


def _play(table: TableState, hand: Hand, command: commands.Command, order: deck.Deck) -> Outcome:
    return tables.apply(replace(table, hand=replace(hand, deck=order)), command, 0)
