"""Taps at a person's pace. Pages ignore the second tap of a double tap, and Playwright taps faster than anyone."""

import time

# This listener runs before the page's own, and makes each click seem to come a minute after the one before.
# The clicks of a `dblclick` or a `double_tap` keep their real distance.
UNHURRIED = """addEventListener("click", (event) => {
  let pauses = 0;
  try {
    pauses = Number(sessionStorage.pauses ?? 0);
    if (event.detail < 2 && !sessionStorage.hurried) sessionStorage.pauses = ++pauses;
  } catch {
    pauses = window.pauses = (window.pauses ?? 0) + 1;
  }
  Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 60_000 * pauses });
}, { capture: true });"""


def hurry(page, is_on=True):
    """Lets the page see how quickly the next clicks really follow each other."""
    page.evaluate("on => { sessionStorage.hurried = on ? 'yes' : ''; sessionStorage.pauses++; }", is_on)


def double_tap(control, between):
    """Touches one point twice, 250 ms apart, and calls `between` to wait for whatever the first touch reveals.

    The touches carry their own times, so the page sees the same gap however slow the machine is."""
    page = control.page
    control.click(trial=True)
    box = control.bounding_box()
    point = {"x": box["x"] + box["width"] * 0.6, "y": box["y"] + box["height"] / 2}
    screen, start = page.context.new_cdp_session(page), time.time()

    def touch(at):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point], "timestamp": at})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.03})

    hurry(page)
    touch(start)
    between()
    under = page.evaluate("({x, y}) => document.elementFromPoint(x, y).closest('button, a')?.innerText", point)
    page.evaluate("addEventListener('touchend', () => setTimeout(() => (window.touched = true), 100), {once: true})")
    touch(start + 0.25)
    page.wait_for_function("() => window.touched && delete window.touched")
    hurry(page, False)
    return " ".join((under or "").split())
