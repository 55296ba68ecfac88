"""A server that cheats is caught, and the player cannot miss it."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.play.shuffle.offline import save_and_verify
from tests.browser.play.situations import flop, my_turn
from tests.browser.play.test_layout import FAULTS
from tests.browser.table_page import SMALL_PHONE


def other_than(card):
    return "As" if card != "As" else "Ks"


def swap_a_board_card(frame):
    for event in frame["events"]:
        if event["type"] == "board":
            event["cards"][0] = event["openings"][0]["card"] = other_than(event["cards"][0])


def draw_another_card(frame):
    board = frame["view"]["hand"]["boards"][0]
    board[0] = other_than(board[0])


def leave_out_the_shuffle(frame):
    frame["events"] = [event for event in frame["events"] if event["type"] != "shuffle"]


def shows_an_unchecked_card(dealer):
    dealer.fair_hand().lie = draw_another_card
    dealer.play(until=flop).show()


def deals_with_no_proof(dealer):
    dealer.seal().lie = leave_out_the_shuffle
    dealer.deal().show()


def seals_again_unseen(dealer):
    before = dealer.table
    dealer.seal().table = before
    dealer.fair_hand()


def seals_again_during_a_reload(dealer):
    before = dealer.table
    dealer.seal().table = before
    dealer.reload().fair_hand()


def seals_again_under_another_number(dealer):
    before = dealer.table
    dealer.seal().table = replace(before, hand_number=1)
    dealer.fair_hand()


def deals_the_hand_again(dealer):
    before = dealer.table
    dealer.fair_hand().table = before
    dealer.fair_hand()


CHEATS = {
    shows_an_unchecked_card: "showed a card that was not dealt",
    deals_with_no_proof: "dealt with no proof",
    seals_again_unseen: "swapped for another",
    seals_again_during_a_reload: "swapped for another",
    seals_again_under_another_number: "swapped for another",
    deals_the_hand_again: "swapped for another",
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_what_only_a_page_at_the_table_can_see_is_caught(dealt_by, cheat):
    player, dealer = dealt_by()
    cheat(dealer)
    expect(player.alarm).to_contain_text(CHEATS[cheat])
    expect(player.mark).to_contain_text("Check failed")


def test_the_alarm_stays_until_it_is_acknowledged_and_leaves_evidence(dealt_by, open_table):
    player, dealer = dealt_by(SMALL_PHONE, seats=6)
    page = player.page
    dealer.fair_hand().lie = swap_a_board_card
    player.press("Menu")
    dealer.play(until=flop).play(until=my_turn).show().wait()
    expect(player.alarm).to_contain_text("Hand 1 at Friday night failed the shuffle check. A card is not the one")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page).to_have_title(re.compile("^⚠ Shuffle check failed"))
    expect(player.button("Check").first).to_be_enabled()
    assert page.evaluate(FAULTS) == []

    # The log that the page is given on its return is an honest one.
    dealer.lie = None
    dealer.reload()
    expect(player.mark).to_contain_text("Check failed")
    dealer.play().fair_hand()
    expect(player.mark).to_contain_text("Verified")
    elsewhere = type(player)(page.context.new_page()).visit(open_table())
    expect(elsewhere.alarm).to_contain_text("Hand 1 at Friday night failed")

    player.press("Details")
    status, verdict = save_and_verify(page, page.get_by_label("Save receipt of hand 1").first)
    assert (status, verdict["reason"]) == (1, "bad_opening")
    page.clock.resume()  # axe needs timers.
    assert axe.serious_faults(page) == []
    player.press("Close")
    assert axe.serious_faults(page) == []
    player.press("Got it")
    for each in (player, elsewhere):
        expect(each.alarm).to_be_empty()
    expect(page).not_to_have_title(re.compile("failed"))
