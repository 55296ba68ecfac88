"""The real engine behind a page's socket, so that a test can put any state in front of the real page at once."""

import json
import re
import time

from engine import codec
from engine import hand as hands
from engine.deck import seeded_shuffle
from engine.errors import PokerError
from engine.table import Person, Settings, apply, clocks, commands, open_table, view_for
from tests.stack import eventually

NAMES = ("Maya", "Jonas", "Priya", "Theo", "Ines", "Kofi", "Lena", "Marco", "Yuki", "Omar")


class FakeServer:
    """The page plays seat 0, which has the button. The test plays the others, and says when time passes."""

    def __init__(self, page):
        self.page, self.socket, self.table, self.version = page, None, None, 0
        self.viewer, self.log, self.received, self.is_answering = "0", [], [], True
        self.chat = []
        page.route_web_socket("**/ws/**", self._accept)

    def open(self, game="holdem", seats=6, *, names=NAMES, stacks=None, seed=1, **settings):
        self.shuffle = seeded_shuffle(seed)
        self.table = open_table(Settings(seats=seats, **{"games": (game,)} | settings), hosts=("0",))
        self.log, self.unsent = [], []
        self.people = [Person(str(seat), name) for seat, name in enumerate(names)]
        for seat, stack in enumerate(stacks or [1000] * seats):
            self.do(commands.Sit(self.people[seat], stack, seat))
        return self

    def deal(self):
        return self.do(commands.Deal(0))

    def do(self, command, now=None):
        return self.become(*apply(self.table, command, now or _now(), self.shuffle))

    def become(self, table, events):
        self.table = table
        seen = [event for event in events if event["audience"] in (None, self.viewer)]
        self.log += seen
        self.unsent += seen
        return self

    @property
    def legal(self):
        return hands.legal(self.table.hand)

    def act(self, action, amount=None, cards=None):
        by = self.people[self.table.clock.seat]
        return self.do(commands.Act(by, self.table.hand_number, action, self.table.turn, amount, cards))

    def play(self, *wishes, until=lambda table: False):
        """Everyone takes the first of these actions that is open to them, or else the most passive that stays in."""
        while self.table.live_hand and not until(self.table):
            if self.table.clock is None:
                self.do(commands.Tick(), self.table.deal_at)
                continue
            passive = ("check", "call", "bring_in", "discard", "run_once", "show")
            action = next(action for action in (*wishes, *passive) if action in self.legal.actions)
            cards = self.table.hand.players[self.table.hand.turn].cards[: self.legal.min_discards or 2]
            amount = self.legal.max_to if action in ("bet", "raise") else None
            self.act(action, amount, cards if action == "discard" else None)
        return self

    def post_odds(self, *equity):
        return self.do(commands.PostOdds(self.table.hand_number, clocks.cards_dealt(self.table.hand), equity))

    def show(self):
        """Sends a frame, and returns once the page has drawn it."""
        self.send_frame()
        eventually(lambda: self.page.evaluate("window.drawn") == self.version)
        return self

    def wait(self, milliseconds=1000):
        """Moves the page's clock on, by default for long enough that locked buttons open."""
        self.send("ping", version=self.version, now=_now(), stalled=False)
        self.page.clock.run_for(milliseconds)
        return self

    def visit(self, url):
        self.page.clock.install()
        self.page.clock.pause_at(time.time() + 3600)
        return self.visit_in_another_tab(url)

    def visit_in_another_tab(self, url):
        """Opens the page without stopping its clock, since tabs share one and it is stopped already."""
        # A listener added after the page's own runs after it, so by then the frame is drawn.
        self.page.add_init_script(
            """const Socket = WebSocket;
            window.WebSocket = function (url) {
              const socket = new Socket(url);
              queueMicrotask(() => socket.addEventListener("message", ({ data }) => {
                if (JSON.parse(data).type === "frame") window.drawn = JSON.parse(data).version;
              }));
              return socket;
            };"""
        )
        self.release = re.search(r'"release": "(\w+)"', self.page.request.get(url).text())[1]
        self.page.goto(url)
        self.page.locator('[data-connection="live"]').wait_for(state="attached")
        return self

    def _accept(self, socket):
        self.socket = socket
        socket.on_message(self._receive)
        self.greet()

    def greet(self):
        table = {"id": 1, "name": "Friday night", "kind": "home", "public": False}
        you = self.viewer and {"id": self.viewer, "name": self.people[0].name}
        self.send("hello", release=self.release, table=table, you=you, log=self.log, chat=self.chat)
        self.unsent = []
        self.send_frame()

    def _receive(self, text):
        message = json.loads(text)
        if message["type"] == "seed":
            return self.take_seed(message)
        self.received.append(message)
        if self.is_answering:
            self.answer()
        return None

    def take_seed(self, message):
        """Acknowledges a seed and ignores it, since this server seals no deck."""
        self.send("ack", id=message["id"])

    def moves(self, count):
        """Waits until the page has sent that many commands, and returns the action and amount of all it has sent."""
        eventually(lambda: self.page.evaluate("true") and len(self.received) >= count)
        return [(command["action"], command.get("amount")) for command in self.received]

    def answer(self):
        fields = dict(self.received[-1])
        kind, request = fields.pop("type"), fields.pop("id")
        known = {
            "act": commands.Act,
            "choose_game": commands.Choose,
            "top_up": commands.TopUp,
            "sit_in": commands.SitIn,
        }
        command = known[kind]
        try:
            self.do(codec.decode(command, fields | {"by": codec.encode(self.people[0])}))
        except PokerError as refusal:
            self.send("refused", id=request, code=refusal.code, message=refusal.message, context=refusal.context)
        else:
            self.send_frame()
            self.send("ack", id=request, version=self.version)

    def say(self, text, *, is_delivered=True):
        """Seat 1 chats. A line that is not delivered reaches the page only with its next greeting."""
        self.chat.append({"id": len(self.chat), "player": "1", "name": self.people[1].name, "text": text})
        if is_delivered:
            self.send("chat", line=self.chat[-1])

    def send_frame(self):
        self.version += 1
        view = view_for(self.table, self.viewer)
        self.send("frame", since=self.version - 1, version=self.version, now=_now(), events=self.unsent, view=view)
        self.unsent = []

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))


def _now():
    return int(time.time() * 1000)
