"""Tournaments on the started site, where Celery runs the clock and the director. Only the cards are arranged."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.table_page import SMALL_PHONE
from tests.stack import eventually

PASTED = "Level\tBlinds\tTime\n1\t5/10\t5 s\n2\t10/20\t60 min"

# As in WebKit.
WAKE_LOCK_ON_A_GESTURE = """navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  window.isAwake = true;
  return { released: false };
};"""


def test_from_creation_to_payouts(entrant, on_server, site):
    host = entrant(SMALL_PHONE)
    page = host.page
    page.goto(site.url)
    page.get_by_role("link", name="Host a game for friends").click()
    page.get_by_role("link", name="host a tournament").click()
    page.wait_for_url("**/tournaments/new/")
    page.get_by_label("Your name").fill("Hanna")
    page.get_by_label("My own").check()
    page.get_by_label("Paste rows").fill(PASTED)
    expect(page.get_by_label("Level 2: big blind")).to_have_value("20")
    page.get_by_text("More options").click()
    page.get_by_label("Buy-ins and prizes").select_option("Chips from wallets")
    page.get_by_label("Seats a table").select_option("2")
    page.get_by_label("Seconds to act").fill("3600")
    page.get_by_label("Prize split").fill("70, 30")
    assert host.faults() == []
    host.press("Open registration")
    url = page.get_by_label("Link to the tournament").input_value()
    key = url.split("/")[-2]
    host.press("Close")

    ivo = entrant().register(url, "Ivo")
    on_server("enter", key, "Juno", "Kai")
    expect(host.details).to_contain_text("Kai")
    assert host.faults() == []
    host.press("Start now")

    expect(ivo.my_seat).to_contain_text("Ivo")
    eventually(lambda: on_server("level", key) == 2)
    expect(host.standing).to_have_text(re.compile(r"Level 2 \d+:\d\d Rank 1/4 2nd pays 120"))
    expect(host.button("Take seat")).to_have_count(0)
    assert host.faults() == []

    # Hanna's hand ends last, so hers is the table that breaks.
    others, hers = sorted(on_server("tables", key), key=lambda names: "Hanna" in names)
    rival, loser = sorted(others, key=lambda name: name == "Ivo")
    on_server("play", key, rival, loser)
    eventually(lambda: [rival] in on_server("tables", key))
    on_server("play", key, "Hanna", *hers)
    expect(ivo.sheet).to_contain_text(re.compile("You finished (3rd|4th) of 4"))
    expect(host.seat(rival)).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Final table 10/20")
    ivo.page.add_init_script(WAKE_LOCK_ON_A_GESTURE)
    ivo.page.goto(f"{url}clock/")
    ivo.clock.click()
    assert ivo.page.evaluate("window.isAwake")
    expect(ivo.clock).to_contain_text("2 of 4")
    assert ivo.faults() == []

    on_server("play", key, "Hanna", rival)
    expect(host.sheet).to_contain_text("You won the tournament You win 280.")
    expect(ivo.clock).to_contain_text("Won by Hanna")
    assert host.faults() == []
    page.get_by_role("link", name="See the results").click()
    expect(host.details.get_by_role("row").nth(1)).to_have_text(re.compile(r"^\s*1\s*Hanna\s*280\s*$"))
    page.goto(site.url)
    expect(page.get_by_role("link", name="Wallet")).to_contain_text("10,180 chips")


def test_a_start_time_is_typed_and_shown_in_each_viewers_zone(entrant, site):
    host, guest = entrant(timezone_id="Asia/Kolkata"), entrant(timezone_id="Pacific/Honolulu", locale="en-GB")
    host.page.goto(f"{site.url}/tournaments/new/")
    host.page.get_by_label("Your name").fill("Wanda")
    host.page.get_by_label("At a time").check()
    host.page.get_by_label("Date and time").fill(f"{datetime.now(UTC) + timedelta(days=9):%Y-%m-%d}T20:00")
    host.press("Open registration")
    expect(host.clock).to_contain_text(re.compile(r"8:00\sPM"))
    guest.register(host.page.url.partition("#")[0], "Xan")
    expect(guest.clock).to_contain_text("4:30")

    host.press("Close")
    host.press("Remove Xan")
    host.sheet.get_by_label("Also replace the link").check()
    host.sheet.get_by_role("button", name="Remove").click()
    expect(guest.page.get_by_role("heading", level=1)).to_contain_text("removed you")
    new_link = host.sheet.get_by_role("textbox", name="Link to the tournament").input_value()
    host.press("Close")
    host.page.get_by_role("link", name="Manage people").click()
    assert host.faults() == []
    host.press("Let back")
    expect(host.button("Let back")).to_have_count(0)
    guest.page.goto(new_link)
    expect(guest.button("Register")).to_be_visible()
    host.press("Cancel the tournament")
    host.press("Cancel it")
    host.open_tab("Log")
    expect(host.details).to_contain_text("Wanda removed Xan.")
    expect(guest.entry).to_contain_text("every entry was refunded")


def test_the_editor_starts_from_a_preset_and_names_the_level_at_fault(entrant, site):
    host = entrant()
    page = host.page
    page.goto(f"{site.url}/tournaments/new/")
    hyper = page.locator("[data-estimate=hyper]")
    expect(hyper).to_have_text("about 30 min")
    page.get_by_label("Players expected").fill("1,000")
    expect(hyper).to_have_text("about 1 h 10 min")
    page.get_by_label("Hyper").check()
    page.get_by_label("My own").check()
    page.get_by_label("Level 2: big blind").fill("10")
    expect(page.get_by_role("alert")).to_have_text("Level 2: A small blind is no more than the big blind.")
    assert axe.faults(page, "#editor") == []
    page.get_by_label("Level 2: big blind").fill("0.2k")
    host.press("Add a break after 2")
    page.get_by_label("Level 1: remove").click()
    page.get_by_label("Your name").fill("Yara")
    host.press("Open registration")
    host.press("Close")
    host.open_tab("Structure")
    expect(host.details).to_contain_text("Starting stack5,000")
    # By cell, because a redraw drops the white space between cells, and one may come at any moment.
    expect(host.details.get_by_role("row").nth(1).locator("th, td")).to_have_text(["1", "75/200", "–", "3 min"])
    expect(host.details.get_by_role("row").nth(2)).to_contain_text("Break")
    assert host.faults() == []


def test_an_edited_tournament_waits_for_a_re_entry_and_for_absent_players(entrant, on_server, site):
    host = entrant(SMALL_PHONE)
    page = host.page
    page.goto(f"{site.url}/tournaments/new/")
    page.get_by_label("Your name").fill("Zara")
    host.press("Open registration")
    url = page.get_by_label("Link to the tournament").input_value()
    key = url.split("/")[-2]
    host.press("Close")
    abe = entrant().register(url, "Abe")

    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Buy-in", exact=True).fill("150")
    page.get_by_text("More options").click()
    page.get_by_label("Re-entries each").fill("1")
    page.get_by_label("Seconds to act").fill("3600")
    host.press("Save changes")
    expect(abe.entry).to_contain_text("The host raised the price")
    abe.press("Register for 150")
    page.get_by_role("link", name="Manage people").click()
    host.press("Make co-host")
    expect(host.details).to_contain_text("Co-host")
    host.press("Remove Abe")
    host.press("Go back")
    abe.press("Start now")

    expect(abe.my_seat).to_contain_text("Abe")
    on_server("play", key, "Zara", "Abe")
    expect(abe.sheet).to_contain_text(re.compile(r"If nobody does, the tournament ends · 0:\d\d"))
    expect(page.get_by_text("Waiting to see if anyone enters again")).to_be_visible()
    abe.sheet.get_by_role("button", name="Re-enter for 150").click()
    expect(abe.my_seat).to_contain_text("Abe")

    on_server("sit_out", key, "Zara", "Abe")
    expect(page.get_by_text("Paused until a player is back")).to_be_visible()
    abe.page.goto(url)
    expect(abe.page.get_by_text("Paused because every player is away")).to_be_visible()
    host.press("I’m back")
    expect(abe.page.get_by_text("Paused because every player is away")).to_be_hidden()
