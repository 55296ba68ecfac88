"""The page of several tables, on the real site."""

import re

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.table_page import DESKTOP

# Bob sits at the table and acts through the write path, so that the test decides whose turn it is.
BOB = """
from engine.table import commands
from tables.models import Player, Table
from tables.play.write_path import perform
from tests.shared.games import Game
game = Game(Table.objects.get(key=%r))
bob = Player.objects.filter(username="Tabled Bob").first() or Player.objects.create_user("Tabled Bob")
%s
"""
FOLDED = "print(len(game.events('fold')))"


def test_the_table_whose_turn_it_is_comes_forward_and_takes_no_tap_meant_for_another(visitor, open_table, site_shell):
    addresses = [open_table(manual=True, seats=2), open_table(manual=True, seats=2)]
    ann = visitor()
    page = ann.page

    def at(number, code):
        return site_shell(BOB % (addresses[number].split("/")[-2], code))

    for number in (0, 1):
        at(number, "game.do(commands.Sit(bob.person, 1000, 0))")
    ann.visit(addresses[0]).sit("Tabled Ann")
    ann.visit(addresses[1]).press("Sit down")
    ann.switch("Hotkeys")
    ann.press("Menu")
    page.clock.install()
    page.get_by_role("link", name="Play all my tables on one page").click()
    tabs, shield = page.get_by_role("navigation", name="My tables").get_by_role("button"), page.locator("#shield")
    first, second = (page.frame_locator("iframe").nth(number) for number in (0, 1))
    expect(tabs).to_have_text(["Friday night"] * 2)

    at(1, "game.do(commands.Deal(button=1))")
    expect(tabs.nth(1)).to_have_attribute("aria-current", "true")
    expect(shield).to_be_hidden()
    at(0, "game.do(commands.Deal(button=1))")
    expect(tabs.nth(0)).to_contain_text("Your turn")
    expect(tabs.nth(1)).to_have_attribute("aria-current", "true")
    expect(page).to_have_title(re.compile("Your turn"))
    assert axe.faults(page, "#tabs") == []

    # The page's clock moves only when told to, so the taps are 300 ms apart however slow the machine is.
    expect(second.locator("#fold")).to_be_enabled()
    box = second.locator("#fold").bounding_box()
    fold = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.touchscreen.tap(*fold)
    expect(tabs.nth(1)).not_to_contain_text("Your turn")
    for press in [lambda: page.touchscreen.tap(*fold), lambda: page.keyboard.press("f")] * 3:
        page.clock.run_for(400)
        expect(tabs.nth(0)).to_have_attribute("aria-current", "true")
        press()
    assert (at(0, FOLDED), at(1, FOLDED)) == ("0", "1")
    page.clock.resume()
    expect(shield).to_be_hidden()

    page.set_viewport_size(dict(zip(("width", "height"), DESKTOP, strict=True)))
    expect(first.locator("#call")).to_be_enabled()
    page.keyboard.press("c")
    expect(tabs.nth(0)).not_to_contain_text("Your turn")

    first.get_by_role("button", name="Menu").click()
    at(1, "game.do(commands.Deal(button=1))")
    expect(tabs.nth(1)).to_contain_text("Your turn")
    page.clock.run_for(1_000)
    expect(tabs.nth(0)).to_have_attribute("aria-current", "true")
    first.get_by_role("link", name="Lobby").click()
    page.get_by_role("link", name="Play all my tables on one page").click()

    expect(tabs.nth(1)).to_have_attribute("aria-current", "true")
    expect(shield).to_be_hidden()
    second.get_by_role("button", name="Menu").click()
    second.get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#tabs button")).to_have_count(2)
