"""A cash game and a tournament in person, on two phones and a television."""

import re

from playwright.sync_api import expect

from tests.browser.table_page import DESKTOP, SMALL_PHONE
from tests.browser.taps import hurry


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.get_by_role("radio", name=re.compile(rf"^(\d\. )?{name}")).check()


def check_layout(page):
    assert page.evaluate("document.scrollingElement.scrollWidth <= innerWidth")


def test_a_cash_game_and_a_tournament(visitor, site):
    page = visitor(SMALL_PHONE).page
    page.goto(f"{site.url}/clubs/new/")
    page.get_by_label("Your name").fill("Ingrid")
    page.get_by_label("Name of the club").fill("Kitchen table")
    page.get_by_label("Name of the club").press("Enter")
    page.wait_for_url("**/c/**")
    club = re.match(r".*/c/\w+/", page.url)[0]
    page.goto(f"{club}in-person/")
    page.get_by_label("Usual buy-in").fill("20")
    press(page, "Start the cash game")
    page.get_by_label("Someone else").fill("Otto")
    press(page, "Add")
    expect(page.locator("#latest")).to_contain_text("Otto bought in for 20.00.")

    other = page.context.new_page()
    other.goto(page.url)
    hurry(page)
    choose(page, "Ingrid")
    press(page, "Buy in 20.00")
    hurry(page, False)
    expect(other.locator("#latest")).to_contain_text("Ingrid bought in for 20.00.")
    other.close()
    for name, chips in (("Otto", "9"), ("Ingrid", "13")):
        choose(page, name)
        press(page, "Cash out")
        page.get_by_label("Their chips are worth").fill(chips)
        press(page, "Record the cash-out")
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#cash")).to_contain_text("Should Ingrid's 13.00 be 31.00?")
    check_layout(page)
    press(page, "Finish the night")
    page.get_by_label("who takes the difference").select_option("Ingrid")
    press(page, "Record the results")
    page.get_by_role("link", name="Correct").click()
    expect(page.get_by_label("Cashed out").first).to_have_value("31.00")
    check_layout(page)

    page.goto(f"{club}in-person/tournament/")
    page.get_by_text("More options").click()
    page.get_by_label("Through level").fill("")
    press(page, "Open the tournament")
    for name in ("Ingrid", "Otto"):
        choose(page, name)
        press(page, "Enter 100.00")
        expect(page.locator("#latest")).to_contain_text(f"{name} entered.")
    press(page, "Start the clock")
    page.get_by_label("Someone else").fill("Pia")
    press(page, "Add")
    press(page, "Record it anyway")
    expect(page.locator("#seat-changes")).to_contain_text("Pia goes to table 1")

    television = visitor(DESKTOP).page
    television.clock.install()
    television.goto(page.locator("#clock-link").input_value())
    choose(page, "Pia")
    check_layout(page)
    press(page, "Knock out")
    page.get_by_role("checkbox", name="Otto").check()
    press(page, "Record the knockout")
    expect(television.locator("[data-fact=players]")).to_have_text("2 of 3")
    press(page, "Undo: Pia was knocked out by Otto.")
    expect(television.locator("[data-fact=players]")).to_have_text("3 of 3")

    television.context.set_offline(True)
    television.clock.fast_forward("01:00")
    expect(television.get_by_text("No connection.")).to_be_visible()
    television.clock.fast_forward("43:00")
    expect(television.locator("[data-fact=stage]")).to_have_text("Level 8")
