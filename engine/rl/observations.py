"""What an agent sees, as an array of numbers. It is built from a hand's events alone."""

import copyreg
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import UNKNOWN
from engine.catalog import find_game
from engine.hand.forced_bets import DEAD_POSTS
from engine.variants import Game

Vector = NDArray[np.float32]

_NO_PART_OF_A_BET = frozenset(("ante", *DEAD_POSTS))
_PRIVATE = ("cards", "discards")
_BY_SEAT = ("upcards", "stacks", "folded", "button", "bets", "raises", "drawn")
_COUNTS = ("pot", "call", "stacks", "bets", "raises", "drawn")

# A copy of an environment or of a policy shares the catalog's game, whose ranking tables are large.
copyreg.pickle(Game, lambda game: (find_game, (game.key,)))


class Layout:
    """Where each part of an observation lies.

    A hand is kept as one array with a place for every player's facts. An agent's observation picks from it the public
    parts, starting at the agent's own seat, and that agent's private parts only.
    """

    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players = game, players
        self.card_numbers = {card: number for number, card in enumerate(game.pack)}
        pack, streets = len(game.pack), len(game.streets)
        widths = {
            "cards": pack,
            "board": pack * (not game.has_draws),  # Stud has a common card when the deck runs short.
            "discards": pack * any(street.draw or street.discard for street in game.streets),
            "upcards": pack * any(street.up for street in game.streets),
            "street": streets,
            "pot": 1,
            "call": 1,
            "stacks": 1,
            "folded": 1,
            "button": int(game.has_blinds),
            "bets": streets,
            "raises": streets,
            "drawn": streets * game.has_draws,
        }
        self.starts: dict[str, list[int]] = {}  # In the hand's array, by player.
        self.parts: dict[str, slice] = {}  # In an observation.
        self.size = 0
        picks: list[list[int]] = [[] for _ in range(players)]
        for part, width in widths.items():
            if not width:
                continue
            copies = players if part in _PRIVATE or part in _BY_SEAT else 1
            starts = self.starts[part] = [self.size + player % copies * width for player in range(players)]
            self.size += copies * width
            first = len(picks[0])
            for viewer, picked in enumerate(picks):
                for start in starts[viewer:] + starts[:viewer] if part in _BY_SEAT else [starts[viewer]]:
                    picked += range(start, start + width)
            self.parts[part] = slice(first, len(picks[0]))
        self.picks = [np.array(picked) for picked in picks]

    def upper_bounds(self, big_blinds_in_play: float) -> Vector:
        bounds = np.ones(len(self.picks[0]), np.float32)
        for part in self.parts.keys() & _COUNTS:
            bounds[self.parts[part]] = big_blinds_in_play + self.game.cards_dealt  # No count is higher.
        return bounds


class Observer:
    """Follows one hand from its `hand_start` event. Players are numbered in the order of their seats."""

    def __init__(self, layout: Layout, start: Mapping[str, Any]) -> None:
        self._layout, self._big_blind = layout, start["big_blind"]
        self._values = array("f", [0]) * layout.size  # It sets one number faster than NumPy does.
        self._array = np.frombuffer(self._values, np.float32)
        stacks = sorted([(player["seat"], player["stack"]) for player in start["players"]])
        self.numbers = {seat: number for number, (seat, _) in enumerate(stacks)}
        self._stacks = [stack for _, stack in stacks]
        self._street, self.pot, self.bets = 0, 0, [0] * len(stacks)
        for at, stack in zip(layout.starts["stacks"], self._stacks, strict=True):
            self._values[at] = stack / self._big_blind
        self._values[layout.starts["street"][0]] = 1
        if start["button"] is not None:  # A dead button counts as the player's before it.
            number = sum([seat <= start["button"] for seat in self.numbers]) - 1
            self._values[layout.starts["button"][number]] = 1

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickled array would no longer share the memory of the values."""
        self.__dict__.update(state, _array=np.frombuffer(state["_values"], np.float32))

    def copy(self) -> "Observer":
        other = object.__new__(Observer)
        other._layout, other._big_blind, other.numbers = self._layout, self._big_blind, self.numbers
        other._values, other._stacks, other.bets = self._values[:], self._stacks[:], self.bets[:]
        other._street, other.pot, other._array = self._street, self.pot, np.frombuffer(other._values, np.float32)
        return other

    def observation(self, viewer: int, call: int) -> Vector:
        self._values[self._layout.starts["call"][0]] = call / self._big_blind
        picked: Vector = self._array[self._layout.picks[viewer]]
        return picked

    def cards(self, viewer: int) -> list[str]:
        """In the order of the pack, as the observation has them."""
        start, values = self._layout.starts["cards"][viewer], self._values
        return [card for at, card in enumerate(self._layout.game.pack, start) if values[at]]

    def add(self, events: Iterable[Mapping[str, Any]]) -> None:
        for event in events:
            if note := _NOTES.get(event["type"]):
                note(self, event)

    def _pay(self, event: Mapping[str, Any]) -> None:
        starts, values, big_blind = self._layout.starts, self._values, self._big_blind
        player, kind = self.numbers[event["seat"]], event["type"]
        amount = -event["amount"] if kind == "uncalled" else event["amount"]
        self.pot += amount
        self._stacks[player] -= amount
        values[starts["pot"][0]] = self.pot / big_blind
        values[starts["stacks"][player]] = self._stacks[player] / big_blind
        if "to" in event:
            values[starts["raises"][player] + self._street] += 1
        elif event.get("kind") in _NO_PART_OF_A_BET or self.bets[player] < -amount:  # The last is an ante's return.
            return
        self.bets[player] += amount
        values[starts["bets"][player] + self._street] = self.bets[player] / big_blind

    def _fold(self, event: Mapping[str, Any]) -> None:
        self._values[self._layout.starts["folded"][self.numbers[event["seat"]]]] = 1

    def _hole(self, event: Mapping[str, Any]) -> None:
        self._mark("cards", self.numbers[event["seat"]], event["cards"])

    def _deal(self, event: Mapping[str, Any]) -> None:
        if event["cards"][-1] != UNKNOWN:  # Upcards are dealt last.
            for part in ("cards", "upcards"):
                self._mark(part, self.numbers[event["seat"]], [card for card in event["cards"] if card != UNKNOWN])

    def _board(self, event: Mapping[str, Any]) -> None:
        self._mark("board", 0, event["cards"])

    def _next_street(self, event: Mapping[str, Any]) -> None:
        start = self._layout.starts["street"][0]
        self._values[start + self._street] = 0
        self._street, self.bets = self._layout.game.street_numbers[event["name"]], [0] * len(self.bets)
        self._values[start + self._street] = 1

    def _draw(self, event: Mapping[str, Any]) -> None:
        self._values[self._layout.starts["drawn"][self.numbers[event["seat"]]] + self._street] = event["count"]

    def _discard(self, event: Mapping[str, Any]) -> None:
        self._mark("cards", self.numbers[event["seat"]], event["cards"], 0)
        self._mark("discards", self.numbers[event["seat"]], event["cards"])

    def _mark(self, part: str, player: int, cards: Iterable[str], value: int = 1) -> None:
        start, card_numbers = self._layout.starts[part][player], self._layout.card_numbers
        for card in cards:
            self._values[start + card_numbers[card]] = value


_NOTES = {
    **dict.fromkeys(("post", "bring_in", "call", "bet", "raise", "uncalled"), Observer._pay),
    "fold": Observer._fold,
    "hole": Observer._hole,
    "deal": Observer._deal,
    "board": Observer._board,
    "street": Observer._next_street,
    "draw": Observer._draw,
    "discarded": Observer._discard,
}
