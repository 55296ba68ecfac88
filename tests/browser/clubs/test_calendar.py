"""Scheduling and answering on a phone, and a tournament that the real worker opens."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.clubs.test_in_person import check_layout, press
from tests.browser.table_page import SMALL_PHONE
from tests.stack import eventually


def test_a_scheduled_tournament_is_opened_by_the_worker(visitor, site):
    page = visitor(SMALL_PHONE).page
    page.goto(f"{site.url}/clubs/new/")
    page.get_by_label("Your name").fill("Carla")
    page.get_by_label("Name of the club").fill("Friday club")
    page.locator("[data-own-zone]").evaluate("field => { field.value = 'UTC'; }")
    page.get_by_label("Name of the club").press("Enter")
    page.wait_for_url("**/c/**")
    club = re.match(r".*/c/\w+/", page.url)[0]
    page.goto(f"{club}setups/tournament/")
    page.locator("[name=setup_name]").fill("Freezeout")
    page.locator("[name=setup_name]").press("Enter")
    page.wait_for_url("**/setups/")

    page.goto(f"{club}calendar/new/")
    soon = datetime.now(UTC) + timedelta(minutes=20)  # Its registration is due at once.
    page.get_by_label("Date", exact=True).fill(f"{soon:%Y-%m-%d}")
    page.get_by_label("Time", exact=True).fill(f"{soon:%H:%M}")
    expect(page.get_by_label("Last date")).to_be_hidden()
    page.get_by_label("Repeats").select_option("weekly")
    expect(page.get_by_label("Last date")).to_be_visible()
    page.get_by_label("Game").select_option(label="Online: Freezeout")
    expect(page.get_by_label("Place")).to_be_hidden()
    page.get_by_label("Most players").fill("8")
    check_layout(page)
    press(page, "Save")
    page.wait_for_url("**/calendar/")

    page.goto(club)
    press(page, "Yes")
    expect(page.get_by_role("button", name="Yes", pressed=True)).to_be_visible()
    check_layout(page)
    page.get_by_role("link", name="1 of 8 coming").click()
    page.wait_for_url("**/calendar/*/")
    eventually(lambda: "Go to the game" in page.request.get(page.url).text())
    page.get_by_role("link", name="Remind me").click()
    press(page, "Make my link")
    feed = page.get_by_label("Link to your calendar feed").input_value()
    check_layout(page)
    assert page.request.get(site.url + feed[feed.index("/clubs/") :]).text().count("BEGIN:VEVENT") == 16
