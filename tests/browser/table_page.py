"""The table page, as a player finds their way around it."""

import re

from playwright.sync_api import expect

SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP = (360, 640), (390, 844), (844, 390), (1440, 900)
# The sizes of some elements' type in the screen's pixels, although the table is scaled.
SIZES_ON_SCREEN = """parts => parts.map((part) =>
  parseFloat(getComputedStyle(part).fontSize) * getComputedStyle(part).getPropertyValue("--scale"))"""


class TablePage:
    def __init__(self, page):
        self.page = page
        self.my_seat = page.locator(".seat.mine")
        self.my_cards = self.my_seat.locator(".card")
        self.my_stack = self.my_seat.locator(".stack-size")
        self.board = page.locator(".board .card")
        self.pot = page.locator(".pots .total")
        self.result = page.get_by_role("group", name="Result")
        self.dock = page.get_by_role("region", name="Your controls")
        self.toasts = page.locator("#toasts")
        self.mark = page.locator("#shuffle-mark")
        self.alarm = page.locator("#shuffle-alarm")
        self.log = page.locator("#log-lines")

    def visit(self, url):
        self.page.goto(url)
        return self.await_connection()

    def await_connection(self):
        self.page.get_by_role("img", name="Connected", exact=True).wait_for()
        return self

    def sit(self, name, buy_in=None):
        """Gives a name and sits down, as a visitor who is not logged in."""
        self.page.get_by_label("Your name").fill(name)
        if buy_in is not None:
            self.page.get_by_label("Buy-in").fill(str(buy_in))
        self.press("Sit down")
        expect(self.my_seat).to_contain_text(name)
        expect(self.button("Sit down")).to_be_hidden()
        return self

    def button(self, start):
        """The button whose name starts so, such as `Call` or `Raise to 40`."""
        return self.page.get_by_role("button", name=re.compile(rf"^{re.escape(start)}(?!\w)"))

    def press(self, start):
        self.button(start).click()

    def bet(self, amount):
        self.page.get_by_label("Amount", exact=True).fill(str(amount))
        self.page.locator("#raise").click()

    def confirm(self, start):
        """Taps twice on a button that asks for a second tap."""
        self.press(start)
        expect(self.button(start)).to_contain_text("Tap again")
        self.press(start)

    def seat(self, name):
        return self.page.locator(".seat:not(.empty)").filter(has=self.page.locator(".name", has_text=name))

    def switch(self, label, is_on=True):
        """Turns one of the menu's switches."""
        self.press("Menu")
        self.page.get_by_label(label).set_checked(is_on)
        self.press("Close")

    def cards(self):
        return self.my_cards.evaluate_all("cards => cards.map(card => card.dataset.card)")
