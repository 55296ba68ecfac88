"""Someone who has only a keyboard. Wherever their focus stops, they must be able to see it."""

import re

from playwright.sync_api import expect

MOST_TABS = 40
FOCUS_FAULT = """() => {
  const part = document.activeElement;
  if (part === document.body) return null; // A page that has just loaded.
  const hasRing = (each) => each && getComputedStyle(each).outlineStyle !== "none";
  if (![part, part.closest("label"), part.querySelector(".card")].some(hasRing)) return `${part.outerHTML} has no ring`;
  const { x, y, width, height } = part.getClientRects()[0];
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  return part.contains(onTop) ? null : `${part.outerHTML} is off the screen, or covered`;
}"""
KEY_TOWARDS = """(target) => {
  const position = document.activeElement.compareDocumentPosition(target);
  return position && (position & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab");
}"""


class Keys:
    def __init__(self, page):
        self.page = page

    def control(self, role, start):
        return self.page.get_by_role(role, name=re.compile(rf"^{re.escape(start)}(?!\w)")).first

    def tab_to(self, role, start):
        control = self.control(role, start)
        expect(control).to_be_enabled()
        self.page.wait_for_load_state()
        target = control.element_handle()
        for _ in range(MOST_TABS):
            fault, key = target.evaluate(f"target => [({FOCUS_FAULT})(), ({KEY_TOWARDS})(target)]")
            assert not fault, fault
            if not key:
                return
            self.press(key)
        raise AssertionError(f"Tab does not reach the {role} {start!r}")

    def use(self, role, start):
        self.tab_to(role, start)
        self.press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def is_on(self, role, start):
        expect(self.control(role, start)).to_be_focused()
        fault = self.page.evaluate(FOCUS_FAULT)
        assert not fault, fault
