"""What the games and table options ask of a player, and how results are shown."""

import re

from playwright.sync_api import expect

from engine.table import commands, view_for
from tests.browser.conftest import WITH_MOTION
from tests.browser.play.situations import all_in_result, flop, my_turn, side_pots
from tests.engine.table import crowd


def my_discard(table):
    return table.hand.phase == "discard" and table.clock.seat == 0


def test_a_draw_swaps_the_cards_that_are_tapped(fake_table):
    player, table = fake_table(**WITH_MOTION)
    table.open("27-triple", 2).deal().play(until=my_discard).show().wait()
    dealt = player.cards()
    expect(player.button("Stand pat")).to_be_enabled()
    for place in (0, 2, 3, 2):
        player.my_cards.nth(place).click(position={"x": 8, "y": 30})
    player.press("Discard 2")
    expect(player.my_seat).to_contain_text("Drew 2")
    assert set(dealt) - set(player.cards()) == {dealt[0], dealt[3]}


def test_pineapple_needs_exactly_one_discard(fake_table):
    player, table = fake_table()
    table.open("pineapple", 2).deal().play(until=my_discard).show().wait()
    dealt = player.cards()
    expect(player.button("Discard 1")).to_be_disabled()
    player.my_cards.nth(0).click()
    player.my_cards.nth(1).click()
    player.press("Discard 1")
    table.moves(1)
    assert table.received[0]["cards"] == [dealt[1]]


def test_stud_offers_the_bring_in_or_a_completion(fake_table):
    player, table = fake_table(**WITH_MOTION)
    next(seed for seed in range(20) if table.open("stud", 2, seed=seed).deal().table.clock.seat == 0)
    table.show().wait()
    expect(player.seat("Jonas").locator(".card:not(.back)")).to_have_count(1)
    expect(player.button("Fold")).to_be_disabled()
    expect(player.button("Bet 10")).to_contain_text("complete")
    player.press("Bring in 5")
    assert table.moves(1) == [("bring_in", None)]


def test_running_it_twice_shows_two_boards(fake_table):
    player, table = fake_table(**WITH_MOTION)
    table.open(seats=2, run_it_twice=True).deal().play("raise", until=lambda state: state.hand.phase == "vote")
    table.play("run_twice", until=my_turn).show().wait()
    player.press("Run it twice")
    assert table.moves(1) == [("run_twice", None)]
    table.play("run_twice").show()
    expect(player.board).to_have_count(10)
    expect(player.result).to_contain_text("board 2")


def test_an_all_in_shows_every_pot_and_the_odds_and_then_the_winners(fake_table):
    player, table = fake_table(**WITH_MOTION)
    side_pots(table.open(seats=4, stacks=[100, 200, 300, 300])).show()
    expect(player.page.locator(".pot")).to_have_text(["Main 400", "Side 300", "200"])
    expect(player.seat("Jonas")).to_contain_text("25%")
    awards = view_for(table.play().show().table, None)["hand"]["awards"]
    for award in awards:
        expect(player.result).to_contain_text(award["description"])
    expect(player.result).to_contain_text("Main pot")
    lit = player.page.locator(".felt .best .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert set(awards[0]["cards"]) <= set(lit)


def test_a_winner_who_has_left_is_still_named(fake_table):
    player, table = fake_table()
    table.open(seats=2).deal().show().act("fold").do(commands.Leave(table.people[1])).show()
    expect(player.seat("Jonas")).to_have_count(0)
    expect(player.result).to_have_text("Jonas wins 10")


def test_after_the_hand_one_card_can_be_shown_and_the_rabbit_hunted(fake_table):
    player, table = fake_table(**WITH_MOTION)
    table.open(seats=2, rabbit_hunting=True).deal().act("raise", 30).act("fold").show().wait()
    player.my_cards.nth(1).click()
    player.press("Show 1 card")
    table.moves(1)
    assert table.received[0]["cards"] == player.cards()[1:]
    table.wait()
    player.press("Rabbit hunt")
    expect(player.board).to_have_count(5)


def test_the_dealer_chooses_the_game_and_its_rules_are_shown(fake_table):
    player, table = fake_table()
    table.open(seats=2, games=("holdem", "omaha"), dealers_choice=True, hole_card_tiebreak=True).show().wait()
    player.page.get_by_label("Your choice").select_option("omaha")
    player.press("Deal this game")
    expect(player.dock).to_contain_text("Next hand")
    table.deal().show()
    expect(player.my_cards).to_have_count(4)
    expect(player.page.get_by_text("House rule: the highest hole card wins ties")).to_be_visible()
    player.page.get_by_role("heading", level=1).get_by_role("button").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("exactly two of your cards")


def test_a_busted_player_is_offered_a_rebuy_but_not_under_a_double_tap(fake_table):
    player, table = fake_table()
    next(seed for seed in range(20) if not all_in_result(table.open(seats=2, seed=seed)).table.seats[0].stack)
    table.show()
    expect(player.button("Rebuy")).to_be_disabled()
    table.wait()
    player.page.get_by_label("Buy-in").fill("800")
    player.press("Rebuy")
    expect(player.my_stack).to_have_text("800")


def test_a_player_who_was_timed_out_can_come_back_in_the_same_hand(fake_table):
    player, table = fake_table()
    table.open(seats=2).deal().play(until=flop)
    for _ in range(2):
        table.play(until=my_turn).do(commands.Tick(), table.table.clock.ends)
    table.show().wait()
    expect(player.dock).to_contain_text("the dealer checks or folds for you")
    expect(player.button("I’m back")).to_be_enabled()


def test_a_pause_is_announced_and_clears_the_table_once_the_result_has_been_seen(fake_table):
    player, table = fake_table()
    table.deal().do(commands.Pause(table.people[0])).show()
    expect(player.toasts).to_contain_text("Maya paused the game")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("Pausing")
    table.play().show()
    expect(player.result).to_be_visible()
    expect(player.button("Resume")).to_be_hidden()
    table.wait(6000)
    expect(player.button("Resume")).to_be_visible()
    expect(player.board).to_have_count(0)


def test_whatever_a_random_crowd_does_is_drawn_and_told(fake_table):
    player, table = fake_table(**WITH_MOTION)
    table.viewer = crowd.OWNER.id
    for game in ("omaha8", "razz", "badugi"):
        for step in crowd.evening(1, game, 100):
            table.become(step.after, step.events).send_frame()
        table.show()
        expect(player.log).to_contain_text("The game has ended")
        expect(player.page.locator(".room")).not_to_contain_text(re.compile("undefined|null|NaN|object"))
