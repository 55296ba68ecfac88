"""What a player on a small phone is shown and told."""

from playwright.sync_api import expect

from engine.table import commands, view_for
from tests.browser.play.situations import all_in_result, flop, my_turn
from tests.browser.table_page import SIZES_ON_SCREEN, SMALL_PHONE

IS_ON_TOP = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const column = (x) => [top + 4, bottom - 4].map((y) => document.elementFromPoint(x, y));
  const corners = [left + 4, right - 4].flatMap(column);
  return corners.every((found) => found.closest(".cards") === part.closest(".cards"));
}"""


def bottom_of(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_results_can_be_read_and_say_why(fake_table):
    player, table = fake_table(SMALL_PHONE)
    page = player.page
    all_in_result(table.open(stacks=[1000 + 111 * seat for seat in range(6)], run_it_twice=True)).show()
    assert min(player.result.locator("p").evaluate_all(SIZES_ON_SCREEN)) >= 10.5
    player.press("Pot by pot")
    expect(page.locator(".outcomes .taken")).to_have_count(len(table.table.hand.awards))
    expect(page.locator(".outcomes")).to_contain_text("Board 2: ")
    player.press("Close")

    def my_win_by_kicker(seed):
        hand = view_for(all_in_result(table.open(seats=2, seed=seed)).table, "0")["hand"]
        return (
            hand["awards"][0]["seat"] == 0
            and hand["kickers"][0]
            and (hand["awards"][0]["description"], hand["kickers"][0])
        )

    name, kicker = next(filter(None, map(my_win_by_kicker, range(500))))
    table.show()
    expect(player.result).to_contain_text(f"{name}, {kicker}")
    expect(player.my_seat).not_to_contain_text(name.split(",")[0])

    table.open(seats=2).deal().act("raise", 30).act("fold").show().wait()
    player.my_cards.nth(1).click()
    player.press("Show 1 card")
    expect(player.my_seat.get_by_text("Shown")).to_have_count(1)
    expect(player.dock).to_contain_text("Everyone sees your Five of spades")

    table.open(seats=2, max_buy_in=1000, stacks=[970, 1000]).deal().do(commands.TopUp(table.people[0], 1000))
    table.act("raise", 100).act("call").act("check").act("bet", 10).act("fold").show()
    expect(player.log).to_contain_text("Maya gets back 30")


def test_nothing_hides_a_seat_or_a_card_and_unread_chat_is_counted(fake_table):
    player, table = fake_table(SMALL_PHONE)
    page, unread = player.page, player.page.locator("#unread")
    table.open("27-triple").deal().play(
        until=lambda state: state.hand.phase == "discard" and my_turn(state)
    ).show().wait()
    for place in (0, 4):
        player.my_cards.nth(place).click(position={"x": 8, "y": 30})
    for _ in range(2):
        table.say("That was the worst call that I have seen in all my years at this table, and I have seen a few")
    expect(unread).to_have_text("2")
    assert all(player.my_cards.nth(place).evaluate(IS_ON_TOP) for place in (0, 4))
    assert bottom_of(player.toasts) <= page.locator("#stage").bounding_box()["y"]

    player.press("Chat and log")
    expect(unread).to_be_empty()
    page.get_by_label("Dealer’s log").first.check()
    table.say("Read this later")
    player.press("Close")
    player.press("Chat and log")
    expect(unread).to_have_text("1")
    player.press("Close")
    player.switch("Show chat over the table", False)
    table.say("No preview")
    table.say("Said while the connection was down", is_delivered=False)
    table.greet()
    expect(unread).to_have_text("3")

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert bottom_of(page.locator("#subtitle")) <= player.mark.bounding_box()["y"]
    assert page.locator(".table-name").bounding_box()["y"] >= 0
    assert bottom_of(page.locator("#shuffle-status")) <= bottom_of(page.locator(".bar"))


def test_a_missing_point_is_asked_about_and_the_keyboard_keeps_its_place(fake_table):
    player, table = fake_table(SMALL_PHONE)
    page = player.page
    table.open(seats=2, decimals=2, small_blind=25, big_blind=50, stacks=[30_000] * 2).deal().show().wait()
    amount = page.get_by_label("Amount", exact=True)
    amount.fill("2070")
    expect(player.dock).to_contain_text("Did you mean 20.70?")
    amount.press("Escape")
    expect(player.dock).to_be_focused()
    player.bet("150")
    expect(player.button("Raise to 150.00")).to_contain_text("Not 1.50? Tap again")
    player.press("Raise to 150.00")
    assert table.moves(1) == [("raise", 15_000)]

    player.press("Menu")
    player.press("Add chips")
    page.get_by_label("Top up to").fill("2070")
    player.press("Top up")
    expect(page.get_by_role("dialog")).to_contain_text("Did you mean 20.70? If you do mean 2,070.00, press again.")
    player.press("Top up")
    expect(player.toasts).to_contain_text("1,770.00 will be added")

    table.open(seats=2).deal().play(until=flop)
    for _ in range(2):
        table.play(until=my_turn).do(commands.Tick(), table.table.clock.ends)
    table.show().wait()
    player.button("I’m back").press("Enter")
    expect(player.button("I’m back")).to_be_hidden()
    expect(player.dock).to_be_focused()
