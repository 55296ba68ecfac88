"""A visit in Chromium, from opening an address to being seated, and what it cost."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from playwright.sync_api import BrowserContext, Page

SLOW_CONNECTION = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
MY_SEAT = ".seat.mine"

# Playwright's own waits look less and less often, which would add up to half a second.
UNTIL_SHOWN = """async (selector) => {
  const deadline = performance.now() + 30_000;
  while (!document.querySelector(selector)?.checkVisibility()) {
    if (performance.now() > deadline) throw new Error(`${selector} was never shown.`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""


@dataclass
class Cost:
    """Only what crossed the network counts, and not what the browser's cache answered. Sockets are not counted."""

    addresses: list[str] = field(default_factory=list)
    protocols: set[str] = field(default_factory=set)
    bytes: int = 0
    seconds: float = 0

    @property
    def static_files(self) -> list[str]:
        return [address for address in self.addresses if "/static/" in address or "/assets/" in address]

    @contextmanager
    def timed(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start


def by_invitation(page: Page, url: str, cost: Cost) -> None:
    with cost.timed():
        page.goto(url, wait_until="commit")
        page.evaluate(UNTIL_SHOWN, "#buy-in:not([hidden]) #buy-in-submit")
    _type_a_name(page)
    with cost.timed():
        page.locator("#buy-in-submit").dispatch_event("click")
        page.evaluate(UNTIL_SHOWN, MY_SEAT)


def by_play_now(page: Page, url: str, cost: Cost) -> None:
    with cost.timed():
        page.goto(url)
    _type_a_name(page)
    with cost.timed():
        with page.expect_navigation(wait_until="commit"):
            page.get_by_role("button", name="Play now").dispatch_event("click")
        page.evaluate(UNTIL_SHOWN, MY_SEAT)


def visit(context: BrowserContext, way: Callable[[Page, str, Cost], None], url: str, *, is_slow: bool) -> Cost:
    """Takes a seat in a new tab. The context keeps its cookies and its cache for the next visit."""
    cost, page = Cost(), context.new_page()
    _count_traffic(page, cost, is_slow)
    way(page, url, cost)
    page.close()
    return cost


def _type_a_name(page: Page) -> None:
    if (name := page.get_by_label("Your name")).is_visible():
        name.fill(f"Hana {secrets.token_hex(3)}")  # A name that is taken would add a step.


def _count_traffic(page: Page, cost: Cost, is_slow: bool) -> None:
    cached: set[str] = set()

    def count_response(event: Any) -> None:
        response = event.get("response") or event.get("redirectResponse")
        if response and not response.get("fromDiskCache") and event["requestId"] not in cached:
            cost.addresses.append(response["url"])
            cost.protocols.add(response["protocol"])

    def count_bytes(event: Any) -> None:
        cost.bytes += int(event["encodedDataLength"])

    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.requestServedFromCache", lambda event: cached.add(event["requestId"]))
    devtools.on("Network.requestWillBeSent", count_response)  # A redirect is reported only with the request after it.
    devtools.on("Network.responseReceived", count_response)
    devtools.on("Network.loadingFinished", count_bytes)
    devtools.send("Network.enable")
    if is_slow:
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_CONNECTION})
