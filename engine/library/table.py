"""The library's `Table`: an object that programs change by calling methods, built on the table's reducer."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self, Unpack

from engine.cards import Cards, parse_cards
from engine.catalog import find_game_and_limit
from engine.errors import Illegal, Malformed
from engine.evaluate import CardsLike
from engine.events import Event
from engine.hand import Legal, legal
from engine.library import arguments, histories, moves, resampling, snapshots, views
from engine.library.arguments import Options, read_name, read_seed, read_whole
from engine.library.chosen_cards import Choice, read_choices
from engine.library.position import Position, advance, deal
from engine.library.subscribers import Subscriber, Subscribers
from engine.library.views import SeenEvent, View
from engine.records import replace
from engine.table import Person, buy_ins, commands
from engine.table.seating import open_with_players

UNDO_STEPS = 1_000


class Table:
    """A table of any game, with no clocks. A call that is refused raises a `PokerError` and changes nothing.

    >>> table = Table("holdem", ["Ann", "Bob"])
    >>> table.deal()
    >>> table.raise_to(30)

    Whoever holds this object can see every card. Give players their `view`, `events` and `history`.
    """

    _subscribers: Subscribers | None

    def __init__(
        self,
        game: str | Sequence[str] = "holdem",
        players: Iterable[str] | Mapping[str, int] = (),
        *,
        blinds: Sequence[int] = (5, 10),
        levels: Iterable[Sequence[int]] = (),
        seed: int | str | None = None,
        **options: Unpack[Options],
    ) -> None:
        settings = arguments.read_settings(game, blinds, options)
        seed, levels = read_seed(seed), arguments.read_levels(settings, levels)
        table = open_with_players(settings, *arguments.read_players(settings, players).items())
        self._begin(Position(table, None, 0, seed, levels))

    def __repr__(self) -> str:
        state = f"{self.street}, {self.turn} to act" if self.turn else "between hands"
        return f"<Table {self._position.base.game}: {len(self.stacks)} seated, {state}>"

    # How things stand

    @property
    def turn(self) -> str | None:
        """Who is to act. None between hands, so `while table.turn:` plays one out."""
        return self._position.turn

    @property
    def legal(self) -> Legal:
        """What the player to act may do."""
        hand = self._position.hand
        return legal(hand) if hand else Legal(())

    @property
    def street(self) -> str | None:
        hand = self._position.live_hand
        return hand.rules.game.streets[hand.street].name if hand else None

    @property
    def board(self) -> Cards:
        """The board cards. If the board is run twice, this is the first run, and the view has both."""
        hand = self._position.hand
        return hand.boards[0] if hand else ()

    @property
    def pot(self) -> int:
        """All the chips in the pot, including the bets of this round."""
        hand = self._position.hand
        return hand.pot_total if hand else 0

    @property
    def stacks(self) -> dict[str, int]:
        """Each player's chips, in seat order."""
        stacks = {seat.player: seat.stack for seat in self._position.base.seats if seat}
        if hand := self._position.live_hand:
            for player in hand.players:
                stacks[player.id] = player.stack
        return stacks

    @property
    def winners(self) -> dict[str, int]:
        """What each player took from the pots of the hand just ended."""
        won: dict[str, int] = {}
        if hand := self._position.hand:
            for award in hand.awards:
                name = hand.players[award.player].id
                won[name] = won.get(name, 0) + award.amount
        return won

    def cards(self, player: str) -> Cards:
        """A player's own cards, in this hand or the one just ended."""
        hand = self._position.hand
        if hand and (index := self._position.base.index_in_hand(read_name(player))) is not None:
            return hand.players[index].cards
        self._seat_of(player)
        return ()

    def view(self, viewer: str | None = None) -> View:
        """What a player may see, or with None a spectator, as values ready for JSON."""
        return views.view(self._position, self._viewer(viewer))

    def events(self, viewer: str | None = None, *, hand: int | None = None) -> list[SeenEvent]:
        """What the viewer saw happen in the latest hand, or in that of a given number."""
        seen = self._seen(viewer, hand)
        return views.events(seen, seen)

    def history(self, viewer: str | None = None, format: str = "text", *, hand: int | None = None) -> str:
        """What `events` returns, in plain sentences. A finished hand can also be `phh`, `pokerstars` or `json`."""
        return histories.write(self._seen(viewer, hand), viewer, format, self._position.base.settings)

    # Between hands

    def sit(
        self,
        player: str,
        stack: int | None = None,
        *,
        seat: int | None = None,
        auto_muck: bool = True,
        straddle: bool = False,
    ) -> None:
        """Seat a player for the next hand. By default they get 100 big blinds and the first free seat."""
        table, person = self._position.table, Person(read_name(player), player)
        arguments.check_room(player, self.stacks, len(table.seats))
        amount = arguments.read_stack(table.settings, stack)
        number = table.free_seats()[0] if seat is None else read_whole(seat, "A seat")
        self._do(commands.Sit(person, amount, number), commands.Prefer(person, bool(auto_muck), bool(straddle)))

    def stand(self, player: str) -> None:
        """Unseat a player. One who is in a hand folds when their turn comes, and leaves when the hand ends."""
        self._seat_of(player)
        self._do(commands.Leave(Person(player, player)))

    def add_chips(self, player: str, amount: int) -> None:
        """Add to a player's stack. One who is in a hand gets the chips when the hand ends."""
        table = self._position.table
        held = buy_ins.holding(table, table.seat(self._seat_of(player)))
        if read_whole(amount, "An amount") <= 0:
            raise Malformed("bad_amount", "The chips to add must be more than zero.")
        self._do(commands.TopUp(Person(player, player), held + int(amount)))

    def next_level(self, blinds: Sequence[int] | None = None) -> None:
        """From the next hand on, play the next of `levels`, or else the blinds given."""
        position = self._position
        if blinds is None:
            if not position.levels:
                raise Illegal("no_next_level", "No level is left. Name the blinds, as in next_level((50, 100)).")
            blinds, position = position.levels[0], replace(position, levels=position.levels[1:])
        self._change(*advance(position, commands.Configure(None, arguments.read_level(blinds))))

    def deal(
        self,
        cards: Mapping[str, CardsLike] | None = None,
        *,
        board: CardsLike = "",
        button: str | None = None,
        seed: int | str | None = None,
    ) -> None:
        """Start a hand. Chosen cards come in the order written, on later streets and draws too; `??` is any card."""
        position, table = self._position, self._position.base
        if position.live_hand:
            raise Illegal("hand_in_progress", f"This hand is not over. {moves.advice(position)}")
        if len(table.ready_seats()) < 2:
            raise Illegal("too_few_players", "A hand needs two players with chips. Call sit() or add_chips().")
        if cards is not None and not isinstance(cards, Mapping):
            raise Malformed("wrong_hand_count", 'Chosen cards go by player, as in deal({"Ann": "As Ks"}).')
        game, _ = find_game_and_limit(table.game)
        if button is not None and not game.has_blinds:
            raise Illegal("no_button", f"{game.name} has no button.")
        choices: tuple[Choice, ...] = ()
        if cards or not isinstance(board, str) or board:
            hands = {self._seat_of(name): parse_cards(held, unknown=True) for name, held in (cards or {}).items()}
            choices = read_choices(game, hands, parse_cards(board, unknown=True), runs=1 + table.settings.run_it_twice)
        after, events = deal(position, choices, None if button is None else self._seat_of(button), read_seed(seed))
        for name in cards or ():
            if after.base.index_in_hand(name) is None:
                raise Illegal("not_in_hand", f"{name!r} has no chips, or waits for the big blind, and gets no cards.")
        self._change(after, events)

    # Moves in a hand. Each is made by the player to act. With `player`, it is refused if that is someone else.

    def act(
        self, action: str, amount: int | None = None, *, cards: CardsLike | None = None, player: str | None = None
    ) -> None:
        """Take any of `legal.actions` or, after the hand, `show` or `rabbit`."""
        position, events = moves.make(self._position, action, amount, cards, player)
        self._change(position, events)

    def fold(self, *, player: str | None = None) -> None:
        self.act("fold", player=player)

    def check(self, *, player: str | None = None) -> None:
        self.act("check", player=player)

    def call(self, *, player: str | None = None) -> None:
        """With nothing to call, this is a check."""
        self.act("call", player=player)

    def bet(self, amount: int, *, player: str | None = None) -> None:
        self.act("bet", amount, player=player)

    def raise_to(self, amount: int, *, player: str | None = None) -> None:
        """The amount is the player's total for this round."""
        self.act("raise", amount, player=player)

    def bring_in(self, *, player: str | None = None) -> None:
        self.act("bring_in", player=player)

    def discard(self, cards: CardsLike = "", *, player: str | None = None) -> None:
        """With no cards, stand pat."""
        self.act("discard", cards=cards, player=player)

    def show(self, cards: CardsLike | None = None, *, player: str | None = None) -> None:
        """Show some cards or all of them, at the showdown or after the hand."""
        self.act("show", cards=cards, player=player)

    def muck(self, *, player: str | None = None) -> None:
        self.act("muck", player=player)

    # Trying things out

    def validate(
        self, action: str, amount: int | None = None, *, cards: CardsLike | None = None, player: str | None = None
    ) -> None:
        """Raise what `act` would raise, and change nothing."""
        moves.make(self._position, action, amount, cards, player)

    def preview(
        self, action: str, amount: int | None = None, *, cards: CardsLike | None = None, player: str | None = None
    ) -> Self:
        """A copy in which the action has been taken. It deals the cards that this table would."""
        table = self.copy()
        table.act(action, amount, cards=cards, player=player)
        return table

    def copy(self) -> Self:
        """An independent table with the same undo steps and no subscribers."""
        table = self._at(self._position)
        table._past.extend(self._past)
        return table

    def resample(self, viewer: str | None, seed: int | str | None = None) -> Self:
        """A copy in which all that the viewer cannot see is dealt afresh. It has nothing to undo."""
        return self._at(resampling.resample(self._position, self._viewer(viewer), read_seed(seed)))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return self.restore, (self.snapshot(),)

    def undo(self) -> None:
        """Take back the last call that changed the table."""
        if not self._past:
            raise Illegal("nothing_to_undo", "There is nothing to undo.")
        self._position = self._past.pop()
        if self._subscribers:
            self._subscribers.notify(self._position, [{"type": "undo", "audience": None}])

    # Subscribers and snapshots

    def subscribe(self, subscriber: Subscriber, viewer: str | None = None) -> Callable[[], None]:
        """After each change call `subscriber(view, events)` with what the viewer may see. Call the result to stop."""
        if not callable(subscriber):
            raise Malformed("bad_subscriber", "A subscriber is a function that takes a view and a list of events.")
        self._subscribers = self._subscribers or Subscribers()
        return self._subscribers.add(subscriber, None if viewer is None else read_name(viewer))

    def snapshot(self, *, key: str | bytes = "") -> str:
        """The whole table as JSON, with the deck and every hand readable. With a `key`, nobody else can forge one."""
        return snapshots.write(self._position, key)

    @classmethod
    def restore(cls, snapshot: str | bytes, *, key: str | bytes = "") -> Self:
        """The table of a snapshot, with nothing to undo and no subscribers."""
        return cls._at(snapshots.read(snapshot, key))

    @classmethod
    def _at(cls, position: Position) -> Self:
        table = cls.__new__(cls)
        table._begin(position)
        return table

    def _begin(self, position: Position) -> None:
        self._position = position
        self._past: deque[Position] = deque(maxlen=UNDO_STEPS)
        self._subscribers = None

    def _seat_of(self, player: str) -> int:
        return self._position.seat_of(read_name(player))

    def _viewer(self, viewer: str | None) -> str | None:
        if viewer is not None and self._position.base.seat_of(viewer) is None:
            self._seat_of(viewer)
        return viewer

    def _seen(self, viewer: str | None, hand: int | None) -> list[Event]:
        return views.hand_events(self._position, viewer, None if hand is None else read_whole(hand, "A hand's number"))

    def _do(self, *wanted: commands.Command) -> None:
        """Carry out all the commands, or none."""
        position, events = self._position, []
        for command in wanted:
            position, more = advance(position, command)
            events += more
        self._change(position, events)

    def _change(self, position: Position, events: list[Event]) -> None:
        self._past.append(self._position)
        self._position = position
        if self._subscribers:
            self._subscribers.notify(position, events)
