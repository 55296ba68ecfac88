"""A game on a shared site, through a restart and a lost cookie."""

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.table_page import DESKTOP, SMALL_PHONE


def test_three_phones_join_one_loses_its_cookies_and_the_ledger_has_four_lines(shared_site, faraway_visitor):
    shared_site.share()
    ann, hana = faraway_visitor(DESKTOP), faraway_visitor(SMALL_PHONE)
    phones = {"Bob": faraway_visitor(), "Cy": faraway_visitor(), "Hana": hana}
    ann.page.goto(f"{shared_site.shared_url}/new/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_text("More options").click()
    ann.page.get_by_label("Seconds to act").fill("900")
    ann.press("Open the table")
    link = ann.page.locator("#invite-link").input_value()
    assert link.startswith(f"{shared_site.shared_url}/t/")
    for button in ("Close", "Host", "Pause", "Close"):
        ann.press(button)
    for name, phone in phones.items():
        phone.visit(link).sit(name, 777)

    hana.page.goto("about:blank")
    shared_site.stop()
    hana.page.context.clear_cookies()
    shared_site.share()
    hana.visit(link)
    expect(hana.page.get_by_role("link", name="Log in")).to_be_visible()
    hana.page.get_by_label("Your name").fill("hana")
    hana.press("Sit down")
    expect(hana.page.get_by_role("heading", name="Is that you?")).to_be_visible()
    assert axe.faults(hana.page, "main") == []
    hana.press("Yes, ask the host")
    expect(hana.page.get_by_role("heading", name="Waiting for the host")).to_be_visible()
    expect(ann.page.locator("#claims")).to_contain_text("Hana 2 says they are Hana")
    ann.press("Give the place")
    expect(hana.my_seat).to_contain_text("Hana")
    expect(hana.my_stack).to_have_text("777")
    expect(ann.page.locator("#claims")).to_be_empty()

    ann.page.goto(f"{link}ledger/")
    ann.page.get_by_text("One person is listed twice").click()
    expect(ann.page.locator(".nets tbody th")).to_have_text(["Ann", "Bob", "Cy", "Hana"])
    expect(ann.page.locator(".merges")).to_contain_text("Ann gave the place of Hana to Hana 2")
    assert axe.faults(ann.page, "main") == []
    shared_site.manage("audit")
