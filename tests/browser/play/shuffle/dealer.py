"""A fake server whose dealer seals each deck and takes the page's seeds, and can be made to lie."""

import json

from engine.fairness import proofs, scheme
from engine.table import apply, clocks, commands
from engine.table.state import Offer, Offers
from tests.browser.play.fake_server import FakeServer, _now
from tests.stack import eventually

TABLE = 1


class Dealer(FakeServer):
    """`lie` may change each frame on its way out."""

    def __init__(self, page):
        super().__init__(page)
        self.offered, self.handed, self.refusal, self.lie = {}, [], None, None

    def do(self, command, now=None):
        offers = Offers(TABLE, lambda: self.offered)
        table, events = apply(self.table, command, now or _now(), self.shuffle, offers=offers)
        if table.seal and table.seal != self.table.seal:
            self.offered = {}
        return self.become(table, proofs.with_proofs(events, self.table.proof))

    def take_seed(self, message):
        self.handed.append(message)
        if self.refusal:
            self.send("refused", id=message["id"], code=self.refusal, message="Refused.", context={})
            return
        held = self.offered.get(self.viewer, Offer())
        self.offered[self.viewer] = Offer(message.get("pledge", held.pledge), message.get("seed", held.seed))
        super().take_seed(message)

    def hears(self, count):
        """Waits until the page has sent that many `seed` messages."""
        eventually(lambda: self.page.evaluate("true") and len(self.handed) >= count)
        return self

    def seal(self):
        """Returns once the page has answered."""
        count = len(self.handed)
        self.do(commands.Tick(), clocks.deadline(self.table))
        return self.show().hears(count + 1)

    def deal(self):
        return self.do(commands.Tick(), self.table.deal_at)

    def fair_hand(self):
        return self.seal().deal().show()

    def with_a_silent_player(self):
        self.offered["1"] = Offer(scheme.pledge_of(TABLE, "1", "ab" * 32))
        return self

    def reload(self):
        count = len(self.handed)
        self.page.reload()
        return self.hears(count + 1)

    def reconnect(self):
        count = len(self.handed)
        self.socket.close()
        self.page.get_by_text("Reconnecting…").wait_for()
        self.page.clock.run_for(1000)
        return self.hears(count + 1)

    @property
    def revealed(self):
        return [message["seed"] for message in self.handed if "seed" in message]

    def send(self, kind, **fields):
        if kind == "frame" and self.lie:
            fields = json.loads(json.dumps(fields))
            self.lie(fields)
        super().send(kind, **fields)
