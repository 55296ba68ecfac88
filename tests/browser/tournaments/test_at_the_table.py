"""Moves, purchases and deals. A manual tournament has no pauses between hands, which keeps these short."""

from playwright.sync_api import expect

from tests.browser.table_page import SMALL_PHONE

# A toast may be gone before a slow machine looks.
KEEP_TOASTS = """window.toasted = "";
    new MutationObserver(() => (window.toasted += document.getElementById("toasts")?.textContent))
        .observe(document, { childList: true, subtree: true })"""


def test_a_moved_player_is_followed_by_every_page_and_watchers_are_offered_another_table(entrant, on_server, site):
    key = on_server("open_tournament", seats=2, split=[10_000], manual=True)
    moves = "Lea"
    mover = entrant().register(f"{site.url}/tournaments/{key}/", moves)
    on_server("enter", key, "Max", "Nia", "Oz")
    on_server("host", key, "start")
    (stays, fourth), hers = sorted(on_server("tables", key), key=lambda names: moves in names)
    expect(mover.my_seat).to_be_visible()
    mover.page.add_init_script(KEEP_TOASTS)
    old_table = mover.page.url
    cut_off = mover.in_another_tab().with_breakable_connection().visit(old_table)
    expect(cut_off.standing).to_contain_text("Rank")
    watcher = entrant().visit(old_table)

    on_server("play", key, stays, fourth)
    cut_off.cut()
    on_server("play", key, moves, *hers)
    expect(mover.seat(stays)).to_be_visible()
    assert "You have been moved to" in mover.page.evaluate("toasted")
    expect(mover.alarm).to_contain_text("failed the shuffle check")  # The test stacked the deck at her old table.

    assert cut_off.page.url == old_table
    cut_off.mend()
    expect(cut_off.seat(stays)).to_be_visible()
    mover.page.goto(old_table)
    expect(mover.seat(stays)).to_be_visible()
    assert "You have been moved to" in mover.page.evaluate("toasted")

    watcher.press("Watch")
    expect(watcher.seat(moves)).to_be_visible()
    expect(watcher.standing).to_contain_text("Players 2")
    mover.visit(f"{old_table}#watch")
    mover.press("Back to your seat")
    expect(mover.my_seat).to_contain_text(moves)


def test_a_rebuy_an_add_on_and_a_deal(entrant, on_server, site):
    buying = {"rebuys": 1, "rebuy_levels": 1, "add_on_chips": 500, "add_on_price": 50}
    key = on_server("open_tournament", split=[7_000, 3_000], **buying)
    url = f"{site.url}/tournaments/{key}/"
    pia, rex = entrant(SMALL_PHONE).register(url, "Pia"), entrant(SMALL_PHONE).register(url, "<b>Rex</b>")
    on_server("enter", key, "Sol")
    on_server("host", key, "start")

    expect(rex.standing).to_contain_text("Rank")
    on_server("play", key, "Pia", "<b>Rex</b>", "Sol")
    on_server("give_up", key, "Sol")
    rex.press("Rebuy for 100")
    expect(pia.log).to_contain_text("<b>Rex</b> rebuys 1,000 in chips")
    pia.press("Tournament")
    pia.press("Add on 500 chips for 50")
    expect(pia.sheet).to_be_hidden()
    expect(pia.standing).to_contain_text("Rank 1/2 2nd pays 135")

    on_server("host", key, "set_level", 2)
    pia.press("Tournament")
    pia.press("Propose a deal by chip count")
    expect(pia.sheet).to_be_hidden()
    on_server("play", key, "Pia")
    expect(rex.sheet).to_contain_text("Pia proposes to end the tournament")
    assert rex.faults() == []
    rex.press("Agree to")
    expect(pia.sheet.get_by_role("row", name="<b>Rex</b>")).to_contain_text("Agrees")
    pia.press("Agree to")
    expect(pia.sheet).to_contain_text("You won the tournament")
    expect(rex.sheet).to_contain_text("You finished 2nd of 3")


def test_going_out_offers_re_entry_and_sitting_out_means_being_blinded_off(entrant, on_server, site):
    key = on_server("open_tournament", re_entries=1, late_levels=1, manual=True)
    tia = entrant().register(f"{site.url}/tournaments/{key}/", "Tia")
    on_server("enter", key, "Uma", "Vic")
    on_server("host", key, "start")
    expect(tia.my_seat).to_be_visible()
    on_server("play", key, "Uma", "Tia")
    expect(tia.sheet).to_contain_text("You finished 3rd of 3")
    tia.press("Keep watching")
    tia.press("Re-enter for 100")
    expect(tia.my_stack).to_have_text("1,000")

    tia.press("Menu")
    expect(tia.button("Leave table").or_(tia.button("Add chips"))).to_have_count(0)
    tia.page.get_by_label("Sit out").check()
    tia.press("Close")
    expect(tia.dock).to_contain_text("being blinded off")
    on_server("host", key, "pause")
    tia.press("I’m back")
    expect(tia.standing).to_contain_text("paused")
    on_server("play", key, "Uma")
    expect(tia.dock).to_contain_text("The site's operator has paused the tournament")
