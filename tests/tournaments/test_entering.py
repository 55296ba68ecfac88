import pytest

from engine.table import commands
from tables.console.queries.audit import differences
from tables.ledger.actions import wallets
from tables.models import Account
from tables.shared import clock
from tables.tournaments.commands import AddBot, AddOn, DeclineRebuy, Rebuy, Register, SetLevel, Start, Unregister
from tests.tournaments.harness import Tourney, refusal

pytestmark = pytest.mark.django_db


def test_a_sit_and_go_starts_when_it_is_full():
    tournament = Tourney(2, start=False, sit_and_go=True, max_entrants=3)
    assert refusal(tournament.do, Register(tournament.players[0])) == "already_registered"
    assert tournament.row.status == "registering"
    tournament.enter()
    assert (tournament.row.status, len(tournament.at(tournament.games[0]))) == ("running", 3)
    assert refusal(tournament.do, Register(tournament.guest())) == "registration_closed"
    assert refusal(tournament.do, Unregister(tournament.players[0])) == "already_started"


@pytest.mark.parametrize(("entrants", "status"), [(2, "cancelled"), (3, "running")])
def test_a_scheduled_tournament_starts_on_time_or_refunds_too_few_entrants(entrants, status, time):
    starts_at = clock.as_datetime(time.now + 5_000)
    tournament = Tourney(entrants, start=False, starts_at=starts_at, min_entrants=3, bounty=25, manual=False)
    time.run(4.75)
    assert tournament.row.status == "registering"
    time.run(0.25)
    assert tournament.row.status == status
    assert tournament.results() == [0 if status == "cancelled" else -125] * entrants
    assert list(differences()) == []


def test_unregistering_refunds_a_wallet_exactly_every_time():
    tournament = Tourney(1, start=False, kind="house", buy_in=700, bounty=50)
    player = tournament.players[0]
    for _ in range(2):
        assert wallets.balance(player) == 9_250
        tournament.do(Unregister(player))
        assert (wallets.balance(player), tournament.row.prize_pool) == (10_000, 0)
        tournament.do(Register(player))
    assert list(differences()) == []


def test_an_entry_that_the_wallet_cannot_pay_for_seats_nobody():
    tournament = Tourney(2, kind="house", buy_in=5_000, late_levels=1)
    poor = tournament.guest()
    wallets.balance(poor)
    Account.objects.filter(player=poor).update(balance=4_999)
    assert refusal(tournament.do, Register(poor)) == "wallet_too_low"
    assert tournament.row.entrants == 2


def test_a_latecomer_to_full_tables_gets_a_new_one_and_company():
    tournament = Tourney(6, late_levels=1)
    late = tournament.enter()
    assert [len(tournament.at(game)) for game in tournament.games] == [6, 1]
    tournament.visit()
    tournament.play(tournament.games[0])
    tournament.visit()
    assert [len(tournament.at(game)) for game in tournament.games] == [4, 3]
    assert tournament.game_of(late).state.live_hand
    assert list(differences()) == []


def test_late_entries_and_re_entries_keep_the_places_of_those_out_in_order():
    tournament = Tourney(4, late_levels=1, re_entries=1)
    first_out, _ = tournament.bust(), tournament.bust()
    assert tournament.column("place") == [None, None, 3, 4]
    tournament.enter()
    assert tournament.column("place") == [None, None, 4, 5, None]
    tournament.do(Register(first_out))
    assert tournament.column("place") == [None, None, 5, None, None]
    assert (tournament.row.prize_pool, tournament.row.chips_in_play) == (600, 6_000)
    assert list(differences()) == []


def test_re_entries_are_counted():
    tournament = Tourney(3, late_levels=1, re_entries=1)
    loser = tournament.bust()
    tournament.do(Register(loser))
    while tournament.entry(loser).place is None:
        tournament.bust()
    assert refusal(tournament.do, Register(loser)) == "no_re_entry"


def test_registration_stays_closed_if_the_host_goes_back_a_level():
    tournament = Tourney(2, late_levels=1)
    for level in (2, 1):
        tournament.do(SetLevel(tournament.host, level))
        assert refusal(tournament.do, Register(tournament.guest())) == "registration_closed"


def bust_in_real_time(tournament, time):
    time.run_until(lambda: tournament.games[0].state.live_hand)
    game = tournament.games[0]
    game.act("raise", 1_000)
    game.act("call")
    time.run_until(lambda: game.state.hold)
    return game


def test_the_table_waits_for_a_rebuy_and_a_double_tap_buys_one(time):
    tournament = Tourney(2, rebuy_levels=2, rebuys=3, manual=False)
    game = bust_in_real_time(tournament, time)
    assert game.state.hold == "rebuy"
    tournament.do(Rebuy(tournament.players[1]))
    assert refusal(tournament.do, Rebuy(tournament.players[1])) == "too_many_chips"
    time.run(0.5)
    assert (game.state.hand_number, tournament.row.prize_pool, tournament.results()) == (2, 300, [-100, -200])
    assert list(differences()) == []


@pytest.mark.parametrize(("declines", "seconds"), [(True, 0.5), (False, 20)])
def test_a_player_who_does_not_rebuy_is_out(declines, seconds, time):
    tournament = Tourney(2, rebuy_levels=2, rebuys=3, manual=False)
    bust_in_real_time(tournament, time)
    if declines:
        tournament.do(DeclineRebuy(tournament.players[1]))
    time.run(seconds)
    assert (tournament.row.status, tournament.results()) == ("finished", [100, -100])


def test_an_outage_does_not_use_up_the_time_to_rebuy(time):
    tournament = Tourney(2, rebuy_levels=2, rebuys=3, manual=False)
    game = bust_in_real_time(tournament, time)
    time.skip(600)
    time.run(15)
    assert game.state.hold == "rebuy"


def test_the_add_on_is_sold_once_in_the_last_rebuy_level_and_arrives_between_hands():
    tournament = Tourney(2, rebuy_levels=2, rebuys=1, add_on_price=60, add_on_chips=1_500)
    player, game = tournament.players[0], tournament.games[0]
    assert refusal(tournament.do, AddOn(player)) == "no_add_on"
    tournament.do(SetLevel(tournament.host, 2))
    tournament.do(AddOn(player))
    assert refusal(tournament.do, AddOn(player)) == "no_add_on"
    assert game.state.require_seat(player.person.id)[1].top_up == 1_500
    assert list(differences()) == []
    tournament.do(SetLevel(tournament.host, 3))
    assert refusal(tournament.do, AddOn(tournament.players[1])) == "no_add_on"
    tournament.bust()
    assert (tournament.row.prize_pool, tournament.column("stack")) == (260, [3_500, 0])


def test_players_cannot_bring_or_take_chips_at_a_tournament_table():
    tournament = Tourney(2)
    game, player = tournament.games[0], tournament.players[0].person
    stranger = tournament.guest().person
    for command in (
        commands.Sit(stranger, 500),
        commands.TopUp(player, 5_000),
        commands.Leave(player),
        commands.EndGame(None),
    ):
        assert refusal(game.do, command) == "in_tournament"


def test_a_command_sent_again_with_its_id_is_carried_out_once():
    tournament = Tourney(0, start=False)
    tournament.do(AddBot(tournament.host), "first")
    assert refusal(tournament.do, AddBot(tournament.host), "first") == "duplicate"
    tournament.do(AddBot(tournament.host), "second")
    assert tournament.row.entrants == 2


def test_a_refused_command_does_not_use_up_its_id():
    tournament = Tourney(1, start=False)
    assert refusal(tournament.do, Start(tournament.host), "go") == "too_few_players"
    tournament.enter()
    tournament.do(Start(tournament.host), "go")
    assert tournament.row.status == "running"
