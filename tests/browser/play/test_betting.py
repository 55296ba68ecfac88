"""Sizing a bet, and the guards against a wrong tap."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.play.situations import flop, my_turn
from tests.browser.table_page import DESKTOP
from tests.browser.taps import hurry
from tests.engine.hand.dealer import stacked


@pytest.fixture
def to_act(fake_table):
    """Puts the page on the button at 5/10, after three calls."""
    player, table = fake_table(DESKTOP)
    table.deal().play(until=my_turn).show().wait()
    return player, table


def test_presets_slider_and_typing_set_the_amount_that_the_button_sends(to_act):
    player, table = to_act
    player.press("2.5 BB")
    expect(player.button("Raise to 25")).to_be_enabled()
    player.page.get_by_role("slider").press("ArrowRight")
    expect(player.button("Raise to 35")).to_be_enabled()
    player.page.get_by_role("slider").press("End")
    expect(player.button("Raise to 1,000")).to_be_enabled()
    for wrong in ("19", "1,001", "20.5", "lots"):
        player.page.get_by_label("Amount").fill(wrong)
        expect(player.button("Raise")).to_be_disabled()
        expect(player.dock).to_contain_text("From 20 to 1,000")
    player.bet(" 77")
    assert table.moves(1) == [("raise", 77)]


def test_pot_presets_count_the_call_and_can_be_edited(fake_table):
    player, table = fake_table()
    table.open(seats=2, decimals=2, small_blind=25, big_blind=50).deal().play(until=flop).act("bet", 100).show().wait()
    player.press("Pot")
    expect(player.button("Raise to 4.00")).to_be_enabled()
    player.press("Menu")
    player.page.get_by_label("Pot size 1").fill("40")
    player.press("Close")
    player.press("40%")
    expect(player.button("Raise to 2.20")).to_be_enabled()
    player.bet("2,5")
    assert table.moves(1) == [("raise", 250)]


def test_the_call_locks_for_a_moment_when_its_price_changes(fake_table):
    player, table = fake_table()
    table.deal().act("call").act("call").show().wait()
    table.act("raise", 300).show()
    expect(player.button("Call 300")).to_be_disabled()
    expect(player.button("Fold")).to_be_enabled()
    table.wait()
    player.press("Call 300")
    assert table.moves(1) == [("call", 300)]


def test_all_in_takes_two_separate_taps(to_act):
    player, table = to_act
    player.press("All in")
    player.button("Raise to 1,000").dblclick()
    expect(player.button("Raise to 1,000")).to_contain_text("Tap again")
    table.wait()
    assert table.received == []
    player.press("Raise to 1,000")
    assert table.moves(1) == [("raise", 1000)]


def test_folding_when_a_check_is_free_asks_again(fake_table):
    player, table = fake_table()
    table.deal().play(until=flop).play(until=my_turn).show().wait()
    player.press("Fold")
    expect(player.button("Fold")).to_contain_text("Check is free")
    table.wait()
    player.press("Check")
    assert table.moves(1) == [("check", None)]


def test_a_click_shows_at_once_and_is_put_right_if_refused(to_act):
    player, table = to_act
    table.is_answering = False
    player.press("Call 10")
    expect(player.my_stack).to_have_text("990")
    table.moves(1)
    table.send("refused", id=table.received[0]["id"], code="price_changed", message="The price changed.", context={})
    expect(player.toasts).to_contain_text("The price changed.")
    expect(player.my_stack).to_have_text("1,000")
    table.wait()
    expect(player.button("Call 10")).to_be_enabled()


def test_a_pre_action_is_played_in_turn(fake_table):
    player, table = fake_table()
    cases = [("Check / fold", None), ("Check / fold", 50), ("Check", None), ("Call any", 50)]
    for count, (choice, bet) in enumerate(cases, 1):
        table.open().deal().play(until=flop).show().wait()
        player.page.get_by_role("checkbox", name=choice, exact=True).check()
        table.act("bet" if bet else "check", bet).show().play(until=my_turn).show().moves(count)
    assert table.moves(4) == [("check", None), ("fold", None), ("check", None), ("call", 50)]


def test_a_pre_action_is_dropped_when_it_no_longer_means_the_same(fake_table):
    player, table = fake_table()
    chosen = player.page.get_by_role("checkbox", checked=True)
    table.deal().show().wait()
    player.page.get_by_role("checkbox", name="Call 10").check()
    table.act("raise", 30).show()
    expect(chosen).to_have_count(0)
    table.play(until=my_turn).act("call").show().wait()
    player.page.get_by_role("checkbox", name="Call any").check()
    table.play(until=flop).show()
    expect(chosen).to_have_count(0)
    table.play(until=my_turn).show().wait()
    expect(player.button("Check")).to_be_enabled()
    assert table.received == []


def test_no_real_button_takes_the_place_of_a_pre_action(fake_table):
    player, table = fake_table()
    table.deal().show()
    spots = [label.bounding_box() for label in player.page.locator("#pre-actions label").all()]
    table.play(until=my_turn).show().wait()
    for spot in spots:
        player.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] - 1)
    player.press("Fold")
    assert table.moves(1) == [("fold", None)]
    expect(player.page.get_by_role("button", name=re.compile("^(Fold|Check|Call|Bet|Raise)"))).to_have_count(3)


def test_hotkeys_act_but_not_while_typing(to_act):
    player, table = to_act
    player.page.keyboard.type("tfc")
    expect(player.page.get_by_label("Message")).to_have_value("fc")
    player.page.get_by_label("Message").blur()
    player.page.keyboard.type("3r")
    assert table.moves(1) == [("raise", 30)]


def test_quick_taps_that_are_meant_all_count_and_a_doubled_hotkey_does_not(to_act):
    player, table = to_act
    hurry(player.page)  # The page's clock stands still, so these taps come with no time between them.
    player.press("All in")
    player.page.keyboard.type("rr")
    expect(player.button("Raise to 1,000")).to_contain_text("Tap again")
    for preset in ("2 BB", "3 BB", "3 BB"):
        player.press(preset)
    player.press("Raise to 30")
    assert table.moves(1) == [("raise", 30)]

    table.open("27-triple", 2).deal().play(until=lambda state: state.hand.phase == "discard" and my_turn(state))
    table.show().wait()
    for place in (0, 1, 2, 2):
        player.my_cards.nth(place).click(position={"x": 8, "y": 30})
    player.press("Discard 2")
    assert table.moves(2)[1] == ("discard", None)


def test_on_an_open_pair_only_the_small_bet_and_the_big_bet_can_be_chosen(fake_table):
    player, table = fake_table()
    table.open("stud", seats=2, big_bet_on_open_pair=True).shuffle = stacked("AsKs2c AhKh9c 7d 9d")
    table.deal().play(until=lambda state: state.hand.street and state.clock and my_turn(state)).show().wait()
    player.page.get_by_label("Amount").fill("15")
    expect(player.page.get_by_text("Either 10 or 20")).to_be_visible()
    player.press("20")
    player.press("Bet 20")
    assert table.moves(1) == [("bet", 20)]


def test_a_player_changes_language_in_mid_hand_and_bets_with_its_separators(heads_up):
    player, other = heads_up(2000, action_seconds=600)
    page, cards = player.page, player.cards()
    player.press("Menu")
    player.press("Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#presets")).to_contain_text("2,5 BB")
    assert player.cards() == cards
    page.locator("#amount").fill("1,500")
    expect(page.locator("#amount-problem")).to_contain_text(re.compile(r"1500.* 1,5\b"))
    expect(page.locator("#raise")).to_be_disabled()
    page.locator("#amount").fill("1.500")
    page.locator("#raise").click()
    expect(other.button("Call 1,490")).to_be_visible()
