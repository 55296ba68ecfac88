"""Playing one batch of a match: some deals, each with the players moved on by the same number of seats."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple, cast

from engine.bots.decision import Player
from engine.bots.levels import bot
from engine.bots.single_hands import seated
from engine.events import Event
from engine.library import histories
from engine.library.position import Position
from engine.library.table import Table
from engine.matches import copies
from engine.matches.results import Forfeit
from engine.matches.turns import take_turn
from engine.records import replace

_FOLDER = bot("fold")


@dataclass(frozen=True)
class Terms:
    games: tuple[str, ...]  # A rotation changes game with every deal.
    names: tuple[str, ...]
    blinds: Sequence[int]
    stack: int | None
    options: Mapping[str, Any]
    seed: str
    seconds: float | None
    writes_hands: bool

    def table(self, game: str, order: tuple[str, ...]) -> Position:
        return seated(game, dict.fromkeys(order, self.stack), self.blinds, self.options)

    def seating(self, deal: int, rotation: int) -> tuple[str, ...]:
        """Each deal has an order of its own, so that nobody always sits behind the same opponent."""
        order = list(self.names)
        if len(order) > 2:
            Random(f"{self.seed} seats {deal}").shuffle(order)
        return (*order[rotation:], *order[:rotation])


class Batch(NamedTuple):
    deals: range
    rotation: int
    first_hand: int


class Outcome(NamedTuple):
    nets: dict[str, list[int]]  # Each player's chips won, by deal.
    forfeits: list[Forfeit]
    hands: list[str]  # As PHH.


def play_batch(terms: Terms, packed: Mapping[str, bytes], batch: Batch) -> Outcome:
    seed = f"{terms.seed} players {batch.first_hand}"
    outcome = Outcome({name: [] for name in terms.names}, [], [])
    table_for = cache(terms.table)
    with redirect_stdout(sys.stderr):  # What players print must not spoil the command's JSON.
        players = {name: copies.unpack(name, each, f"{seed} {name}") for name, each in packed.items()}
        copies.seed_shared_generators(seed)
        for number, deal in enumerate(batch.deals, batch.first_hand):
            start = table_for(terms.games[deal % len(terms.games)], terms.seating(deal, batch.rotation))
            table = Table._at(replace(start, base=replace(start.base, hand_number=number - 1)))
            before = table.stacks
            table.deal(seed=f"{terms.seed} deck {deal}")
            reasons = _play_hand(table, players, terms.seconds)
            outcome.forfeits.extend(Forfeit(number, name, reason) for name, reason in reasons.items())
            for name, stack in table.stacks.items():
                outcome.nets[name].append(stack - before[name])
            if terms.writes_hands:
                outcome.hands.append(f"[{number}]\n{_with_every_card(table._position)}\n")
    return outcome


def _play_hand(table: Table, players: Mapping[str, Player], seconds: float | None) -> dict[str, str]:
    """Returns who forfeited, and why. They are asked nothing more, and fold as soon as the rules let them."""
    reasons: dict[str, str] = {}
    while name := table.turn:
        if name in reasons:
            table.act(**_FOLDER(table.view(name)))
        elif reason := take_turn(table, name, players[name], seconds):
            reasons[name] = reason
    return reasons


def _with_every_card(position: Position) -> str:
    events = [cast(Event, {**event, "audience": None}) for event in position.latest]
    return histories.write(events, None, "phh", position.table.settings)
