"""Three people in three browsers, on Postgres, Channels and Celery."""

from playwright.sync_api import expect

from tests.browser.conftest import WITH_MOTION
from tests.browser.table_page import DESKTOP, PHONE, SMALL_PHONE

AS_OPERATOR = """
from engine.table.commands import *
from tables.play.write_path import perform
from tables.models import Table
perform(Table.objects.get(key=%r).pk, %s)
"""


def test_a_side_pot_a_reload_and_a_timeout(site_shell, open_table, visitor):
    url = open_table(seats=3)

    def operator(command):
        site_shell(AS_OPERATOR % (url.split("/")[-2], command))

    operator("Pause(None)")
    ann = visitor(DESKTOP, **WITH_MOTION).visit(url).sit("Ann", 100)
    ben = visitor(PHONE, **WITH_MOTION).visit(url).sit("Ben", 500)
    cat = visitor(SMALL_PHONE).visit(url).sit("Cat", 500)
    operator("Resume(None)")

    ann.press("All in")
    ann.confirm("Raise to 100")
    ben.press("Call 95")
    cat.press("Call 90")
    ben.bet(60)

    expect(cat.button("Call 60")).to_be_enabled()
    cards = cat.cards()
    cat.page.reload()
    cat.await_connection()
    expect(cat.my_stack).to_have_text("400")
    assert (cat.cards(), len(set(cards) - {"??"})) == (cards, 2)
    cat.press("Call 60")
    expect(ann.page.locator(".pots")).to_contain_text("300")
    expect(ann.page.locator(".pots")).to_contain_text("120")

    operator("Configure(None, {'action_seconds': 3, 'time_bank_seconds': 0})")
    operator("Pause(None)")
    for board in (4, 5):
        for player in (ben, cat):
            expect(player.board).to_have_count(board)
            player.press("Check")
    for player in (ann, ben, cat):
        expect(player.log).to_contain_text("wins")
        # The felt soon clears, and after a tie a small one has room only for totals.
        player.press("Last hand")
        outcomes = player.page.locator(".outcomes")
        expect(outcomes).to_contain_text("Main pot")
        expect(outcomes).to_contain_text("Side pot")
        expect(outcomes.locator(f".card[data-card='{cards[0]}']")).to_be_visible()
        player.press("Close")

    operator("Resume(None)")
    expect(ann.log).to_contain_text("runs out of time")
