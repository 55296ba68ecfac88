"""Seats newcomers at 1.6 Mbit/s and 150 ms, directly and through Caddy, and prints what each visit cost."""

import argparse
import base64
import hashlib
import ssl
from collections.abc import Iterator
from contextlib import suppress
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.loading.visits import Cost, by_invitation, by_play_now, visit
from benchmarks.options import within
from benchmarks.throwaway import throwaway_site
from engine.table import Settings
from pokersite.server.service import wait_until
from tests import programs, proxy, stack
from tests.browser.taps import UNHURRIED

PHONE: Any = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
# Or earlier newcomers would fill the table, and the next would wait for a bot to give up its seat.
STOP_HOUSE_TABLES = "from tables.models import Table; Table.objects.filter(kind='house').update(is_halted=True)"
# Caddy's own certificates hold a P-256 key, whose encoding always has this start and this length.
P256_KEY_START, P256_KEY_LENGTH = bytes.fromhex("3059301306072a8648ce3d0201"), 91


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.loading", description=__doc__)
    parser.add_argument("--rounds", type=within(int, 1, 20), default=5, help="newcomers for each row (default: 5)")
    rounds = parser.parse_args().rounds
    untyped: Any = (stack.free_port, proxy.caddy, programs.find_chromium, programs.chromium_flags)
    free_port, caddy, find_chromium, chromium_flags = untyped
    port = free_port()
    proxy_url = f"https://localhost:{port}"

    with throwaway_site() as site, caddy(site.log.parent, proxy_url, [site.port]):
        invitations = iter(open_tables(4 * rounds))
        if not wait_until(lambda: bool(key_digest(port)), 60):
            raise SystemExit("Caddy did not start.")
        with sync_playwright() as playwright:
            flags = chromium_flags("MAP localhost 127.0.0.1")
            # Chromium caches nothing from a site whose certificate it does not trust.
            flags.append(f"--ignore-certificate-errors-spki-list={key_digest(port)}")
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=flags)
            print("| Way in | Protocol | Visit | Requests | Static files | Kilobytes | Seconds |")
            print("|---|---|---|--:|--:|--:|--:|")
            for url in (site.url, proxy_url):
                measure(browser, site, url, invitations, rounds)


def open_tables(count: int) -> list[str]:
    from tables.home_games.actions.opening import open_home_game  # Django is set up only once the site has started.

    return [open_home_game(None, "Friday night", Settings()).get_absolute_url() for _ in range(count)]


def key_digest(port: int) -> str | None:
    """The digest of the proxy's public key, once the proxy answers."""
    with suppress(OSError):
        certificate = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("localhost", port)))
        key = certificate[certificate.index(P256_KEY_START) :][:P256_KEY_LENGTH]
        return base64.b64encode(hashlib.sha256(key).digest()).decode()
    return None


def measure(browser: Browser, site: Any, url: str, invitations: Iterator[str], rounds: int) -> None:
    for name, way in (("Invitation", by_invitation), ("Play now", by_play_now)):
        visits: dict[str, list[Cost]] = {"First": [], "Second": []}
        for _ in range(rounds):
            if way is by_play_now:
                site.python(STOP_HOUSE_TABLES)
            with browser.new_context(**PHONE) as context:
                context.add_init_script(UNHURRIED)  # Or a page would ignore these taps, as too quick to be meant.
                for costs in visits.values():
                    path = next(invitations) if way is by_invitation else "/"
                    costs.append(visit(context, way, url + path, is_slow=True))
        for which, costs in visits.items():
            print(f"| {name} | {', '.join(sorted(costs[0].protocols))} | {which} | {figures(costs)} |", flush=True)


def figures(costs: list[Cost]) -> str:
    rows = [(len(cost.addresses), len(cost.static_files), cost.bytes / 1000, cost.seconds) for cost in costs]
    return "{:.0f} | {:.0f} | {:.0f} | {:.2f}".format(*map(median, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
