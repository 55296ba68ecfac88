"""Takes the pictures of docs/first-night.md on a throwaway site: `python -m scripts.first_night_pictures`."""

import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser import table_page
from tests.server.tunnels import shared_site

PICTURES = Path(__file__).parents[1] / "docs" / "images"


def take_pictures(site: Any, browser: Any) -> None:
    def arrive() -> Any:
        untyped: Any = table_page.TablePage
        return untyped(
            browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, reduced_motion="reduce")
        )

    def picture(name: str, visitor: Any) -> None:
        visitor.page.screenshot(path=PICTURES / f"first-night-{name}.jpg", quality=70, animations="disabled")

    host = arrive()
    host.page.goto(f"{site.url}/new/")
    host.page.get_by_label("Your name").fill("Ann")
    picture("open", host)
    host.press("Open the table")
    link = host.page.get_by_label("Link to the table").input_value()
    picture("invite", host)

    friend = arrive().visit(link)
    friend.page.get_by_label("Your name").fill("Bob")
    picture("join", friend)
    friend.sit("Bob")
    arrive().visit(link).sit("Cat")
    friend.my_cards.first.wait_for()
    friend.page.wait_for_timeout(2000)  # The cards are still being dealt.
    picture("seated", friend)


def main() -> None:
    untyped: Any = shared_site.SharedSite
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = untyped(Path(folder))
        try:
            with site.share().launch_browser(playwright.chromium) as browser:
                take_pictures(site, browser)
            print(site.output)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
