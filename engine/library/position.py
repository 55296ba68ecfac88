"""All that a library table knows, as one immutable value. Undo, preview and snapshots keep or copy it."""

from dataclasses import field
from functools import partial

from engine import deck
from engine import table as tables
from engine.errors import Illegal
from engine.events import Event
from engine.hand import Hand
from engine.library.chosen_cards import Choice, Outcome, play_with
from engine.records import Record, record, replace
from engine.table import commands

HANDS_KEPT = 100

Log = tuple[Event, ...]  # One hand's events, private ones too.


@record
class Position(Record):
    table: tables.TableState
    seed: str | None = field(default=None, repr=False)
    levels: tuple[tuple[int, ...], ...] = ()  # The blind levels that are still to come.
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    earlier: tuple[Log, ...] = field(default=(), repr=False)
    latest: Log = field(default=(), repr=False)  # Empty until the first deal.

    def seat_of(self, player: str) -> int:
        seat = self.table.seat_of(player)
        if seat is None:
            names = ", ".join(seat.player for _, seat in self.table.occupied()) or "nobody"
            raise Illegal("not_seated", f"{player!r} has no seat at this table. Seated: {names}.")
        return seat

    @property
    def turn(self) -> str | None:
        hand = self.table.hand
        return hand.players[hand.queue[0]].id if hand is not None and hand.queue else None

    @property
    def hands(self) -> tuple[Log, ...]:
        return (*self.earlier, self.latest) if self.latest else ()


Change = tuple[Position, list[Event]]


def advance(position: Position, command: commands.Command) -> Change:
    table, choices = position.table, position.choices
    if choices and (hand := table.hand) and hand.deck:
        (after, events), choices = play_with(choices, hand.deck, partial(_play, table, hand, command))
    else:
        after, events = tables.apply(table, command, 0)
    return with_outcome(position, after, events, choices)


def with_outcome(
    position: Position, table: tables.TableState, events: list[Event], choices: tuple[Choice, ...]
) -> Change:
    after = position.draft()
    after.table, after.choices = table, choices
    if position.latest:
        after.latest += tuple(events)
    return after.freeze(), events


def deal(position: Position, choices: tuple[Choice, ...], button: int | None, seed: str | None) -> Change:
    table = position.table
    if seed is None and position.seed is not None:
        seed = f"{position.seed} {table.hand_number}"
    shuffle = deck.shuffle if seed is None else deck.seeded_shuffle(seed)

    def play(order: deck.Deck) -> Outcome:
        return tables.apply(table, commands.Deal(button), 0, lambda pack: order, logs_opening=False)

    shuffled = shuffle(table.pack)
    (after, events), choices = play_with(choices, shuffled, play) if choices else (play(shuffled), ())
    earlier = position.hands[1 - HANDS_KEPT :]
    return Position(after, position.seed, position.levels, choices, earlier, tuple(events)), events


def _play(table: tables.TableState, hand: Hand, command: commands.Command, order: deck.Deck) -> Outcome:
    return tables.apply(replace(table, hand=replace(hand, deck=order)), command, 0)
