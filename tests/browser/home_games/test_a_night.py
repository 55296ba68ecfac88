"""A home game from the front page to the last payment: Ann hosts on a desktop, and Bob and Cat play on phones."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.home_games.visitor import play_hand

SHEET = "dialog[open]"


def test_a_whole_home_game(visitor):
    ann, bob, cat = visitor("Ann", 1440, 900), visitor("Bob", 360, 640), visitor("Cat", 390, 844)
    link = open_the_table(ann)
    seat_the_guests(link, ann, bob, cat)
    play_the_first_hand(ann, bob, cat)
    correct_and_rebuy(ann, bob, cat)
    hand_over_to_a_co_host(ann, bob, cat)
    show_a_guest_out(link, ann, bob, cat)
    end_and_settle_up(ann, bob, cat)


def open_the_table(ann):
    ann.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ann.page.goto("/")
    ann.page.get_by_role("link", name="Host a game").click()
    ann.fill("Your name", ann.name)
    ann.press("0.25/0.50")
    ann.sees("buy in for 10.00 to 100.00")
    ann.page.get_by_text("More options").click()
    ann.page.get_by_label("Approve seats and rebuys").check()
    ann.fill("Seconds to act", "900")
    ann.press("Open the table")

    ann.sees("This link works only on this computer", SHEET)
    ann.checks(SHEET)
    ann.press("Copy link")
    ann.sees("Copied", SHEET)
    link = ann.page.evaluate("navigator.clipboard.readText()")
    assert link == ann.page.url
    ann.press("Close")
    ann.sees("Invite friends", ".next-step")
    ann.press("Host", "Pause", "Close")  # So that no hand is dealt until everyone is there.
    ann.until(lambda view: view["paused"])
    return link


def seat_the_guests(link, ann, bob, cat):
    bob.asks_to_sit(link)
    ann.sees(f"{bob.name} asks to sit with 50.00", "#notices")
    cat.asks_to_sit(link)
    ann.sees(f"{bob.name} asks to sit with 50.00 +1 more", "#notices")
    ann.checks("#notices")
    ann.press("Approve")
    ann.sees(cat.name, "#notices")
    cat.until(lambda view: view["me"])
    ann.press("Decline")
    cat.until(lambda view: view["me"] is None)
    cat.fill("Buy-in", "20")
    cat.press("Sit down")
    ann.sees(f"{cat.name} asks to sit with 20.00", "#notices")
    ann.press("Approve")
    cat.until(lambda view: view["me"] and view["me"]["holding"] == 20_00)
    expect(bob.button("Host")).to_be_hidden()


def deal_one_hand(host, number):
    host.press("Resume")
    host.until(lambda view: view["hand"] and view["hand"]["number"] == number)
    host.press("Pause")
    host.sees("The game pauses after this hand", SHEET)
    host.press("Close")


def play_the_first_hand(ann, bob, cat):
    ann.press("Host")
    deal_one_hand(ann, 1)
    first = next(p for p in (ann, bob, cat) if p.view["me"]["seat"] == ann.view["turn"]["seat"])
    first.press("Ledger")
    first.sees("The hand in play counts once it ends", SHEET)
    first.press("Your turn: play now")
    play_hand(1, ann, bob, cat)


def correct_and_rebuy(ann, bob, cat):
    cat.press("Ledger")
    cat.sees(f"{cat.name} pays 0.50 to {ann.name}", SHEET)
    bob.press("Menu", "Add chips")
    bob.fill("Top up to", "80")
    bob.press("Top up")
    ann.press("Host")
    ann.sees(f"{bob.name} asks to add 30.50", SHEET)
    ann.press("Approve")
    ann.manages(cat.name)
    ann.fill("Correct the stack by", "500.00")
    ann.press("Take chips")
    ann.sees("takes no more than is in it", SHEET)
    ann.fill("Correct the stack by", "$5")
    ann.press("Add chips")
    ann.sees("Stack 24.50", SHEET)
    ann.checks(SHEET)
    ann.press("Sit out", "Back")
    ann.sees(f"{cat.name} Sitting out", SHEET)

    cat.sees("20.00+5.00*", SHEET)
    cat.sheet.get_by_text("What the hosts did").click()
    cat.sees(f"{ann.name} corrected {cat.name}'s stack by +5.00.", SHEET)
    cat.checks(SHEET)
    cat.press("Close")


def hand_over_to_a_co_host(ann, bob, cat):
    ann.manages(bob.name)
    ann.press("Make co-host", "Close")
    bob.press("Host", "Add a bot")
    bob.sees("Rockets Bot", SHEET)
    bob.checks(SHEET)
    bob.manages("Rockets")
    bob.press("Remove", "Remove")
    bob.sheet.get_by_label("Approve seats and rebuys").uncheck()
    bob.until(lambda view: not view["settings"]["approve_buy_ins"])

    bob.press("Game settings")
    bob.choose("Game", "Omaha")
    bob.fill("Small blind", "2")
    bob.fill("Big blind", "1")
    bob.sheet.get_by_text("More options").click()
    bob.fill("Seconds to act", "600")
    bob.press("Save changes")
    bob.sees("The small blind cannot be more than the big blind", SHEET)
    bob.checks(SHEET)
    bob.fill("Small blind", "0.5")
    bob.press("Save changes")
    bob.waits_for(SHEET, "hidden")
    wanted = {"games": ["omaha"], "small_blind": 50, "big_blind": 1_00, "max_buy_in": 200_00, "action_seconds": 600}
    cat.until(lambda view: view["settings"] == view["settings"] | wanted)

    bob.press("Host", "Call a bomb pot")
    deal_one_hand(bob, 2)
    play_hand(2, bob, ann)

    bob.press("Host")
    ann.press("Host")
    ann.manages(bob.name)
    ann.press("End co-hosting", "Back")
    bob.waits_for(SHEET, "hidden")


def show_a_guest_out(link, ann, bob, cat):
    ann.manages(cat.name)
    ann.press("Remove")
    ann.checks(SHEET)
    ann.press("Remove", "Replace the link", "Replace the link")
    new_link = ann.sheet.get_by_label("Link to the table").input_value()
    assert new_link != link
    bob.page.wait_for_url(new_link)
    assert cat.page.goto(link).status == 403
    cat.sees("A host has removed you")
    with cat.page.context.browser.new_context() as stranger:
        assert stranger.request.get(link).status == 404
    ann.press("Close")


def end_and_settle_up(ann, bob, cat):
    ann.press("Host", "End the game", "Cancel", "End the game", "End the game")
    ann.sees(f"{ann.name} pays 1.00 to {bob.name}", SHEET)
    ann.sheet.locator(".due", has_text=f"{ann.name} pays").get_by_role("button").click()
    ann.sees(f"{ann.name} paid 1.00 to {bob.name}", SHEET)
    ann.press("Copy for a chat")
    ann.sees("Copied", SHEET)
    assert ann.page.evaluate("navigator.clipboard.readText()").splitlines()[2:] == [
        *(f"{bob.name}: +1.50", f"{cat.name}: −0.50", f"{ann.name}: −1.00", ""),
        *(f"{cat.name} pays 0.50 to {bob.name}", f"{ann.name} paid 1.00 to {bob.name} ✓"),
    ]

    bob.press("Settle up")
    bob.sees(f"{cat.name} pays 0.50", SHEET)
    bob.checks(SHEET)
    cat.page.goto("/games/")
    cat.sees("You owe 0.50")
    cat.page.get_by_role("link", name=re.compile("'s game")).click()
    cat.sees(f"You owe {bob.name} 0.50.")  # She was removed, so it is for Bob or a host to record her payment.
    bob.page.goto(cat.page.url)
    bob.page.get_by_text("Record a different payment").click()
    bob.choose("From", cat.name)
    bob.choose("To", bob.name)
    bob.fill("Amount", "0.20")
    bob.press("Record payment")
    bob.sees(f"{cat.name} pays 0.30")
    bob.checks()
    bob.page.get_by_role("listitem").filter(has_text=f"{cat.name} paid 0.20").get_by_role("button", name="Undo").click()
    bob.sees(f"{cat.name} pays 0.50")
    bob.press("Mark paid")
    ann.sees("Nobody owes anything.", SHEET)

    ann.sheet.get_by_text("Text and spreadsheets").click()
    with ann.page.expect_download() as download:
        ann.sheet.get_by_role("link", name="Ledger CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [
        [row[column] for column in ("Player", "Bought in", "Corrections", "Cashed out", "Net")] for row in rows
    ] == [
        [bob.name, "80.50", "0.00", "82.00", "1.50"],
        ["Rockets", "50.00", "0.00", "50.00", "0.00"],
        [cat.name, "20.00", "5.00", "24.50", "-0.50"],
        [ann.name, "50.00", "0.00", "49.00", "-1.00"],
    ]
