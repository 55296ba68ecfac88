"""One hand of the environment.

It goes straight to the rules of a hand, because a table's seating and clocks would cost more than the hand does. A
table still decides who posts what, once for each place of the button, and one catches up when it is asked for.
"""

from typing import Any, NamedTuple

from engine import codec
from engine import hand as hands
from engine import table as tables
from engine.deck import Deck
from engine.events import NOBODY
from engine.hand import Action, Hand, Opening
from engine.history.played import opening_of, start_of
from engine.library.position import Position
from engine.library.table import Table
from engine.records import replace
from engine.rl.observations import Layout, Observer
from engine.table import TableState, commands
from engine.table.play import dealers_action

_DEAL = Action("deal")


class Start(NamedTuple):
    """How every hand with this button stands once the blinds are in."""

    table: TableState
    button: int | None
    hand: Hand
    observer: Observer


def start_with(table: TableState, button: int | None, layout: Layout) -> Start:
    _, events = tables.apply(table, commands.Deal(button), 0)
    hand, posts = hands.start(codec.decode(Opening, opening_of(events)))
    observer = Observer(layout, start_of(events))
    observer.add(posts)
    return Start(table, button, hand, observer)


class Episode:
    def __init__(self, start: Start, deck: Deck) -> None:
        self._start, self._deck = start, deck
        self._table: Table | None = None
        self._unreplayed: list[Action] = []
        self.hand, self.observer = replace(start.hand, deck=deck), start.observer.copy()
        self._play(_DEAL)

    def act(self, action: Action) -> None:
        self._play(action)
        self._unreplayed.append(action)

    def act_as_a_player(self, move: dict[str, Any]) -> None:
        """Takes the arguments of `Table.act`, with its checks."""
        before = self.table()._position
        self._table = Table._at(before)
        self._table.act(**move)
        after = self._table._position
        assert after.table.hand
        self.hand = after.table.hand
        self.observer.add(after.latest[len(before.latest) :])

    def table(self) -> Table:
        if self._table is None:
            deal = commands.Deal(self._start.button)
            state, events = tables.apply(self._start.table, deal, 0, lambda pack: self._deck)
            self._table = Table._at(
                Position(state, state.hand, latest=tuple([event for event in events if event["audience"] != NOBODY]))
            )
        for kind, _, amount, cards in self._unreplayed:
            self._table.act(kind, amount, cards=cards)
        self._unreplayed.clear()
        return Table._at(self._table._position)

    def _play(self, action: Action) -> None:
        """The action, and the dealer's after it."""
        hand, events = hands.apply(self.hand, action)
        while following := dealers_action(self._start.table, hand):
            hand, more = hands.apply(hand, following)
            events += more
        self.hand = hand
        self.observer.add(events)
