"""All that a library table knows, as one immutable value. Undo, preview and snapshots keep or copy it."""

from dataclasses import dataclass, field
from typing import cast

from engine import codec, deck
from engine import table as tables
from engine.errors import Illegal
from engine.events import NOBODY, Event
from engine.history.played import seat_of
from engine.library.chosen_cards import Choice, Outcome, play_with
from engine.records import replace
from engine.table import commands

HANDS_KEPT = 100


@codec.stored()
@dataclass(frozen=True)
class Position:
    table: tables.TableState
    seed: str | None = field(default=None, repr=False)
    levels: tuple[tuple[int, ...], ...] = ()  # The blind levels that are still to come.
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    hands: tuple[tuple[Event, ...], ...] = field(default=(), repr=False)  # The latest hands' events, private ones too.

    def seat_of(self, player: str) -> int:
        seat = self.table.seat_of(player)
        if seat is None:
            names = ", ".join(seat.player for _, seat in self.table.occupied()) or "nobody"
            raise Illegal("not_seated", f"{player!r} has no seat at this table. Seated: {names}.")
        return seat

    @property
    def turn(self) -> str | None:
        hand = self.table.live_hand
        return None if hand is None or hand.turn is None else hand.players[hand.turn].id


Change = tuple[Position, list[Event]]


def advance(position: Position, *wanted: commands.Command) -> Change:
    """Carry out all the commands, or none."""
    events: list[Event] = []
    for command in wanted:
        position, more = _apply(position, command)
        events += more
    return position, events


def deal(position: Position, choices: tuple[Choice, ...], button: int | None, seed: str | None) -> Change:
    table = position.table
    if seed is None and position.seed is not None:
        seed = f"{position.seed} {table.hand_number}"
    shuffle = deck.shuffle if seed is None else deck.seeded_shuffle(seed)

    def play(order: deck.Deck) -> Outcome:
        return tables.apply(table, commands.Deal(button), 0, lambda pack: order)

    shuffled = shuffle(table.settings.rules(table.game).game.pack)
    outcome, choices = play_with(choices, shuffled, play) if choices else (play(shuffled), ())
    return _record(replace(position, hands=(*position.hands[1 - HANDS_KEPT :], ())), outcome, choices)


def _apply(position: Position, command: commands.Command) -> Change:
    table, hand = position.table, position.table.hand
    if not position.choices or hand is None or hand.deck is None:
        return _record(position, tables.apply(table, command, 0), ())

    def play(order: deck.Deck) -> Outcome:
        return tables.apply(replace(table, hand=replace(hand, deck=order)), command, 0)

    return _record(position, *play_with(position.choices, hand.deck, play))


def _record(position: Position, outcome: Outcome, choices: tuple[Choice, ...]) -> Change:
    table, happened = outcome
    names = {player.seat: player.id for player in table.hand.players} if table.hand else {}
    events = [
        cast(Event, {**event, "player": names[seat_of(event)]}) if "seat" in event and "player" not in event else event
        for event in happened
        if event["audience"] != NOBODY
    ]
    hands = (*position.hands[:-1], (*position.hands[-1], *events)) if position.hands else ()
    return replace(position, table=table, choices=choices, hands=hands), events
