"""The second tap of a double tap does not press what the first one revealed."""

from playwright.sync_api import expect

from tests.browser.taps import double_tap

SHEET = "dialog[open]"


def seat_of(view, person):
    return next((seat for seat in view["seats"] if seat and seat["name"] == person.name), None)


def test_a_double_tap_does_one_thing(visitor):
    ann, bob, cat = (visitor(name, 360, 640) for name in ("Ann", "Bob", "Cat"))
    ann.page.goto("/new/")
    ann.fill("Your name", ann.name)
    ann.page.get_by_text("More options").click()
    ann.page.get_by_label("Approve seats and rebuys").check()
    ann.fill("Seconds to act", "900")
    # The invitation opens over the new page, and a tap that reached it would close it or press one of its buttons.
    double_tap(ann.button("Open the table"), lambda: ann.sees("Copy link", SHEET))
    ann.sees("Copy link", SHEET)
    ann.press("Close", "Host", "Pause", "Close")

    bob.asks_to_sit(ann.page.url)
    ann.sees(bob.name, "#notices")
    cat.asks_to_sit(ann.page.url)
    ann.sees("+1 more", "#notices")
    assert double_tap(ann.button("Approve"), lambda: ann.sees(cat.name, "#notices")) == "Approve"
    ann.press("Host")
    ann.sees(f"{cat.name} asks to sit", SHEET)
    assert seat_of(ann.view, cat)["requested"]
    ann.press("Approve", "Resume")
    ann.until(lambda view: view["turn"])
    ann.press("Pause", "Close")

    people = {person.name: person for person in (ann, bob, cat)}
    first = people[ann.view["seats"][ann.view["turn"]["seat"]]["name"]]
    first.press("Menu", "Add chips")
    call = first.page.locator("#call")
    under = double_tap(first.button("Top up"), lambda: (first.waits_for(SHEET, "hidden"), expect(call).to_be_enabled()))
    assert under.startswith("Call")
    first.page.locator("#raise").click()  # This would be refused if the second tap had called.
    for _ in range(2):
        ann.until(lambda view: view["turn"] and view["seats"][view["turn"]["seat"]]["name"] != first.name)
        turn = ann.view["turn"]
        people[ann.view["seats"][turn["seat"]]["name"]].page.locator("#fold").click()
        ann.until(lambda view, turn=turn: view["turn"] != turn)

    bob.press("Menu", "Leave table")
    assert double_tap(bob.button("Leave and cash out"), lambda: bob.button("Sit down").click(trial=True)) == "Sit down"
    bob.press("Just watch")
    bob.sees("You are watching")
    assert bob.view["me"] is None

    ann.press("Ledger")
    expect(ann.sheet.locator(".due")).to_have_count(2)
    ann.sheet.evaluate("sheet => (sheet.style.height = sheet.offsetHeight + 'px')")
    paid = ann.sheet.locator(".paid")
    assert double_tap(ann.button("Mark paid"), lambda: expect(paid).to_have_count(1)) == "Mark paid"
    ann.press("Undo")
    expect(ann.sheet.locator(".due")).to_have_count(2)
    expect(ann.sheet.locator(".undone")).to_have_count(1)

    # A held Enter key marks one payment, although the focus moves on.
    ann.button("Mark paid").focus()
    ann.page.keyboard.down("Enter")
    expect(paid).to_have_count(1)
    ann.button("Mark paid").focus()
    ann.page.keyboard.down("Enter")
    ann.page.keyboard.up("Enter")
    ann.press("Undo")
    expect(ann.sheet.locator(".undone")).to_have_count(2)
    expect(paid).to_have_count(0)
