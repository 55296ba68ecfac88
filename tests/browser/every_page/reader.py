"""Someone who reads the site in the pseudo-language, and notes what is untranslated or not accessible."""

import re
from pathlib import Path

from tests.browser import axe
from tests.browser.play.fake_server import NAMES
from tests.every_page import USERS_TEXT
from tests.stack import eventually

TEXTS = (Path(__file__).parent / "texts.js").read_text()
# A sticky bar covers whatever is scrolled under it, which axe would take for a small target.
UNFOLD = """for (const each of document.querySelectorAll("body *")) {
  if (each.matches("details")) Object.assign(each, { name: "", open: true });
  if (getComputedStyle(each).position === "sticky") each.style.position = "static";
}"""
SHEETS = "[...document.querySelectorAll('dialog')].map((sheet) => sheet.id)"
OPEN_SHEET = """(id) => {
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  document.querySelector(id === "confirm" ? "[data-question]" : `[data-opens="${id}"]`)?.click();
  if (!document.getElementById(id).open) document.getElementById(id).showModal();
}"""
COUNT_FETCHES = """window.unanswered = 0;
window.fetch = ((fetch) => async (...request) => {
  window.unanswered++;
  try {
    const answer = await fetch(...request);
    await answer.clone().blob();
    return answer;
  } finally {
    window.unanswered--;
  }
})(window.fetch);"""
NAMES_OF_THINGS = (
    "Pokersite",
    "PokerNow",
    "PokerStars",
    "Slack",
    "Discord",
    "Open Hand History",
    "PHH",
    "NDJSON",
    "UTC",
)
ABBREVIATIONS = ("HORSE", "8-Game", "NL", "PL", "FL", "BB", "SB", "BTN")
_WORDS = sorted((*USERS_TEXT, *NAMES, *NAMES_OF_THINGS, *ABBREVIATIONS), key=len, reverse=True)
SAME_IN_EVERY_LANGUAGE = (
    r"⟦[^⟦⟧]*⟧",
    r"\w+://\S*",
    r"\b[0-9a-f]{4}(?:[ -][0-9a-f]{4})+\b",  # A deck's fingerprint, which a button's label ends with.
    *(rf"\b{re.escape(words)}\b" for words in _WORDS),
    r"\b(?:[2-9TJQKA][cdhs]?)+o?\b",  # Cards, and starting hands such as AKo.
)
_SAME = re.compile("|".join(SAME_IN_EVERY_LANGUAGE))


class Reader:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.faults = {}  # Each with the first place that has it.
        self._client, self._seen_sheets = None, set()
        page.add_init_script(path=axe.SCRIPT)
        page.add_init_script(COUNT_FETCHES)

    def log_in(self, client):
        self.page.context.clear_cookies()
        cookies = [{"name": name, "value": each.value, "url": self.origin} for name, each in client.cookies.items()]
        self.page.context.add_cookies(cookies)
        self._client = client

    def visit(self, path, client=None):
        if client and client is not self._client:
            self.log_in(client)
        self.page.goto(self.origin + path)
        if self.page.locator("#stage #connection").count():
            self.page.locator(".seat").first.wait_for(state="attached")
        self._await_answers()

    def check_pages(self, answers):
        """A part of a page has no styles when it is opened alone, so only its text is checked."""
        for answer in answers:
            if answer.is_html:
                self.visit(answer.path, answer.client)
                (self.check if answer.is_whole_page else self.read)(answer.row)

    def check(self, place):
        self.read(place)
        self.audit(place)
        self.check_sheets(place)

    def read(self, place):
        for text, element in self.page.evaluate(TEXTS):
            if words := re.findall("[A-Za-z]{2,}", _SAME.sub(" ", text)):
                self.faults.setdefault(f"Not translated: {' '.join(words)[:80]!r} in {element}", place)

    def audit(self, place, part="html", tags=(*axe.WCAG_22_AA, "best-practice")):
        self.page.evaluate(UNFOLD)
        for fault in axe.faults(self.page, part, tags=tags):
            self.faults.setdefault(fault, place)

    def check_sheets(self, place):
        """Opens each sheet that has not been seen yet, by its button if it has one, since that may fill it."""
        for sheet in self.page.evaluate(SHEETS):
            if sheet not in self._seen_sheets:
                self._seen_sheets.add(sheet)
                self.page.evaluate(OPEN_SHEET, sheet)
                self._await_answers()
                self.read(f"{place}, #{sheet}")
                self.audit(f"{place}, #{sheet}", f"#{sheet}", tags=axe.WCAG_22_AA)  # It may lack its heading.

    def report(self):
        return "\n".join(f"{place}: {fault}" for fault, place in self.faults.items())

    def _await_answers(self):
        eventually(lambda: self.page.evaluate("window.unanswered === 0"))
