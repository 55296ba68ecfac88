"""Hosting from a small phone."""

from playwright.sync_api import expect

SHEET = "dialog[open]"


def test_a_host_builds_a_rotation_and_copies_the_link_without_a_clipboard_api(visitor):
    ann = visitor("Ann", 360, 640)
    ann.page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    ann.page.goto("/new/")
    expect(ann.page.get_by_text("More options")).to_be_in_viewport(ratio=1)
    ann.fill("Your name", ann.name)
    ann.choose("Game", "My own rotation")
    ann.choose("Add a game", "No-Limit Six-Card Omaha")
    ann.choose("Add a game", "Fixed-Limit Razz")
    ann.press("Remove this game")
    ann.sees("7 seats")
    ann.page.get_by_text("More options").click()
    ann.fits()
    ann.press("Open the table")
    ann.until(lambda view: view["me"])
    assert (ann.view["settings"]["games"], ann.view["settings"]["seats"]) == (["omaha", "omaha6:no-limit", "razz"], 7)

    ann.sees("Copy link", SHEET)
    ann.checks(SHEET)
    ann.press("Copy link")
    ann.sees("Copied", SHEET)
    link = ann.page.url
    ann.page.goto("about:blank")
    ann.page.set_content("<input>")
    ann.page.get_by_role("textbox").focus()
    ann.page.keyboard.press("ControlOrMeta+V")
    assert ann.page.get_by_role("textbox").input_value() == link


def test_a_host_settles_two_nights_together_and_then_apart(visitor):
    ann = visitor("Ann", 360, 640)
    for is_first in (True, False):
        ann.page.goto("/new/")
        if is_first:
            ann.fill("Your name", ann.name)
        ann.press("Open the table")
        ann.page.wait_for_url("**/t/**")
    ann.page.goto("/games/")
    for night in ann.page.get_by_role("checkbox").all():
        night.check()
    ann.fits()
    ann.press("Settle together")
    ann.page.get_by_text("For 2 games together").click()
    ann.checks()
    ann.press("Settle them separately")
    ann.sees("To settle several games together")


def test_unsaved_settings_outlast_closing_the_sheet_but_not_going_back(visitor):
    ann = visitor("Ann", 360, 640)
    ann.page.goto("/new/")
    ann.fill("Your name", ann.name)
    ann.press("Open the table", "Close", "Host", "Game settings")
    ann.fill("Big blind", "40")
    ann.press("Close", "Host", "Game settings")
    ann.sees("buy in for 800 to 8,000", SHEET)
    ann.press("Back", "Game settings")
    ann.sees("buy in for 200 to 2,000", SHEET)


def test_a_co_host_who_has_left_is_still_named(visitor):
    ann, bob = visitor("Ann", 360, 640), visitor("Bob", 360, 640)
    ann.page.goto("/new/")
    ann.fill("Your name", ann.name)
    ann.press("Open the table", "Close", "Host", "Pause")
    bob.asks_to_sit(ann.page.url)
    ann.manages(bob.name)
    ann.press("Make co-host")
    bob.until(lambda view: len(view["hosts"]) == 2)
    bob.press("Menu", "Leave table", "Leave and cash out")
    ann.until(lambda view: sum(map(bool, view["seats"])) == 1)
    ann.page.reload()
    ann.press("Host")
    ann.sees(bob.name, ".unseated")
    ann.press("End co-hosting")
    ann.until(lambda view: len(view["hosts"]) == 1)
