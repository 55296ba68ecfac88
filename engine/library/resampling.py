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

MAX_TRIES = 10_000


@dataclass(slots=True, eq=False)
class _Place:
    """A place in a deck. The pack is deck 0, and each reshuffle of the discards makes one more."""

    deck: int
    card: str = UNKNOWN
    next_deck: int | None = None  # The deck that its card was later shuffled into.


class _Layout:
    """Where each place has gone by the end of the events. The other players discard at random."""

    def __init__(self, hand: Hand, events: Log, viewer: str | None, random: Random) -> None:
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
                    self.held[event["seat"]] += self._take(event["cards"])
                    self.pile += self.aside.pop(event["seat"], ())
                case "hole" if event["audience"] == viewer:
                    _name(self.held[event["seat"]][-len(event["cards"]) :], event["cards"])
                case "hole":
                    self.private[number] = self.held[event["seat"]][-len(event["cards"]) :]
                case "discarded":
                    held = self.held[event["seat"]]
                    if event["audience"] == viewer:
                        thrown = [place for card in event["cards"] for place in held if place.card == card]
                    else:
                        thrown = self.private[number] = random.sample(held, len(event["cards"]))
                    self._discard(event["seat"], thrown, hand.rules.game.has_draws)
                case "board":
                    self._take(event["cards"])
                case "rabbit":
                    _name(self.stub, event["cards"])
                case "reshuffle":
                    self._reshuffle()
        for player in hand.players:
            if player.shown:
                _name(self.held[player.seat], [card if card in player.shown else UNKNOWN for card in player.cards])

    def lead_to_seen_cards(self) -> bool:
        """A card seen after a reshuffle got there through others' discards. False if these discards leave it no way."""
        seen = [place for deck in self.decks for place in deck if place.card != UNKNOWN]
        last: dict[str, _Place] = {}
        for place in seen:
            route = self._route((last[place.card].next_deck or 0) if place.card in last else 0, place.deck)
            if route is None:
                return False
            _name(route, [place.card] * len(route))
            last[place.card] = place
        return True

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
        for following, place in {place.next_deck: place for place in blanks}.items():
            if following and following <= goal and (rest := self._route(following, goal)) is not None:
                return [place, *rest]
        return None


def resample(position: Position, viewer: str | None, seed: str | None) -> Position:
    """The table's own seed and its chosen cards would give away later deals, so they are dropped too."""
    random, table, latest = Random(seed), position.table, position.latest
    if table.hand is not None:
        hand, latest = _deal_afresh(table.hand, latest, viewer, random)
        table = replace(table, hand=hand)
    earlier = tuple([tuple(seen_by(viewer, events)) for events in position.earlier])
    later_seed = None if seed is None else random.randbytes(16).hex()
    return Position(table, table.hand, 0, later_seed, position.levels, (), earlier, latest)


def _deal_afresh(hand: Hand, events: Log, viewer: str | None, random: Random) -> tuple[Hand, Log]:
    layouts = (_Layout(hand, events, viewer, random) for _ in range(MAX_TRIES))
    layout = next((each for each in layouts if each.lead_to_seen_cards()), None)
    if layout is None:
        raise BrokenInvariant("No deal fits the hand's events.")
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


def _name(places: Iterable[_Place], cards: Iterable[str]) -> None:
    for place, card in zip(places, cards, strict=False):
        if card != UNKNOWN:
            place.card = card


def _cards(places: Iterable[_Place]) -> Cards:
    return tuple([place.card for place in places])
