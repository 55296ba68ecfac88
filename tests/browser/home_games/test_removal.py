"""A host mutes, removes and lets back a guest, at a table without spectators."""

from playwright.sync_api import expect

from tests.browser.home_games.visitor import play_hand

SHEET = "dialog[open]"


def test_a_guest_is_muted_removed_and_let_back(visitor):
    ann, bob, cat = visitor("Ann", 360, 640), visitor("Bob", 360, 640), visitor("Cat", 360, 640)
    ann.page.goto("/new/")
    ann.fill("Your name", ann.name)
    ann.press("0.25/0.50")
    ann.page.get_by_text("More options").click()
    ann.page.get_by_label("No spectators").check()
    ann.page.locator("[name=same_stack_minutes]").fill("60")
    ann.fill("Seconds to act", "900")
    ann.press("Open the table", "Close")
    link = ann.page.url
    bob.asks_to_sit(link)
    ann.until(lambda view: view["turn"])
    ann.press("Host", "Pause", "Close")

    cat.page.goto(link)
    cat.sees("no spectators".upper(), "#stage")
    cat.asks_to_sit(link)
    cat.until(lambda view: view["me"] and view["hand"])
    expect(cat.page.locator("#shuffle-mark")).not_to_have_attribute("data-verdict", "limited")
    expect(cat.page.locator("#shuffle-alarm")).to_be_empty()
    play_hand(1, ann, bob)

    ann.press("Host")
    ann.manages(bob.name)
    ann.fill("Correct the stack by", "2070")
    ann.press("Add chips")
    ann.sees("Did you mean 20.70?", SHEET)
    ann.press("Mute")
    ann.sees("Muted", SHEET)
    bob.press("Chat and log")
    expect(bob.page.get_by_label("Message")).to_have_attribute("placeholder", "A host has muted you")
    ann.press("Remove")
    ann.sheet.get_by_label("Also replace the link").check()
    ann.checks(SHEET)
    ann.press("Remove")
    ann.page.wait_for_url(lambda url: url != link)
    expect(ann.sheet.get_by_label("Link to the table")).to_have_value(ann.page.url)
    cat.page.wait_for_url(ann.page.url)
    bob.sees("removed you")
    bob.page.get_by_role("link", name="See your result").click()
    bob.sees(f"You owe {ann.name} 0.50.")
    expect(bob.page.get_by_role("main")).not_to_contain_text(cat.name)
    bob.checks()

    ann.press("Close", "Ledger")
    ann.sheet.get_by_text("Record a different payment").click()
    ann.choose("From", bob.name)
    ann.choose("To", ann.name)
    ann.sheet.get_by_label("Amount").fill("050")
    ann.press("Record payment")
    ann.sees("Did you mean 0.50?", SHEET)
    ann.press("Close", "Host")
    ann.sees(f"{bob.name} Removed", ".unseated")
    ann.press("Let back")
    ann.until(lambda view: not view["shut_out"])
    bob.page.goto(ann.page.url)
    bob.fill("Buy-in", "20")
    bob.press("Sit down")
    bob.sees("you must bring at least the 49.50 that you left with")
    bob.fill("Buy-in", "49.50")
    bob.press("Sit down")
    bob.until(lambda view: view["me"])
