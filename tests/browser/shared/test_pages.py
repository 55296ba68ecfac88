"""The pages around the tables, as someone on a small phone uses them."""

import re
import secrets

from playwright.sync_api import expect

from tests.browser import axe
from tests.stack import eventually

PASSWORD = "river rat 72"
WAIT = {"timeout": 30_000}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def play_now(page):
    name = f"Sam {secrets.token_hex(3)}"
    page.get_by_label("Your name").fill(name)
    press(page, "Play now")
    page.wait_for_url("**/t/*/")
    return name


def check(page, heading):
    """Asserts that the page has this heading, and that it fits the screen."""
    expect(page.get_by_role("heading", name=heading).first).to_be_visible(**WAIT)
    page.wait_for_load_state()
    page.evaluate("Promise.all(document.getAnimations().map((animation) => animation.finished))")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_guest_moves_to_another_device_and_becomes_an_account(phone):
    first, second = phone(), phone()
    name = play_now(first)
    first.goto("/account/")
    check(first, name)
    press(first, "Play on another device")
    check(first, "Play on another device")
    assert axe.faults(first) == []
    link = first.get_by_label("Your link").input_value()

    second.goto(link)
    check(second, f"Play as {name}")
    press(second, "Continue")
    check(second, "Your tables")
    second.goto("/logout/")
    check(second, "Log out?")
    press(second, "Choose a password")
    second.get_by_label("Password").fill("short")
    press(second, "Create account")
    expect(second.get_by_text("too short")).to_be_visible(**WAIT)
    check(second, "Choose a password")
    assert axe.faults(second) == []
    second.get_by_label("Password").fill(PASSWORD)
    press(second, "Show")
    expect(second.get_by_label("Password")).to_have_attribute("type", "text")
    press(second, "Create account")
    second.wait_for_url("/")

    first.goto("/account/password/")  # A first password logs no device out.
    expect(first.get_by_role("heading", name="Change password")).to_be_visible()

    first.context.clear_cookies()
    first.reload()
    check(first, "Log in")
    first.get_by_label("Your name").fill(name.upper())
    first.get_by_label("Password").fill(PASSWORD)
    first.keyboard.press("Enter")
    check(first, "Change password")


def test_a_strangers_pages_fit_a_small_phone(phone):
    page = phone()
    check(page, "Open tables")
    page.get_by_label("Your name").fill("Typed once")
    press(page, "Join")
    check(page, "Join")
    expect(page.get_by_label("Your name")).to_have_value("Typed once")
    page.goto("/rules/#razz")
    expect(page.get_by_text("The highest upcard brings in")).to_be_visible()
    check(page, "Games and rules")
    page.goto("/no/such/page/")
    check(page, "Nothing at this link")


def open_public_table(site_shell, name):
    site_shell(
        "from engine.table import Settings; from tables.home_games.actions.opening import open_home_game;"
        f"open_home_game(None, {name!r}, Settings(), is_public=True)"
    )


def test_an_idle_lobby_makes_no_requests_and_catches_up_after_a_lost_connection(phone, site_shell):
    page, sockets, asked = phone(), [], []
    page.clock.install()
    page.route_web_socket("**/ws/**", sockets.append)
    page.reload()
    page.on("request", lambda request: asked.append(request.url))
    eventually(lambda: page.evaluate("true") and sockets)
    for _ in range(60):
        sockets[0].send('{"type": "ping"}')
        page.clock.run_for(10_000)
    assert (asked, len(sockets)) == ([], 1)

    sockets[0].close()
    expect(page.get_by_text("not answering")).to_be_visible(**WAIT)
    open_public_table(site_shell, "Opened meanwhile")
    eventually(lambda: page.evaluate("true") and len(sockets) > 1)
    sockets[-1].send('{"type": "changed"}')
    expect(page.get_by_role("heading", name="Opened meanwhile")).to_be_visible(**WAIT)
    expect(page.get_by_text("not answering")).to_be_hidden()


def test_the_lobby_updates_around_the_focus_and_rests_while_hidden(phone, site_shell):
    page = phone()
    page.clock.install()
    page.reload()
    watch = page.get_by_role("link", name="Watch").first.element_handle()
    watch.focus()
    open_public_table(site_shell, "Just opened")
    expect(page.get_by_role("heading", name="Just opened")).to_be_visible(**WAIT)
    assert watch.evaluate("(link) => link === document.activeElement")

    page.evaluate("""() => {
        window.asked = 0;
        window.fetch = () => Promise.reject(window.asked++);
    }""")
    open_public_table(site_shell, "Out of reach")
    expect(page.get_by_text("not answering")).to_be_visible(**WAIT)
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true}); window.asked = 0")
    page.clock.run_for(60_000)
    assert page.evaluate("window.asked") == 0


def test_a_form_still_works_after_another_tab_has_logged_in(phone):
    stale = phone()
    other = stale.context.new_page()
    other.goto("/")
    play_now(other)
    play_now(stale)
    assert stale.url == other.url


def test_odds_are_picked_typed_and_shared(phone):
    page = phone()
    press(page, "Odds")
    check(page, "Odds calculator")
    press(page, "Pick cards for hand 1")
    press(page, "Ace of spades")
    press(page, "King of diamonds")
    expect(page.get_by_role("button", name="Ace of spades")).to_be_disabled()
    check(page, "Hand 2")
    press(page, "Seven of hearts")
    press(page, "Seven of clubs")
    press(page, "Add a hand")
    page.get_by_label("Hand 3", exact=True).fill("as")
    press(page, "Calculate")
    expect(page.get_by_text("As appears twice")).to_be_in_viewport(**WAIT)
    press(page, "Remove hand 3")
    press(page, "Calculate")
    expect(page.get_by_text("44.61%", exact=True)).to_be_in_viewport(**WAIT)
    check(page, "Equity")

    friend = phone()
    friend.goto(page.url)
    expect(friend.get_by_text("44.61%", exact=True)).to_be_in_viewport()
    friend.get_by_label("Game").select_option("razz")
    expect(friend.get_by_label("Board", exact=True)).to_be_hidden()
    expect(friend.get_by_label("Answer", exact=True)).not_to_contain_text(re.compile(r"\d%"))
