"""A club's season on two phones, from a first game online to a crowned winner."""

import re

from playwright.sync_api import expect

from tests.browser.home_games.visitor import Visitor, play_hand
from tests.browser.table_page import SMALL_PHONE

SHEET = "dialog[open]"


def test_a_whole_season(visitor, site):
    ann, bob = (Visitor(visitor(SMALL_PHONE, base_url=site.url).page, name) for name in ("Ann", "Bob"))
    play_online(ann, bob)
    club = keep_the_group(ann)
    follow(ann, "Seasons")
    ann.page.get_by_role("button", name="ranked by net").click()
    enter_a_night(ann, bob, club)
    correct_the_night(ann, bob, club)
    lose_a_member(ann, bob, club)
    settle_up(ann, bob, club)
    crown_the_winner(ann, club)


def follow(member, link):
    member.page.get_by_role("link", name=link, exact=True).first.click()


def play_online(ann, bob):
    """Ann wins 0.50 from Bob."""
    ann.page.goto("/")
    ann.page.get_by_role("link", name="Host a game").click()
    ann.fill("Your name", ann.name)
    ann.press("0.25/0.50")
    ann.page.get_by_text("More options").click()
    ann.fill("Seconds to act", "900")
    ann.press("Open the table", "Close")
    bob.asks_to_sit(ann.page.url)
    ann.until(lambda view: view["hand"])
    ann.press("Host", "Pause", "Close")
    play_hand(1, ann, bob)
    ann.press("Host", "End the game", "End the game")
    ann.sees(f"{bob.name} pays 0.50 to {ann.name}", SHEET)


def keep_the_group(ann):
    follow(ann, "Keep this group")
    ann.fill("Name of the club", "Thursday club")
    ann.fits()
    ann.press("Found the club")
    ann.sees("You are owed 0.50")
    ann.fits()
    return ann.page.url


def enter_a_night(ann, bob, club):
    ann.page.goto(club)
    follow(ann, "Enter a past night")
    follow(ann, "Nets")
    ann.page.wait_for_url("**?as=nets")
    for row, (name, net) in enumerate([(ann.name.upper(), "-12"), (bob.name, "-8"), ("Cat", "20")]):
        ann.page.get_by_label("Name", exact=True).nth(row).fill(name)
        ann.page.get_by_label("Net", exact=True).nth(row).fill(net)
    ann.fits()
    ann.press("Save the night")
    ann.page.wait_for_url(re.compile(r"/nights/\d+/$"))


def correct_the_night(ann, bob, club):
    bob.page.goto(club)
    bob.sees("You owe 8.50")
    follow(ann, "Correct")
    ann.page.wait_for_url("**/correct/")
    ann.page.locator("[value='-12.00']").fill("-15")
    ann.page.locator("[value='-8.00']").fill("-5")
    ann.press("Save the correction")
    ann.sees("Record of changes")
    ann.checks()
    bob.page.reload()
    bob.sees("You owe 5.50")
    bob.fits()


def lose_a_member(ann, bob, club):
    follow(bob, "Members")
    bob.page.get_by_role("listitem").filter(has_text=bob.name).get_by_role("link", name="Edit").click()
    bob.page.get_by_text("Leave the club").click()
    bob.press("Leave")
    bob.page.wait_for_url("**/clubs/")
    assert bob.page.request.get(club).status == 404
    follow(ann, "Members")
    expect(ann.page.get_by_role("listitem").filter(has_text=bob.name)).to_contain_text("Left")
    ann.fits()


def settle_up(ann, bob, club):
    """Bob's debt has stayed in the books."""
    ann.page.goto(f"{club}balance/")
    ann.sees(f"{bob.name} pays 5.50 to Cat")
    ann.fits()
    for due in (1, 0):
        ann.press("Mark paid")
        expect(ann.page.get_by_role("button", name="Mark paid")).to_have_count(due)
    ann.sees("Nobody owes anything.")


def crown_the_winner(ann, club):
    follow(ann, "Standings")
    ann.page.get_by_text("End the season").click()
    ann.fits()
    ann.press("Crown the winner")
    ann.sees("Cat", ".season-winners")
    ann.page.goto(club)
    ann.sees("Cat", ".season-winners")
    ann.checks()
    follow(ann, "Cat")
    ann.sees("20.00")
    ann.fits()
