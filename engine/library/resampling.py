"""Dealing afresh whatever one viewer cannot see.

The hand's events are followed from the first deal, reading only the cards that the viewer saw. That lays out a place
for each card that was dealt or is still in the deck, and the unseen cards are shuffled into the places that are blank.
The real hidden cards are never read, so the result cannot depend on them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

from engine.cards import UNKNOWN, Cards
from engine.deck import Deck
from engine.errors import BrokenInvariant
from engine.events import Event, seen_by
from engine.hand import Hand
from engine.library.position import Log, Position
from engine.records import replace

MAX_TRIES = 50_000

_Throws = dict[int, dict[int, list[int]]]


@dataclass(slots=True, eq=False)
class _Place:
    """A place in a deck. The pack is deck 0, and each reshuffle of the discards makes one more."""

    deck: int
    card: str = UNKNOWN
    next_deck: int | None = None  # The deck that its card was later shuffled into.


class _Layout:
    """Where each place has gone by the end of the events.

    `throws` says which of their cards the other players discard, by seat and event. Gaps in it are filled at random.
    """

    def __init__(self, hand: Hand, events: Log, viewer: str | None, random: Random, throws: _Throws) -> None:
        self.random = random
        self.decks = [[_Place(0) for _ in hand.rules.game.pack]]
        self.stub = list(self.decks[0])
        self.pile: list[_Place] = []
        self.held: dict[int, list[_Place]] = {player.seat: [] for player in hand.players}
        self.aside: dict[int, list[_Place]] = {}  # Discards that have not been replaced yet.
        self.private: dict[int, list[_Place]] = {}  # The cards of others' private events, by the event's number.
        for number, event in enumerate(events):
            match event["type"]:
                case "deal":
                    if len(event["cards"]) > len(self.stub):  # A recorded hand has no `reshuffle` event.
                        self._reshuffle()
                    self.held[event["seat"]] += self._take(event["cards"])
                    self.pile += self.aside.pop(event["seat"], ())
                case "hole" if event["audience"] == viewer:
                    _name(self.held[event["seat"]][-len(event["cards"]) :], event["cards"])
                case "hole":
                    self.private[number] = self.held[event["seat"]][-len(event["cards"]) :]
                case "discarded":
                    held = self.held[event["seat"]]
                    if event["audience"] == viewer and UNKNOWN not in event["cards"]:
                        thrown = [place for card in event["cards"] for place in held if place.card == card]
                    else:
                        own = throws[event["seat"]]
                        if number not in own:
                            own[number] = random.sample(range(len(held)), len(event["cards"]))
                        thrown = self.private[number] = [held[index] for index in own[number]]
                    self._discard(event["seat"], thrown, hand.rules.game.has_draws)
                case "board":
                    self._take(event["cards"])
                case "rabbit":
                    _name(self.stub, event["cards"])
        for player in hand.players:
            if player.shown:
                _name(self.held[player.seat], [card if card in player.shown else UNKNOWN for card in player.cards])

    def lead_to_seen_cards(self) -> list[_Place]:
        """A card seen after a reshuffle got there through others' discards. If one cannot have, returns its places."""
        journeys: list[tuple[int, _Place]] = []
        last: dict[str, _Place] = {}
        for place in [place for deck in self.decks for place in deck if place.card != UNKNOWN]:
            start = last[place.card].next_deck if place.card in last else 0
            if start is None or start > place.deck:
                return [last[place.card], place]
            journeys.append((start, place))
            last[place.card] = place
        # The cards that start latest have the fewest ways, so they choose first.
        for start, place in sorted(journeys, key=lambda journey: -journey[0]):
            if (route := self._route(start, place.deck)) is None:
                return [place]
            _name(route, [place.card] * len(route))
        return []

    def fill(self, pack: Cards) -> None:
        for number, deck in enumerate(self.decks):
            returned = (place.card for earlier in self.decks for place in earlier if place.next_deck == number)
            named = {place.card for place in deck}
            unseen = [card for card in (returned if number else pack) if card not in named]
            self.random.shuffle(unseen)
            _name([place for place in deck if place.card == UNKNOWN], unseen)

    def _take(self, cards: Sequence[str]) -> list[_Place]:
        taken, self.stub = self.stub[: len(cards)], self.stub[len(cards) :]
        _name(taken, cards)
        return taken

    def _discard(self, seat: int, thrown: list[_Place], is_draw: bool) -> None:
        self.held[seat] = [place for place in self.held[seat] if place not in thrown]
        if is_draw:
            self.aside[seat] = thrown
        else:
            self.pile += thrown

    def _reshuffle(self) -> None:
        number = len(self.decks)
        for place in self.pile:
            place.next_deck = number
        self.decks.append([_Place(number) for _ in self.pile])
        self.stub, self.pile = self.stub + self.decks[number], []

    def _route(self, start: int, goal: int) -> list[_Place] | None:
        """Blank places that take a card from one deck to a later one."""
        if start == goal:
            return []
        blanks = [place for place in self.decks[start] if place.card == UNKNOWN]
        self.random.shuffle(blanks)
        ways = {place.next_deck: place for place in blanks if place.next_deck and place.next_deck <= goal}
        # The most direct way leaves the most places for other cards, but sometimes only another fits.
        for following in sorted(ways, reverse=True) if self.random.random() < 0.9 else ways:
            if (rest := self._route(following, goal)) is not None:
                return [ways[following], *rest]
        return None


def resample(position: Position, viewer: str | None, seed: str | None) -> Position:
    """The table's own seed and its chosen cards would give away later deals, so they are dropped too."""
    random, table, latest = Random(seed), position.table, position.latest
    if table.hand is not None:
        hand, latest = deal_afresh(table.hand, latest, viewer, random)
        table = replace(table, hand=hand)
    earlier = tuple([tuple(seen_by(viewer, events)) for events in position.earlier])
    later_seed = None if seed is None else random.randbytes(16).hex()
    return Position(table, table.hand, 0, later_seed, position.levels, (), earlier, latest)


def deal_afresh(hand: Hand, events: Log, viewer: str | None, random: Random) -> tuple[Hand, Log]:
    layout = _fitting_layout(hand, events, viewer, random)
    layout.fill(hand.rules.game.pack)
    players = [
        replace(player, cards=_cards(layout.held[player.seat]), discarded=_cards(layout.aside.get(player.seat, ())))
        for player in hand.players
    ]
    deck = Deck(_cards(layout.stub), random.randbytes(32).hex())
    retold = list(events)
    for number, places in layout.private.items():
        retold[number] = cast(Event, {**events[number], "cards": _cards(places)})
    return replace(hand, players=tuple(players), deck=deck, discards=_cards(layout.pile)), tuple(retold)


def _fitting_layout(hand: Hand, events: Log, viewer: str | None, random: Random) -> _Layout:
    """Without a reshuffle the first fits. Otherwise one player at a time discards anew, until every card has a way."""
    throws: _Throws = {player.seat: {} for player in hand.players}
    for _ in range(MAX_TRIES):
        layout = _Layout(hand, events, viewer, random, throws)
        if not (misfits := layout.lead_to_seen_cards()):
            return layout
        holders = [seat for seat, held in layout.held.items() if throws[seat] and set(held) & set(misfits)]
        throws[random.choice(holders if holders and random.random() < 0.75 else list(throws))] = {}
    raise BrokenInvariant("No deal fits the hand's events.")


def _name(places: Iterable[_Place], cards: Iterable[str]) -> None:
    for place, card in zip(places, cards, strict=False):
        if card != UNKNOWN:
            place.card = card


def _cards(places: Iterable[_Place]) -> Cards:
    return tuple([place.card for place in places])
