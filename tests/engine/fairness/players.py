"""Real hands from the engine, dealt to players who pledge and reveal."""

import json
import random

from engine.catalog import GAMES
from engine.deck import seeded_shuffle
from engine.fairness import proofs, scheme
from engine.table import apply, audit, clocks, commands
from engine.table.state import Offer, Offers
from tests.engine.table.crowd import next_move
from tests.engine.table.driver import TableDriver

TABLE = 7


class SealingRoom(TableDriver):
    """`told_live` has the events as the write path sends them, a commit at a time."""

    def __init__(self, seating, seed=0, **settings):
        self.rng, self.decks = random.Random(f"players {seed}"), seeded_shuffle(seed)
        self.offered, self.seeds, self.told_live = {}, {}, []
        super().__init__(seating, **settings)

    def do(self, command):
        table, events = apply(self.table, command, self.now, self.decks, offers=Offers(TABLE, lambda: self.offered))
        audit(self.table, table, events)
        self.told_live += proofs.with_proofs(events, self.table.proof)
        self.table, self.events = table, self.events + events
        return self

    def pledge(self, names):
        for name in names:
            self.seeds[name] = self.rng.randbytes(32).hex()
            self.offered[name] = Offer(scheme.pledge_of(TABLE, name, self.seeds[name]))
        return self

    def seal(self):
        return self.wait(max(clocks.deadline(self.table) - self.now, 0))

    def reveal(self, names):
        self.offered |= {name: Offer(seed=self.seeds[name]) for name in names}
        return self

    def deal(self):
        self.events, self.told_live = [], []
        return self.wait(max(self.table.deal_at - self.now, 0))

    def play_at_random(self):
        while self.table.live_hand:
            command, self.now = next_move(self.rng, self.table, self.now)
            self.do(command)
        return self

    def receipt(self, viewer):
        return json.loads(json.dumps(proofs.receipt(json.loads(json.dumps(self.events)), viewer)))


def played_hands(game, count):
    """At a full table, where the pack is likeliest to run out. The driver is yielded after each hand."""
    names = "ABCDEFGHIJ"[: GAMES[game].max_players]
    options = {"run_it_twice": True, "rabbit_hunting": True, "bomb_pot_every": 3}
    for seed in range(count):
        driver = SealingRoom(names, seed, games=(f"{game}:{'no-limit' if seed % 2 else 'fixed-limit'}",), **options)
        if seed % 3 == 2 and GAMES[game].has_blinds:
            driver.host(commands.CallBombPot)
        driver.pledge(names).seal().reveal(names).deal().play_at_random()
        if driver.view("A")["me"]["can_rabbit"]:
            driver.play("rabbit", by="A")
        yield driver.play("show", by="B")
