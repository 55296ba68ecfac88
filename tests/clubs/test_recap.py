"""A night as text for a chat."""

import re

import pytest

from engine.table import Settings, commands
from tables import tasks
from tables.clubs.actions import setups
from tables.clubs.queries.recap import recap
from tables.histories.queries.hands import played
from tables.models import Hand
from tests.clubs.harness import club_of
from tests.ledger import nights
from tests.ledger.nights import person
from tests.shared.games import Game

pytestmark = pytest.mark.usefixtures("db_and_clock")


def cards_in(text):
    return set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text))


def test_a_night_without_hands_is_its_results():
    night = club_of("Ann").night("2026-01-31", Bob="-12.50", Ann="12.50")
    assert recap(night) == "Thursday Club: Cash game\nSaturday 31 January 2026\n\nAnn: +12.50\nBob: −12.50"


@pytest.mark.parametrize("is_shown", [False, True])
def test_the_biggest_pot_is_told_with_public_cards_only(is_shown):
    club = club_of("Ann", "Bob")
    night = setups.open_game(club.owner, setups.save_setup(club.owner, "Usual", Settings(free_entry=True)))
    game = Game(night.table)
    for name in ("Ann", "Bob"):
        game.do(commands.Sit(person(name).person, 1_000))
    nights.lose(game, "Bob", "Ann", 300)
    if is_shown:
        game.do(commands.Deal())
        game.act("raise", 400)
        game.act("call")
        for _ in range(6):
            game.act("check")
    nights.end(game)
    tasks.record_club_nights()

    text, hand = recap(night), Hand.objects.latest("pot")
    board = set(played(hand, None).board)
    players = [played(hand, person(name)).viewer for name in ("Ann", "Bob")]
    tabled = {card for player in players if is_shown and not player.mucked for card in player.cards}
    assert (len(board), bool(tabled)) == (5 if is_shown else 3, is_shown)
    assert cards_in(text) == board | tabled
    assert is_shown or "The biggest pot was 600, and went to Ann." in text

    Hand.objects.update(audience="t1.0-closed")
    assert "pot" not in recap(night)
