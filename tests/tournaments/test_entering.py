import pytest

from engine.errors import Illegal
from engine.table import commands
from tables.console.queries.audit import differences
from tables.ledger.actions import wallets
from tables.models import Account
from tables.shared import clock
from tables.tournaments.actions import hosting, registration
from tests.shared.games import everything
from tests.tournaments.harness import Event

pytestmark = pytest.mark.django_db


def refusal(action, *arguments):
    before = everything()
    with pytest.raises(Illegal) as refused:
        action(*arguments)
    assert everything() == before
    return refused.value.code


def test_a_sit_and_go_starts_when_it_is_full():
    event = Event(2, start=False, sit_and_go=True, max_entrants=3)
    assert refusal(registration.register, event.id, event.players[0]) == "already_registered"
    assert event.row.status == "registering"
    event.enter()
    assert (event.row.status, len(event.at(event.games[0]))) == ("running", 3)
    assert refusal(registration.register, event.id, event.guest()) == "registration_closed"
    assert refusal(registration.unregister, event.id, event.players[0]) == "already_started"


@pytest.mark.parametrize(("entrants", "status"), [(2, "cancelled"), (3, "running")])
def test_a_scheduled_tournament_starts_on_time_or_refunds_too_few_entrants(entrants, status, time):
    starts_at = clock.as_datetime(time.now + 5_000)
    event = Event(entrants, start=False, starts_at=starts_at, min_entrants=3, bounty=25, manual=False)
    time.run(4.75)
    assert event.row.status == "registering"
    time.run(0.25)
    assert event.row.status == status
    assert event.results() == [0 if status == "cancelled" else -125] * entrants
    assert list(differences()) == []


def test_unregistering_refunds_a_wallet_exactly_every_time():
    event = Event(1, start=False, kind="house", buy_in=700, bounty=50)
    player = event.players[0]
    for _ in range(2):
        assert wallets.balance(player) == 9_250
        registration.unregister(event.id, player)
        assert (wallets.balance(player), event.row.prize_pool) == (10_000, 0)
        registration.register(event.id, player)
    assert list(differences()) == []


def test_an_entry_that_the_wallet_cannot_pay_for_seats_nobody():
    event = Event(2, kind="house", buy_in=5_000, late_levels=1)
    poor = event.guest()
    wallets.balance(poor)
    Account.objects.filter(player=poor).update(balance=4_999)
    assert refusal(registration.register, event.id, poor) == "wallet_too_low"
    assert event.row.entrants == 2


def test_a_latecomer_to_full_tables_gets_a_new_one_and_company():
    event = Event(6, late_levels=1)
    late = event.enter()
    assert [len(event.at(game)) for game in event.games] == [6, 1]
    event.visit()
    event.play(event.games[0])
    event.visit()
    assert [len(event.at(game)) for game in event.games] == [4, 3]
    assert event.game_of(late).state.live_hand
    assert list(differences()) == []


def test_late_entries_and_re_entries_keep_the_places_of_those_out_in_order():
    event = Event(4, late_levels=1, re_entries=1)
    first_out, _ = event.bust(), event.bust()
    assert event.column("place") == [None, None, 3, 4]
    event.enter()
    assert event.column("place") == [None, None, 4, 5, None]
    registration.register(event.id, first_out)
    assert event.column("place") == [None, None, 5, None, None]
    assert (event.row.prize_pool, event.row.chips_in_play) == (600, 6_000)
    assert list(differences()) == []


def test_re_entries_are_counted():
    event = Event(3, late_levels=1, re_entries=1)
    loser = event.bust()
    registration.register(event.id, loser)
    while event.entry(loser).place is None:
        event.bust()
    assert refusal(registration.register, event.id, loser) == "no_re_entry"


def test_registration_stays_closed_if_the_host_goes_back_a_level():
    event = Event(2, late_levels=1)
    for level in (2, 1):
        hosting.set_level(event.id, event.host, level)
        assert refusal(registration.register, event.id, event.guest()) == "registration_closed"


def bust_in_real_time(event, time):
    time.run_until(lambda: event.games[0].state.live_hand)
    game = event.games[0]
    game.act("raise", 1_000)
    game.act("call")
    time.run_until(lambda: game.state.hold)
    return game


def test_the_table_waits_for_a_rebuy_and_a_double_tap_buys_one(time):
    event = Event(2, rebuy_levels=2, rebuys=3, manual=False)
    game = bust_in_real_time(event, time)
    assert game.state.hold == "rebuy"
    registration.rebuy(event.id, event.players[1])
    assert refusal(registration.rebuy, event.id, event.players[1]) == "too_many_chips"
    time.run(0.5)
    assert (game.state.hand_number, event.row.prize_pool, event.results()) == (2, 300, [-100, -200])
    assert list(differences()) == []


@pytest.mark.parametrize(("declines", "seconds"), [(True, 0.5), (False, 20)])
def test_a_player_who_does_not_rebuy_is_out(declines, seconds, time):
    event = Event(2, rebuy_levels=2, rebuys=3, manual=False)
    bust_in_real_time(event, time)
    if declines:
        registration.decline_rebuy(event.id, event.players[1])
    time.run(seconds)
    assert (event.row.status, event.results()) == ("finished", [100, -100])


def test_an_outage_does_not_use_up_the_time_to_rebuy(time):
    event = Event(2, rebuy_levels=2, rebuys=3, manual=False)
    game = bust_in_real_time(event, time)
    time.skip(600)
    time.run(15)
    assert game.state.hold == "rebuy"


def test_the_add_on_is_sold_once_in_the_last_rebuy_level_and_arrives_between_hands():
    event = Event(2, rebuy_levels=2, rebuys=1, add_on_price=60, add_on_chips=1_500)
    player, game = event.players[0], event.games[0]
    assert refusal(registration.add_on, event.id, player) == "no_add_on"
    hosting.set_level(event.id, event.host, 2)
    registration.add_on(event.id, player)
    assert refusal(registration.add_on, event.id, player) == "no_add_on"
    assert game.state.require_seat(player.person.id)[1].top_up == 1_500
    assert list(differences()) == []
    hosting.set_level(event.id, event.host, 3)
    assert refusal(registration.add_on, event.id, event.players[1]) == "no_add_on"
    event.bust()
    assert (event.row.prize_pool, event.column("stack")) == (260, [3_500, 0])


def test_players_cannot_bring_or_take_chips_at_a_tournament_table():
    event = Event(2)
    game, player = event.games[0], event.players[0].person
    stranger = event.guest().person
    for command in (
        commands.Sit(stranger, 500),
        commands.TopUp(player, 5_000),
        commands.Leave(player),
        commands.EndGame(None),
    ):
        assert refusal(game.do, command) == "in_tournament"
