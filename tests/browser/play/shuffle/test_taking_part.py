"""The page pledges, reveals and keeps its own notes, whatever happens to it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine.table import commands
from engine.table.state import Offer
from tests.browser.play.shuffle.dealer import Dealer
from tests.browser.play.situations import flop, my_turn

NO_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("Forbidden"); } });
    Object.defineProperty(document, "hidden", { value: true })"""


@pytest.mark.parametrize("script", ["", NO_STORAGE], ids=["usual", "hidden and with no storage"])
def test_hand_after_hand_is_verified_each_with_a_seed_of_its_own(dealt_by, script):
    player, dealer = dealt_by(script=script)
    for _ in range(2):
        dealer.fair_hand().play().show()
        fingerprint = [event for event in dealer.log if event["type"] == "shuffle"][-1]["fingerprint"]
        expect(player.mark).to_have_text(f"Verified {fingerprint[:9]}")
    assert len(set(dealer.revealed)) == 2
    expect(player.alarm).to_be_empty()


def test_a_seed_survives_reloads_and_reconnections_and_is_never_sent_after_the_deal(dealt_by):
    player, dealer = dealt_by()
    dealer.refusal = "busy"
    dealer.seal()
    dealer.refusal = None
    dealer.reload().reconnect().deal().show()
    expect(player.mark).to_contain_text("Verified")
    dealer.play(until=flop).reload().reconnect().play().show()
    expect(player.mark).to_contain_text("Verified")
    assert dealer.revealed == dealer.revealed[:1] * 3


def test_one_tab_reveals_the_seed_that_another_pledged_and_both_verify(dealt_by, any_table):
    first, dealer = dealt_by()
    second = type(first)(first.page.context.new_page())
    other = Dealer(second.page).open(seats=3).visit_in_another_tab(any_table).hears(1)
    other.offered = dealer.offered
    sealed = other.seal().table
    other.deal().show()
    expect(second.mark).to_contain_text("Verified")

    # The first tab lags, and sees the seal only now.
    dealer.become(sealed, []).show().become(other.table, other.log).show()
    expect(first.mark).to_contain_text("Verified")
    assert dealer.hears(2).revealed == []


@pytest.mark.parametrize("code", ["not_seated", "unavailable"])
def test_a_refused_seed_troubles_nobody_and_the_next_hand_recovers(dealt_by, code):
    player, dealer = dealt_by()
    dealer.refusal = code
    dealer.fair_hand().play(until=my_turn).show()
    player.page.clock.run_for(1000)
    expect(player.mark).to_contain_text("Cards match")
    expect(player.button("Fold")).to_be_enabled()
    expect(player.toasts).to_be_empty()

    # With no pledge in it, the next hand is sealed and dealt in one frame.
    dealer.refusal = None
    dealer.play().do(commands.Deal()).show().hears(3).play().fair_hand()
    expect(player.mark).to_contain_text("Verified")


def test_a_pledge_is_renewed_before_the_server_forgets_it(dealt_by):
    player, dealer = dealt_by()
    player.page.evaluate("() => { const then = Date.now(); Date.now = () => then + 45 * 60_000; }")
    dealer.show().hears(2)


def test_a_seed_is_not_revealed_for_a_second_manifest(dealt_by):
    player, dealer = dealt_by()
    pledge = dealer.offered["0"].pledge
    dealer.seal().do(commands.Void(1, "")).show()
    expect(player.log).to_contain_text("The deck that was sealed for hand 1 is called off")
    (seed,) = dealer.revealed
    dealer.offered = {"0": Offer(pledge)}
    dealer.seal()
    assert dealer.revealed == [seed]
    dealer.offered = {"0": Offer(seed=seed)}
    dealer.deal().show()
    player.mark.click()
    expect(player.page.get_by_role("dialog")).to_contain_text("Hand 1: Cards match")
    expect(player.page.get_by_role("dialog")).to_contain_text("1 sealed deck was called off before this one")


def test_a_missing_seed_is_not_passed_off_as_verified(dealt_by):
    player, dealer = dealt_by()
    dealer.with_a_silent_player().fair_hand()
    expect(player.mark).to_contain_text("Seed missing")
    dealer.play().fair_hand()
    player.mark.click()
    expect(player.page.get_by_role("dialog")).to_contain_text("Of the last 2, 1 had a seed missing")


def test_missed_frames_are_made_up_for_and_raise_no_alarm(dealt_by):
    player, dealer = dealt_by()
    dealer.fair_hand().play(until=flop)
    dealer.unsent, dealer.version = [], dealer.version + 1
    dealer.send_frame()
    dealer.hears(4).play().show()
    expect(player.mark).to_contain_text("Verified")


def test_a_hand_from_before_decks_were_sealed_is_not_checked(dealt_by):
    player, dealer = dealt_by()
    super(Dealer, dealer).do(commands.Deal(0)).show()
    expect(player.mark).to_have_text("Not checked")
    expect(player.alarm).to_be_empty()


def test_a_site_that_was_restored_from_a_backup_may_deal_a_hand_again(dealt_by):
    player, dealer = dealt_by()
    backup = dealer.table
    dealer.fair_hand()
    dealer.table, dealer.log = backup, []
    player.page.clock.set_system_time("2100-01-01")
    dealer.reload().fair_hand()
    expect(player.mark).to_contain_text("Verified")


def test_whoever_is_sealed_into_the_next_hand_is_told_so(dealt_by):
    player, dealer = dealt_by()
    me = dealer.people[0]
    dealer.seal().do(commands.SitOut(me))
    dealer.become(replace(dealer.table, paused=True), []).show()
    expect(player.dock).to_contain_text("You are in the next hand, and sit out after it")
    expect(player.my_seat).not_to_contain_text("Sitting out")
    expect(player.page.locator("#subtitle")).to_have_text("Pausing")
    expect(player.page.locator("#leave-note")).to_contain_text("You are already in the next hand")
    dealer.do(commands.Leave(me)).show()
    expect(player.dock).to_contain_text("You are in the next hand, and leave after it")
