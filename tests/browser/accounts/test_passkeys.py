"""Passkeys, with Chromium's virtual authenticator."""

from playwright.sync_api import expect

from tests.browser import axe

PHONE_WITH_A_LOCK = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def test_a_guest_keeps_their_account_in_one_tap_and_logs_back_into_the_game(visitor, site, open_table):
    sam = visitor()
    page, link = sam.page, open_table().replace("127.0.0.1", "localhost")
    device = page.context.new_cdp_session(page)
    device.send("WebAuthn.enable")
    device.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE_WITH_A_LOCK})
    sam.visit(link).sit("Sam")
    page.goto(f"http://localhost:{site.port}/account/")
    expect(page.locator("main")).to_contain_text("tied to this site's address, localhost")
    sam.press("Keep my account with a passkey")
    page.get_by_role("link", name="Passkeys").click()
    sam.press("Add a passkey")
    expect(page.get_by_role("alert")).to_contain_text("has a passkey for your account already")
    assert axe.faults(page, "main") == []
    sam.press("Remove")
    expect(page.locator("main")).to_contain_text("your only way to log in")

    page.context.clear_cookies()
    sam.visit(link)
    page.get_by_role("link", name="Log in").click()
    sam.press("Use a passkey")
    expect(sam.my_seat).to_contain_text("Sam")
