"""Nothing overlaps, is cut off or needs scrolling, in the fullest moments of every kind of game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.table import commands
from tests.browser.play.situations import (
    all_in_result,
    everyone_bets,
    everyone_shows,
    first_decision,
    flop,
    my_turn,
    side_pots,
)
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE

FAULTS = (Path(__file__).parent / "layout.js").read_text()
LONG_NAMES = ("Bartholomew Kingsley", "W" * 20, "Maximiliana Oyelaran", "Jo", "Christopher Robinson") * 2
TABLES = [
    *[("holdem", seats) for seats in range(2, 11)],
    *[("omaha8", 10), ("omaha6", 7), ("stud8", 8), ("stud", 7), ("27-triple", 9)],
]


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP], ids=str)
def test_everything_fits(fake_table, size):
    player, table = fake_table(size)
    faults = []
    for game, seats in TABLES:
        rich = {"stacks": [12_345_678] * seats, "small_blind": 250, "big_blind": 500, "hole_card_tiebreak": seats > 8}
        uneven = {"stacks": [1000 + 111 * seat for seat in range(seats)], "run_it_twice": True}
        situations = [(everyone_bets, rich)]
        if seats in (2, 6, 10) or game != "holdem":
            situations += [(everyone_shows, rich), (all_in_result, uneven)]
        if game == "holdem" and seats in (6, 10):
            situations += [(side_pots, uneven), (first_decision, rich)]
        for situation, settings in situations:
            situation(table.open(game, seats, names=LONG_NAMES, **settings)).show()
            where = f"{game}, {seats} seats, {situation.__name__}"
            faults += [f"{where}: {fault}" for fault in player.page.evaluate(FAULTS)]
    assert not faults, "\n".join(faults)


def test_the_check_finds_faults(fake_table):
    player, table = fake_table()
    everyone_bets(table).show()
    player.seat("Theo").evaluate("seat => (seat.style.top = '-40px')")
    player.seat("Kofi").evaluate("seat => (seat.style.left = '4px')")
    faults = "\n".join(player.page.evaluate(FAULTS))
    assert "is off the screen" in faults
    assert "overlaps" in faults


def test_the_three_buttons_never_move(fake_table):
    player, table = fake_table()
    places = set()
    for step in (table.deal, lambda: table.play(until=my_turn), lambda: everyone_bets(table.open("stud"))):
        step().show()
        places.add(str([player.page.locator(name).bounding_box() for name in ("#fold", "#call", "#raise")]))
    assert len(places) == 1


def german_moments(table):
    """Brings the table to each moment at which the dock or the seats have something else to say."""
    rich = {"names": LONG_NAMES, "small_blind": 250, "big_blind": 500}

    def full(game="holdem", seats=10, **settings):
        return table.open(game, seats, stacks=[12_345_678 - seat for seat in range(seats)], **rich | settings)

    yield full(straddle=True)
    yield full().deal()
    yield table.play(until=my_turn)
    yield table.play("fold")
    yield everyone_bets(full())
    yield table.play()
    yield full(rabbit_hunting=True).deal().act("raise", 1_234_567).act("call")
    yield table.play("fold", until=my_turn).act("raise", 4_000_000).play("fold")
    full(run_it_twice=True).deal().play("raise", until=lambda _: "run_twice" in table.legal.actions)
    yield table.play("run_twice", until=my_turn)
    yield table.play("run_twice")
    yield full().deal().play(until=flop)
    yield table.play(until=my_turn).do(commands.Tick(), table.table.clock.ends).do(commands.SitOut(table.people[0]))
    yield table.do(commands.SitOut(table.people[3])).play()
    yield full().deal().do(commands.Leave(table.people[0])).do(commands.Leave(table.people[1]))
    yield full("27-triple", 9).deal().play(until=lambda state: state.hand.phase == "discard" and my_turn(state))
    yield first_decision(full("stud8", 8))
    yield everyone_shows(full("omaha8"))


def test_german_fits_a_small_phone(fake_table):
    """German has the longest words of the site's languages."""
    player, table = fake_table(SMALL_PHONE, locale="de")
    expect(player.page.locator("#dock")).not_to_have_attribute("aria-label", "Your controls")
    faults = [fault for moment in german_moments(table) for fault in moment.show().page.evaluate(FAULTS)]
    assert not faults, "\n".join(faults)
