"""Two browsers and the started site, one of them on plain HTTP."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.play.shuffle.offline import save_and_verify
from tests.browser.table_page import DESKTOP
from tests.conftest import PLAIN_HOST


def fold_until_verified(*players):
    """A busy machine may be too slow for a seed, so it may take more than one hand."""
    for hand in range(1, 11):
        for player in players:
            expect(player.log).to_contain_text(f"Hand {hand} ·")
        if all("Verified" in player.mark.inner_text() for player in players):
            return hand
        fold(*players)
    raise AssertionError("No hand was verified.")


def fold(*players):
    next(player for player in players if player.page.locator(".mine.acting").count()).press("Fold")


def test_two_players_verify_one_deal_at_the_table_offline_and_in_the_replayer(open_table, visitor):
    url = open_table(seats=2)
    ann = visitor(DESKTOP).visit(url).sit("Ann")
    ben = visitor().visit(url.replace(urlsplit(url).hostname, PLAIN_HOST)).sit("Ben")
    assert ben.page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    hand = fold_until_verified(ann, ben)
    assert ann.mark.inner_text().split() == ben.mark.inner_text().split()

    page = ben.page
    page.reload()
    ben.mark.click()
    expect(page.get_by_role("dialog")).to_contain_text("can still read every card")
    fingerprint = page.locator("#shuffle-latest code").inner_text()
    expect(ann.mark).to_have_text(f"Verified {fingerprint[:9]}")
    status, verdict = save_and_verify(page, page.get_by_label(f"Save receipt of hand {hand}"))
    assert (status, verdict["status"]) == (0, "verified")
    assert {bool(value) for value in verdict["witness"].values()} == {True}
    ben.press("Close")
    fold(ann, ben)

    expect(ben.log.locator("[data-event=award]")).to_have_count(min(hand, 2))
    ben.press("Last hand")
    page.goto(page.get_by_role("link", name="Replay this hand").evaluate("link => link.href"))
    page.get_by_text("Shuffle check: Verified").click()
    expect(page.locator("#receipt")).to_contain_text(fingerprint)
    assert save_and_verify(page, ben.button("Save receipt")) == (status, verdict)

    receipt = page.evaluate("async () => (await fetch(document.getElementById('receipt').dataset.url)).json()")
    page.route("**/receipt/", lambda route: route.fulfill(json=receipt | {"slots": receipt["slots"][::-1]}))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("This hand failed the shuffle check")
    page.route("**/receipt/", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.locator("#receipt")).to_contain_text("there is nothing to check")
