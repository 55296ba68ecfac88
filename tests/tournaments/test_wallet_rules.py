"""Nobody can turn the bank's chips into wallet chips at will."""

import pytest

from tables.ledger.actions import wallets
from tables.models import Tournament
from tables.tournaments.commands import AddBot, Cancel, ProposeDeal, Register, Remove, SetLevel, Start, Unregister
from tests.shared.visitors import browser_of
from tests.tournaments.harness import Tourney, refusal
from tests.tournaments.test_hosting import edit

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("price", [{"buy_in": 10_000}, {"buy_in": 0, "bounty": 10_000}])
def test_bots_cannot_be_added_to_a_tournament_that_costs_wallet_chips(price):
    tournament = Tourney(1, start=False, kind="house", **price)
    assert refusal(tournament.do, AddBot(tournament.host)) == "no_bots"
    assert "Add a bot" not in browser_of(tournament.host).get(tournament.row.get_absolute_url()).text


@pytest.mark.parametrize("kind", ["house", "home"])
def test_bots_cannot_be_carried_into_one_by_an_edit(kind):
    tournament = Tourney(0, start=False, kind=kind, buy_in=0)
    tournament.do(AddBot(tournament.host))
    assert edit(browser_of(tournament.host), tournament.row, kind="house", buy_in="10000") == {}
    assert (tournament.row.entrants, tournament.row.prize_pool) == (0, 0)


def test_a_stored_tournament_that_has_the_banks_bots_must_be_played_out():
    tournament = Tourney(1, start=False, kind="house", buy_in=10_000)
    Tournament.objects.update(owner=None)
    tournament.do(AddBot(None))
    Tournament.objects.update(owner=tournament.host)
    host, bot = tournament.host, tournament.row.entries.get(player__is_bot=True).player
    assert "played out" in edit(browser_of(host), tournament.row, starting_stack="1")["__all__"][0]
    tournament.do(Start(host))
    for command in (Remove(host, bot.pk), SetLevel(host, 100), ProposeDeal(tournament.players[0], "chips")):
        assert refusal(tournament.do, command) == "bots_for_wallet_chips"


@pytest.mark.parametrize("way_out", ["unregister", "cancel"])
def test_chips_parked_in_a_tournament_earn_no_refill(way_out):
    tournament = Tourney(1, start=False, kind="house", buy_in=10_000)
    (player,) = tournament.players
    assert wallets.refill(player) == 0
    tournament.do(Unregister(player) if way_out == "unregister" else Cancel(tournament.host))
    assert wallets.balance(player) == 10_000


def test_refills_cannot_be_fed_to_a_friend_over_and_over():
    tournament = Tourney(0, start=False, kind="house", buy_in=2_000)
    feeder = tournament.guest()
    for lost in (10_000, 2_000):
        wallets.move_chips(feeder, -lost, str(lost))
        wallets.refill(feeder)
    assert refusal(tournament.do, Register(feeder)) == "refilled_too_often"
