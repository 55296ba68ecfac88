"""A player studies imported hands on a phone, and makes a note on someone at a table."""

import re
import secrets
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.home_games.visitor import Visitor
from tests.browser.table_page import SMALL_PHONE
from tests.clubs.imports.logs import as_csv, played_log, rows_of
from tests.stack import eventually


def test_from_a_figure_to_its_hands_and_through_them(visitor, site, tmp_path):
    ann = Visitor(visitor(SMALL_PHONE, base_url=site.url).page, "Ann")
    page = ann.page
    page.goto("/clubs/new/")
    ann.fill("Your name", ann.name)
    ann.fill("Name of the club", "Students")
    page.get_by_label("Name of the club").press("Enter")
    page.wait_for_url("**/c/**")
    entries, _nets = played_log(60, names=(ann.name.replace(" ", "_"), "Bob", "Cy"))
    (log := tmp_path / "log.csv").write_bytes(as_csv(rows_of(entries)).replace(b'"Ann_', b'"Ann '))
    site.manage("import_games", "--club", "Students", "--owner", ann.name, log)
    eventually(lambda: page.request.get("/api/v1/statistics/").json()["pending"] == 0)

    page.goto("/hands/")
    for link, text in (("Statistics", "Without showdown"), ("Positions", "Fold to steal"), ("Cards", "The greener")):
        page.get_by_role("link", name=link, exact=True).click()
        ann.sees(text)
        ann.fits()
    page.get_by_role("link", name="Sessions").click()
    page.locator(".sessions a").click()
    ann.sees("Biggest pots")
    ann.fits()
    page.locator(".totals a").click()
    ann.sees("One session")
    page.locator(".hand-row").last.click()
    last_of_page = urlsplit(page.url).path
    page.get_by_role("button", name="Bookmark").click()
    expect(page.get_by_role("button", name="Bookmark")).to_have_attribute("aria-pressed", "true")
    page.locator("#next-hand").click()
    expect(page.locator("#way-out")).to_have_attribute("href", re.compile("before="))
    expect(page.locator("#previous-hand")).to_have_attribute("href", last_of_page)
    ann.sees("Pot odds", "#said")
    page.goto("/hands/bookmarks/")
    expect(page.locator(".hand-row")).to_have_attribute("href", last_of_page)


def test_a_note_is_saved_however_its_sheet_closes(visitor, open_table):
    address, names = open_table(), [f"{name} {secrets.token_hex(2)}" for name in ("Ann", "Bob")]
    ann, _bob = (visitor().visit(address).sit(name) for name in names)
    ann.press(f"About {names[1]}")
    ann.page.get_by_label("Your note").fill("Bluffs rivers")
    with ann.page.expect_response(lambda answer: answer.request.method == "POST"):
        ann.page.keyboard.press("Escape")
    ann.visit(address).press(f"About {names[1]}")
    expect(ann.page.get_by_label("Your note")).to_have_value("Bluffs rivers")
