"""A hand and a club's night, played with a keyboard alone."""

from playwright.sync_api import expect

from tests.browser.keys import Keys
from tests.browser.table_page import SMALL_PHONE


def test_a_hand(visitor, open_table):
    url = open_table(seats=2)
    players = {}
    for name in ("Ann", "Ben"):
        player = players[name] = visitor(SMALL_PHONE).visit(url)
        keys = Keys(player.page)
        keys.tab_to("textbox", "Your name")
        keys.type(name)
        keys.tab_to("textbox", "Buy-in")
        keys.type("500\n")
        expect(player.my_seat).to_contain_text(name)
        keys.is_on("region", "Your controls")
    expect(player.page.locator(".seat.acting")).to_be_visible()
    first, second = sorted(players.values(), key=lambda each: not each.page.locator(".mine.acting").count())
    raiser, caller = Keys(first.page), Keys(second.page)

    raiser.tab_to("textbox", "Amount")
    raiser.type("35")
    raiser.use("button", "Raise to 35")
    raiser.is_on("region", "Your controls")
    caller.use("button", "Call 25")
    expect(second.board).to_have_count(3)
    caller.use("button", "Bet")
    expect(first.button("Call")).to_be_enabled()
    raiser.use("button", "Fold")
    expect(second.log).to_contain_text("wins 70")

    raiser.use("button", "Chat and log")
    raiser.tab_to("textbox", "Message")
    raiser.type("Nice hand\n")
    expect(second.page.locator("#chat-lines")).to_contain_text("Nice hand")
    raiser.press("Escape")
    raiser.is_on("button", "Chat and log")

    raiser.use("button", "Menu")
    raiser.use("button", "Add chips")
    raiser.press("Escape")
    raiser.is_on("button", "Menu")
    raiser.press("Enter")
    raiser.tab_to("button", "Português")
    raiser.use("button", "Close")
    raiser.is_on("button", "Menu")


def test_a_club_night(visitor, site):
    page = visitor(SMALL_PHONE).page
    keys = Keys(page)
    page.goto(f"{site.url}/clubs/new/")
    keys.tab_to("textbox", "Your name")
    keys.type("Ingrid")
    keys.tab_to("textbox", "Name of the club")
    keys.type("Kitchen table\n")
    keys.use("link", "Members")
    keys.tab_to("textbox", "Add someone by name")
    keys.type("Otto\n")
    expect(page.get_by_text("Otto is now a member.")).to_be_in_viewport()
    keys.is_on("textbox", "Add someone by name")

    keys.use("link", "Home")
    keys.use("link", "Play in person")
    keys.tab_to("textbox", "Usual buy-in")
    keys.type("20\n")
    for name in ("Ingrid", "Otto"):
        keys.tab_to("radio", name)
        keys.press("Space", "Enter")
        keys.use("button", "Buy in 20.00")
        expect(page.locator("#latest")).to_contain_text(f"{name} bought in")
        keys.is_on("radio", name)
        keys.press("ArrowDown")
    for name, chips in (("Ingrid", "31"), ("Otto", "9")):
        keys.press("Enter")
        keys.use("button", "Cash out")
        keys.type(f"{chips}\n")
        keys.is_on("radio", name)
        keys.press("ArrowDown")

    keys.use("button", "Finish the night")
    keys.use("button", "Record the results")
    expect(page.get_by_role("link", name="Correct")).to_be_visible()
    keys.use("link", "Balance")
    expect(page.get_by_role("main")).to_contain_text("Otto pays you 11.00")
