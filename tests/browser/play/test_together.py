"""Avatars, reactions, the voice call and notifications, at the started site."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import WITH_MOTION
from tests.browser.table_page import DESKTOP, SMALL_PHONE

# The browser would reach out to its maker's push service, so it is given this subscription instead.
SUBSCRIPTION = """
PushManager.prototype.subscribe = async () => ({
  endpoint: "https://push.invalid/a",
  toJSON: () => ({ keys: { p256dh: "key", auth: "secret" } }),
});
Object.defineProperty(Notification, "permission", { get: () => "granted" });
Notification.requestPermission = async () => "granted";
"""


@pytest.fixture
def friends(site, visitor):
    ann, ben = visitor(DESKTOP, **WITH_MOTION), visitor(SMALL_PHONE)
    ben.page.add_init_script(SUBSCRIPTION)
    ann.page.goto(f"{site.url}/new/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.press("Open the table")
    ann.await_connection().press("Close")
    ann.press("Host")
    ann.press("Pause")  # Nobody is told of a reaction while it is their turn.
    expect(ann.page.locator("#subtitle")).to_have_text("Paused")
    ann.press("Close")
    ben.visit(ann.page.url).sit("Ben")
    return ann, ben


def test_friends_see_each_other_and_find_the_call(site, friends):
    ann, ben = friends
    ben.press("Menu")
    ben.page.get_by_role("link", name="Change avatar").click()
    ben.page.get_by_label("Shark").check()
    ben.press("Save")
    expect(ann.seat("Ben").locator(".avatar")).to_have_attribute("data-emoji", "🦈")

    ben.await_connection().press("Chat and log")
    ben.press("Applause")
    expect(ann.page.locator("#announcer")).to_contain_text("Ben reacts: Applause.")

    ann.press("Host")
    ann.press("Voice call")
    ann.page.locator("#call-link").fill("http://meet.example.com/a")
    ann.press("Pin it")
    expect(ann.page.locator("#call-problem")).to_contain_text("https://")
    ann.page.locator("#call-link").fill("https://meet.example.com/a")
    ann.press("Pin it")
    ben.press("Menu")
    link = ben.page.get_by_role("link", name="Join the voice call meet.example.com")
    expect(link).to_have_attribute("rel", "noopener noreferrer")

    sent = []
    ben.page.route("**/notifications/on/", lambda route: (sent.append(route.request.post_data), route.fulfill()))
    assert ben.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    switch = ben.page.get_by_label("Notify me when I am away")
    switch.check()
    expect(switch).to_be_enabled()
    expect(switch).to_be_checked()
    assert parse_qs(sent[0])["auth"] == ["secret"]
    assert ben.page.evaluate("navigator.serviceWorker.controller") is None

    ben.page.goto(f"{site.url}/tournaments/new/")
    ben.press("Open registration")
    ben.press("Close")
    ben.press("Voice call")
    ben.page.locator("#call-link").fill("meet.example.com/b")
    ben.press("Pin it")
    expect(link).to_have_attribute("href", "https://meet.example.com/b")
    expect(ben.page.get_by_label("Notify me when it starts")).to_be_checked()
