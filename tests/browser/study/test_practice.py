"""A practice table, and playing on from a step of one of its hands."""

from playwright.sync_api import expect

from tests.browser import axe


def test_a_newcomer_practises_and_then_plays_a_hand_again(visitor, site):
    ann = visitor()
    page = ann.page
    page.goto(f"{site.url}/practice/")
    page.get_by_label("Your name").fill("Practising Ann")
    ann.press("Play strong bots")
    # She may win before her turn comes, and a fold needs two taps when a check is free.
    while "Hand 2" not in ann.log.text_content():
        page.evaluate("document.getElementById('fold').click()")
        page.wait_for_timeout(300)
    expect(ann.alarm).to_be_empty()

    first = page.request.get(f"{site.url}/api/v1/hands/?player=me&order=oldest").json()["results"][0]
    page.goto(f"{site.url}/hands/{first['id']}/")
    held = ann.cards()
    page.get_by_role("link", name="Play on from here").click()
    for tries in (1, 2):
        expect(ann.my_cards).to_have_count(2)
        assert ann.cards() == held
        while not ann.button("Try again").is_visible():
            page.evaluate("document.getElementById('fold').click()")
            page.wait_for_timeout(300)
        expect(page.locator("#news-text")).to_contain_text("This try" if tries == 1 else "Average of 2 tries")
        assert tries == 2 or axe.serious_faults(page) == []
        ann.press("Try again")
        expect(ann.button("Try again")).to_be_hidden()
    page.get_by_role("link", name="Back to the replay").click()
    expect(page.get_by_role("link", name="Play on from here")).to_be_visible()
