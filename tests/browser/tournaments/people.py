"""A tournament's pages, as an entrant finds their way around them."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TablePage

TABLE_FAULTS = (Path(__file__).parent.parent / "play/layout.js").read_text()
PAGE_FAULTS = "document.scrollingElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : []"
SETTLED = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"


class Entrant(TablePage):
    def __init__(self, page):
        super().__init__(page)
        self.clock = page.get_by_role("region", name="Clock")
        self.entry = page.get_by_role("region", name="Your entry")
        self.details = page.get_by_role("region", name="Details")
        self.standing = page.locator("#standing")
        self.sheet = page.get_by_role("dialog")

    def register(self, url, name):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(name)
        self.press("Register")
        expect(self.page.get_by_label("Your name")).to_be_hidden()
        return self

    def in_another_tab(self):
        return Entrant(self.page.context.new_page())

    def with_breakable_connection(self):
        self.is_cut, self.lines = False, []

        def connect(line):
            self.lines.append(line)
            if self.is_cut:
                line.close()
            else:
                line.connect_to_server()

        self.page.route_web_socket("**/ws/v2/**", connect)
        self.page.route("**/me/", lambda route: route.abort() if self.is_cut else route.continue_())
        return self

    def cut(self):
        self.is_cut = True
        self.lines[-1].close()
        expect(self.page.get_by_text("Reconnecting")).to_be_visible()

    def mend(self):
        self.is_cut = False

    def open_tab(self, name):
        link = self.details.get_by_role("link", name=name, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def faults(self):
        """What does not fit on each screen, and at a table what axe finds. Cards in motion would count as overlaps."""
        page, size = self.page, self.page.viewport_size
        found = axe.serious_faults(page) if self.standing.count() else []
        for width, height in (SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(SETTLED)
            found += page.evaluate(TABLE_FAULTS if self.standing.count() else PAGE_FAULTS)
        page.set_viewport_size(size)
        return found
