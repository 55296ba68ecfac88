"""A hand as one viewer saw it, read from its events. Exports, replays and statistics all come from this model.

It applies no rule and checks nothing: the events say what happened, so an old hand reads as it was played. It is given
only the events that the viewer saw, so no other card can reach an export.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from engine import codec
from engine.cards import UNKNOWN
from engine.catalog import find_game
from engine.errors import Malformed
from engine.events import (
    AwardEvent,
    BetEvent,
    BoardEvent,
    BountyEvent,
    CallEvent,
    CardsEvent,
    DealerEvent,
    DecisionEvent,
    DiscardEvent,
    Event,
    HandStartEvent,
    PostEvent,
    SeatEvent,
    UncalledEvent,
    seen_by,
)
from engine.hand import Hand, Player, Post, Rules, pots
from engine.hand.forced_bets import DEAD_POSTS
from engine.hand.state import Award, Pot
from engine.records import replace

# The events that the rules of a hand emit. The table adds others, such as `hand_start`, `timeout` and `hand_end`.
HAND_EVENTS = {
    *("post", "deal", "hole", "board", "reshuffle", "street", "uncalled", "collect"),
    *("fold", "check", "call", "bet", "raise", "bring_in", "draw", "discard", "discarded"),
    *("run_once", "run_twice", "showdown", "show", "muck", "award", "rake", "bounty", "rabbit"),
}


class Discards(DiscardEvent):
    """A draw or a discard, with the cards thrown away as the viewer saw them."""

    cards: Sequence[str]


# The only `SeatEvent` among a street's moves is a timeout, and the only `DealerEvent` is a reshuffle.
Move = (
    PostEvent
    | CallEvent
    | BetEvent
    | UncalledEvent
    | DecisionEvent
    | CardsEvent
    | BoardEvent
    | Discards
    | SeatEvent
    | DealerEvent
)


@dataclass(frozen=True)
class TournamentFacts:
    """`buy_in` and `bounty` are whole chips, written with `decimals`. The bounty is paid on top of the buy-in."""

    id: int
    name: str
    buy_in: int
    bounty: int
    decimals: int
    started_at: datetime
    starting_stack: int = 0
    sit_and_go: bool = False
    single_table: bool = False
    level_seconds: int = 0  # The length of the first level.


@dataclass(slots=True)
class Participant:
    seat: int
    id: str
    name: str
    starting_stack: int
    paid: int = 0  # All that they put in, with `bet` and `dead_money`, and without an uncalled bet.
    bet: int = 0
    dead_money: int = 0
    won: int = 0
    bounty: int = 0  # Seven-deuce bounties won, less those paid.
    cards: list[str] = field(default_factory=list)  # Those hidden from the viewer are unknown.
    up: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    drew: tuple[int, ...] = ()
    cards_due: int = 0  # Discarded in a draw, and not replaced yet.
    folded_on: int | None = None  # An index of `streets`.
    mucked: bool = False

    @property
    def is_live(self) -> bool:
        return self.folded_on is None and not self.mucked

    @property
    def finishing_stack(self) -> int:
        return self.starting_stack - self.paid + self.won + self.bounty

    def show(self, cards: Sequence[str]) -> None:
        """Cards are shown in the order dealt, so a stud player's upcards tell where each down card lay."""
        self.shown = list(cards)
        if len(cards) == len(self.cards):
            self.cards = list(cards)
        elif UNKNOWN in self.cards:
            self.cards = [card if card in self.up else UNKNOWN for card in self.cards]
            place = 0
            for card in cards:
                place = self.cards.index(card) if card in self.up else place
                self.cards[place] = card
                place += 1


@dataclass(slots=True)
class PlayedStreet:
    """`moves` are events. A deal or a discard among them has `cards`, as the viewer saw them."""

    name: str
    run: int = 0
    board: list[str] = field(default_factory=list)  # The new cards only.
    moves: list[Move] = field(default_factory=list)


@dataclass(slots=True)
class PlayedPot:
    amount: int  # With the rake.
    rake: int
    awards: list[AwardEvent]


class HandSoFar:
    """Starts from a `hand_start` event. Give it each later event with `add`."""

    def __init__(self, start: HandStartEvent, viewer: str | None, rules: Rules | None = None) -> None:
        """Without `rules`, it knows only the rules that `start` announces."""
        big_blind = start["big_blind"]
        self.rules = rules or Rules(
            find_game(start["game"]), start["limit"], big_blind, 2 * big_blind, bomb_pot=start["bomb_pot"]
        )
        # The players are keyed by seat, and listed from the left of the button.
        self.players = {p["seat"]: Participant(p["seat"], p["player"], p["name"], p["stack"]) for p in start["players"]}
        self.viewer = next((player for player in self.players.values() if player.id == viewer), None)
        self.streets = [PlayedStreet(self.rules.game.streets[0].name)]
        self.street = 0  # An index of the game's streets. A second run sets it back.
        self.price = 0
        self.board: list[str] = []
        self.first_board: list[str] = []  # Set when a second run begins.
        self.votes_to_run_twice = 0
        self.is_over = False
        self.pots: list[PlayedPot] = []
        self.rake = 0
        self.bounties: list[BountyEvent] = []
        self.late_shows: list[CardsEvent] = []  # Made after the pot was paid.
        self.rabbit: list[str] = []

    @property
    def total(self) -> int:
        """All the pots, with the rake."""
        return sum([pot.amount for pot in self.pots])

    @property
    def boards(self) -> list[list[str]]:
        """The whole board of each run. The list is empty if no board card came."""
        return [self.first_board, self.board] if self.first_board else [self.board] if self.board else []

    @property
    def had_showdown(self) -> bool:
        return self.streets[-1].name == "showdown"

    def add(self, event: Event) -> None:
        """Ignores an event that is not about the hand. The event itself is never changed."""
        moves = self.streets[-1].moves
        match event["type"]:
            case "call" | "post" | "bet" | "raise" | "bring_in":
                player, amount, kind = self.players[event["seat"]], event["amount"], event.get("kind")
                player.paid += amount
                if kind in DEAD_POSTS:
                    player.dead_money += amount
                else:
                    player.bet += amount
                    # A big blind sets the price in full, even when it is short.
                    if (price := self.rules.min_bet if kind == "big_blind" else player.bet) > self.price:
                        self.price = price
            case "deal":
                player = self.players[event["seat"]]
                player.cards += event["cards"]
                player.up += [card for card in event["cards"] if card != UNKNOWN]
                player.cards_due = 0
            case "fold":
                self.players[event["seat"]].folded_on = len(self.streets) - 1
            case "check" | "run_once" | "reshuffle":
                pass
            case "board":
                self.board += event["cards"]
                self.streets[-1].board += event["cards"]
                self.streets[-1].run = event["run"]
            case "uncalled":
                player = self.players[event["seat"]]
                player.paid -= event["amount"]
                player.bet -= event["amount"]
            case "show":
                self.players[event["seat"]].show(event["cards"])
                if self.is_over:
                    self.late_shows.append(event)
                    return
            case "muck":
                self.players[event["seat"]].mucked = True
            case "draw" | "discard":
                player, count = self.players[event["seat"]], event["count"]
                if event["type"] == "draw":
                    player.drew, player.cards_due = (*player.drew, count), count
                if UNKNOWN in player.cards:  # Known cards stay until `discarded` names those that go.
                    del player.cards[:count]
                moves.append(Discards(**event, cards=[UNKNOWN] * count))
                return
            case "run_twice":
                self.votes_to_run_twice += 1
            case "timeout" if not self.is_over:
                pass
            case _:
                self._add_between_moves(event)
                return
        moves.append(event)

    def _add_between_moves(self, event: Event) -> None:
        match event["type"]:
            case "collect":
                self.price = 0
                for player in self.players.values():
                    player.bet = 0
            case "street":
                game = self.rules.game
                number = game.street_numbers[event["name"]]
                if number <= self.street:  # A street that comes again begins the second run.
                    self.first_board, self.board = self.board, self.board[: game.board_on[number - 1]]
                self.street, self.price = number, 0
                self.streets.append(PlayedStreet(event["name"]))
            case "hole" | "discarded":
                # Each of these private events names the cards of the public event just before it.
                moves, player, cards = self.streets[-1].moves, self.players[event["seat"]], event["cards"]
                moves[-1] = cast(Move, {**moves[-1], "cards": cards})
                if event["type"] == "hole":
                    player.cards[-len(cards) :] = cards
                else:
                    player.cards = [card for card in player.cards if card not in cards]
            case "showdown":
                self.streets.append(PlayedStreet("showdown"))
            case "award":
                self.is_over = True
                if event["pot"] == len(self.pots):
                    self.pots.append(PlayedPot(0, 0, []))
                self.pots[-1].amount += event["amount"]
                self.pots[-1].awards.append(event)
                self.players[event["seat"]].won += event["amount"]
            case "hand_end":
                self.is_over = True  # A walk with no small blind has no pot, and so no award.
            case "rake":
                self.rake = event["amount"]
                whole = [self.total + self.rake] if len(self.pots) == 1 else [p.amount for p in self.contested_pots()]
                for pot, amount in zip(self.pots, whole, strict=True):
                    pot.amount, pot.rake = amount, amount - pot.amount
            case "bounty":
                self.players[event["seat"]].bounty += event["amount"]
                self.players[event["payer"]].bounty -= event["amount"]
                self.bounties.append(event)
            case "rabbit":
                self.rabbit = list(event["cards"])

    def contested_pots(self) -> list[Pot]:
        """The pots before the rake. Events tell only who won what, so the pots are rebuilt from what each one paid."""
        return pots(self._before_payout())

    def state(self) -> Hand:
        """A frozen copy in the form of a live hand, which the table's views can draw."""
        hand = self._before_payout()
        if not self.is_over:
            return hand
        indexes = {seat: index for index, seat in enumerate(self.players)}
        awards = [
            Award(indexes[a["seat"]], a["amount"], a["pot"], a["run"], a["share"], tuple(a["cards"]))
            for pot in self.pots
            for a in pot.awards
        ]
        players = [replace(p, stack=self.players[p.seat].finishing_stack, paid=0) for p in hand.players]
        return replace(hand, phase="over", players=tuple(players), dead_money=0, awards=tuple(awards))

    @cached_property
    def _start(self) -> Hand:
        return Hand(self.rules, (), None, chips=sum([player.starting_stack for player in self.players.values()]))

    def _before_payout(self) -> Hand:
        dealt_in = self.players.values()
        players = [
            replace(
                _NO_PLAYER,
                id=p.id,
                seat=p.seat,
                stack=p.starting_stack - p.paid,
                bet=p.bet,
                paid=p.paid - p.bet - p.dead_money,
                cards=tuple(p.cards),
                up=tuple(p.up),
                shown=tuple(p.shown),
                discarded=(UNKNOWN,) * p.cards_due,
                drew=p.drew,
                folded=p.folded_on is not None,
            )
            for p in dealt_in
        ]
        runs_twice = self.votes_to_run_twice == sum([not player.folded for player in players])
        return replace(
            self._start,
            players=tuple(players),
            phase="show" if self.had_showdown else "bet",
            street=self.street,
            dead_money=sum([player.dead_money for player in dealt_in]),
            board=tuple(self.board),
            price=self.price,
            rerun_from=self.street if runs_twice else None,
            first_board=tuple(self.first_board),
            mucked=tuple([index for index, player in enumerate(dealt_in) if player.mucked]),
            rake=self.rake,
            rabbit=tuple(self.rabbit),
        )


# A replay copies every player at every step, and `replace` is quicker than a frozen dataclass's constructor.
_NO_PLAYER = Player("", 0, 0)


class PlayedHand(HandSoFar):
    """A finished hand, with where and when it was played. `events` are all that were stored for it."""

    def __init__(
        self,
        *,
        id: int,
        table_id: int,
        table_name: str,
        decimals: int,
        started_at: datetime,
        ended_at: datetime,
        events: Iterable[Event],
        viewer: str | None,
        tournament: TournamentFacts | None = None,
        is_imported: bool = False,
    ) -> None:
        events = list(events)
        start, opening = start_of(events), opening_of(events)
        super().__init__(start, viewer, codec.decode(Rules, opening["rules"]))
        self.id, self.table_id, self.table_name, self.decimals = id, table_id, table_name, decimals
        self.started_at, self.ended_at, self.tournament = started_at, ended_at, tournament
        self.is_imported = is_imported  # It was dealt elsewhere, so nothing proves its shuffle.
        self.number = start["hand"]  # The hand's number at its table.
        self.seats = start["seats"]
        self.level = start["level"]
        self.button = start["button"]  # A seat, which may be empty.
        # The forced bets have their full size here, even where a stack was short.
        self.posts = [Post(post["kind"], post["player"], post["amount"]) for post in opening["posts"]]
        for event in seen_by(viewer, events):
            self.add(event)
        if not self.is_over:
            raise _unfinished("hand_end")

    def post_size(self, *kinds: str) -> int:
        return next((post.amount for post in self.posts if post.kind in kinds), 0)


def seat_of(event: Event) -> int:
    """The seat that an event is about, or -1 if it is the dealer's."""
    return cast(int, event.get("seat", -1))


def start_of(events: Iterable[Event]) -> HandStartEvent:
    for event in events:
        if event["type"] == "hand_start":
            return event
    raise _unfinished("hand_start")


def opening_of(events: Iterable[Event]) -> dict[str, Any]:
    """The encoded `Opening`. It holds the deck, so take only its rules and posts."""
    for event in events:
        if event["type"] == "opening":
            return event["opening"]
    raise _unfinished("opening")


def _unfinished(missing: str) -> Malformed:
    return Malformed("unfinished_hand", f"These events are not a whole hand: they have no {missing}.")
