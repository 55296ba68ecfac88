"""Someone at a browser. They act only through the page; their frames say when there is something to act on."""

import copy
import json
import secrets
import time

from playwright.sync_api import expect

from benchmarks.changes import frame_after
from tests.browser import axe

PATIENCE_MS = 30_000


class Visitor:
    def __init__(self, page, name):
        self.page = page
        self.name = f"{name} {secrets.token_hex(2)}"  # The site is shared, and a name can be had only once.
        self.view = None
        self.sheet = page.locator("dialog[open]")
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))

    def _receive(self, text):
        message = json.loads(text)
        if message["type"] in ("frame", "change"):
            self.frame = message if message["type"] == "frame" else frame_after(copy.deepcopy(self.frame), message)
            self.view = self.frame["view"]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (self.view and condition(self.view)):
            assert time.monotonic() < deadline, self.view
            self.page.wait_for_timeout(25)

    def button(self, name):
        """Finds a button, looking only in the open sheet if there is one."""
        within = self.sheet.or_(self.page.locator("body:not(:has(dialog[open]))"))
        return within.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def sees(self, text, within="body"):
        expect(self.page.locator(within).first).to_contain_text(text, use_inner_text=True, timeout=PATIENCE_MS)

    def waits_for(self, selector, state="visible"):
        self.page.locator(selector).first.wait_for(state=state)

    def manages(self, name):
        """Goes from the host's sheet to one player's."""
        self.sheet.locator(".host-players").get_by_role("button", name=name).click()

    def asks_to_sit(self, link):
        self.page.goto(link)
        self.fill("Your name", self.name)
        self.press("Sit down")

    def checks(self, part="main"):
        """Asserts that a part of the page fits the screen's width, and that axe finds no fault of any gravity in it."""
        faults = axe.faults(self.page, part)
        assert faults == [], faults
        self.fits(part)

    def fits(self, part="main"):
        """Enough for a page in a state that tests/browser/every_page gives to axe."""
        assert self.page.locator(part).evaluate("(part) => part.scrollWidth <= Math.min(part.clientWidth, innerWidth)")


def play_hand(number, winner, *losers):
    """All see the flop as cheaply as they can. Then the winner bets and the others fold, whatever the cards."""
    winner.until(lambda view: view["hand"] and view["hand"]["number"] == number)
    while winner.view["hand"]["phase"] != "over":
        turn, hand = winner.view["turn"], winner.view["hand"]
        player = next(p for p in (winner, *losers) if p.view["me"]["seat"] == turn["seat"])
        on_flop = hand["street_number"] > 0
        move = "raise" if on_flop and player is winner else "fold" if on_flop and hand["price"] else "call"
        player.page.locator(f"#{move}").click()
        for each in (winner, player):
            each.until(lambda view, turn=turn: view["turn"] != turn)
