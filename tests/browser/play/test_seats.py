"""Arriving, playing and leaving, at the real site."""

import re

from playwright.sync_api import expect


def test_a_stranger_names_themselves_picks_a_seat_and_is_seated(visitor, open_table):
    url = open_table(decimals=2, small_blind=25, big_blind=50, max_buy_in=10_000)
    sam = visitor().visit(url)
    expect(sam.page.get_by_label("Buy-in")).to_have_value("50.00")
    sam.press("Sit down")
    expect(sam.dock).to_contain_text("Type your name first.")
    sam.press("Take seat 3")
    sam.page.get_by_label("Your name").fill("Sam")
    sam.page.get_by_label("Buy-in").fill("2070")
    sam.press("Sit down")
    expect(sam.dock).to_contain_text("Did you mean 20.70?")
    sam.page.get_by_label("Buy-in").fill("101")
    sam.press("Sit down")
    expect(sam.dock).to_contain_text("The most you can bring is 100.00.")
    sam.sit("Sam", "60,5")
    expect(sam.my_seat).to_have_accessible_name("Seat 3, yours")
    expect(sam.log).to_contain_text("buys 60.50 in chips")


def test_a_namesake_is_told_their_new_name_and_sits_down_too(visitor, open_table):
    url = open_table()
    visitor().visit(url).sit("Sam")
    other = visitor().visit(url)
    other.page.get_by_label("Your name").fill("Sam")
    other.press("Sit down")
    other.press("No, I am somebody else")
    expect(other.page.get_by_text("is called Sam already, so you are Sam 2")).to_be_visible()
    other.press("Sit down")
    expect(other.my_seat).to_contain_text("Sam 2")


def test_a_hand_is_played_and_can_be_looked_at_again(heads_up):
    first, second = heads_up()
    expect(first.page).to_have_title(re.compile("Your turn"))
    expect(second.seat(first.my_seat.locator(".name").text_content()).locator(".card.back")).to_have_count(2)
    first.bet(30)
    second.press("Call 20")
    expect(first.board).to_have_count(3)
    second.bet(40)
    first.press("Fold")
    expect(second.log).to_contain_text("wins 60")
    second.press("Last hand")
    expect(second.page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("+30")


def test_chips_are_topped_up_by_hand_and_then_after_every_hand(heads_up):
    first, second = heads_up(500)
    first.press("Menu")
    first.press("Add chips")
    first.page.get_by_label("Top up to").fill("500")
    first.press("Top up")
    expect(first.page.get_by_role("dialog")).to_contain_text("You have that many chips already.")
    first.page.get_by_label("Auto top-up").check()
    first.press("Top up")
    first.press("Fold")
    expect(second.log).to_contain_text("buys 5 in chips")


def test_sitting_out_coming_back_and_giving_the_seat_to_the_next_in_line(heads_up, visitor):
    first, second = heads_up()
    waiter = visitor().visit(first.page.url)
    waiter.page.get_by_label("Your name").fill("Wanda")
    waiter.press("Join the waiting list")
    expect(waiter.dock).to_contain_text("number 1 on the waiting list")

    second.switch("Sit out next hand")
    expect(first.log).to_contain_text("sits out")
    first.press("Fold")
    second.press("I’m back")
    expect(first.log).to_contain_text("Hand 2")
    second.press("Menu")
    second.press("Leave table")
    second.press("Leave and cash out")

    expect(waiter.dock).to_contain_text("This seat is held for you")
    waiter.press("Sit down")
    expect(waiter.my_cards).to_have_count(2)


def test_a_seat_that_needs_approval_can_be_given_up(visitor, open_table):
    guest = visitor().visit(open_table(approve_buy_ins=True)).sit("Gus")
    expect(guest.dock).to_contain_text("Waiting for the host to approve your 1,000")
    guest.press("Cancel")
    guest.press("Take seat 5")
    expect(guest.my_seat).to_have_accessible_name("Seat 5, yours")


def test_a_watcher_chats_in_plain_text_and_can_be_hidden(visitor, open_table):
    url = open_table()
    player, watcher = visitor().visit(url).sit("Pat"), visitor().visit(url)
    watcher.press("Just watch")
    for person in (player, watcher):
        person.press("Chat and log")
    watcher.page.get_by_label("Name to chat under").fill("Wes")
    watcher.press("Join chat")
    watcher.page.get_by_label("Message").fill("<b>nice</b> hand")
    watcher.press("Send")
    chat = player.page.get_by_role("log", name="Chat")
    expect(chat).to_contain_text("<b>nice</b> hand")
    player.press("Hide Wes")
    expect(chat).to_be_empty()
    player.press("Show Wes")
    expect(chat).to_contain_text("nice")


def test_a_name_given_before_just_watching_is_the_one_to_chat_under(visitor, any_table):
    watcher = visitor().visit(any_table)
    watcher.page.get_by_label("Your name").fill("Wilma")
    watcher.press("Just watch")
    watcher.press("Chat and log")
    watcher.page.get_by_label("Message").fill("hello")
    watcher.press("Send")
    expect(watcher.page.get_by_role("log", name="Chat")).to_contain_text("Wilma")
