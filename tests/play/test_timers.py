import pytest

from engine.equity import equity
from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.home_games.actions.opening import ensure_house_table, play_now
from tables.play import timers
from tests.shared.games import Game, everything, home_game

pytestmark = pytest.mark.django_db

QUICK = {"action_seconds": 10, "time_bank_seconds": 0}


@pytest.fixture(autouse=True)
def _timers_are_running(time):
    time.run(0)


def test_two_players_are_dealt_in_without_being_asked(time):
    game = home_game(500, 500, deal=False)
    time.run(2)
    assert game.state.hand_number == 1


def test_a_timeout_checks_if_that_is_free_and_otherwise_folds(time):
    game = home_game(500, 500, **QUICK)
    game.act("call")
    time.run(9.75)
    assert game.events("timeout") == []
    time.run(0.25)
    assert (len(game.events("check")), game.events("fold")) == (1, [])
    game.act("bet", 20)
    time.run(10)
    assert len(game.events("fold")) == 1


def test_a_player_who_keeps_timing_out_is_sat_out_and_the_table_goes_quiet(time):
    game = home_game(500, 500, **QUICK)
    time.run(90)
    assert game.events("sat_out")
    game.table.refresh_from_db()
    assert (game.state.live_hand, game.table.due_at) == (None, None)


def test_a_timer_from_the_last_hand_does_nothing_in_the_next(time):
    game = home_game(500, 500, **QUICK)
    old_deadline = game.state.clock.ends
    time.run(5)
    game.act("fold")
    time.run_until(lambda: time.now >= old_deadline)
    assert game.state.hand_number == 2
    before = everything()
    timers.wake(game.id)
    timers.wake(game.id)
    assert everything() == before
    assert game.events("timeout") == []


def test_a_doubled_task_times_out_one_player(time):
    game = home_game(500, 500, 500, **QUICK)
    time.run(10)
    timers.wake(game.id)
    assert len(game.events("timeout")) == 1


def test_a_table_whose_task_was_lost_is_woken_by_a_later_sweep(time):
    game = home_game(500, 500, **QUICK)
    time.run(9.75)
    time.skip(0.25)
    assert timers.claim_due_tables() == [game.id]
    assert timers.claim_due_tables() == []
    time.run(2)
    assert len(game.events("timeout")) == 1


@pytest.mark.parametrize("outage", [8, 11, 3_600])
def test_nobody_is_timed_out_for_the_servers_absence(outage, time):
    game = home_game(500, 500, **QUICK)
    time.skip(outage)
    time.run(9)
    assert game.events("timeout") == []
    time.run(4)
    assert len(game.events("timeout")) == 1


def test_a_click_that_arrives_before_the_timers_are_back_still_counts(time):
    game = home_game(500, 500, **QUICK)
    call = game.move("call")
    time.skip(11)
    game.do(call)
    assert (len(game.events("call")), game.events("timeout")) == (1, [])


def test_bots_idle_until_a_person_sits_and_again_when_they_leave(time):
    game = Game(ensure_house_table())
    time.run(10)
    assert game.state.hand_number == 0
    ann = create_guest("Ann")
    assert play_now(ann) == game.table
    time.run_until(lambda: game.state.clock and game.to_act == ann)
    game.do(commands.Leave(ann.person))
    time.run_until(lambda: not game.state.live_hand)
    time.run(20)
    assert game.state.hand_number == 1
    assert [event["name"] for event in game.events("timeout")] == []
    assert list(differences()) == []


def test_people_who_come_in_mid_hand_get_the_bots_seats_when_it_ends(time):
    first, *others = [create_guest(f"Guest {number}") for number in range(6)]
    game = Game(play_now(first))
    time.run_until(lambda: game.state.live_hand)
    assert [play_now(player) for player in others] == [game.table] * 5
    assert play_now(create_guest("Late")) != game.table
    game.do(commands.SitOut(first.person))
    time.run_until(lambda: not game.state.live_hand)
    assert [(seat.bot, seat.reserved) for seat in game.state.seats] == [(False, False)] * 6
    assert list(differences()) == []


def test_play_now_returns_a_player_to_the_seat_they_have(time):
    ann = create_guest("Ann")
    game = Game(play_now(ann))
    game.do(commands.SitOut(ann.person))
    assert play_now(ann) == game.table
    assert len([event for event in game.events("buy_in") if event["name"] == "Ann"]) == 1
    assert not game.view(None)["seats"][game.view(ann)["me"]["seat"]]["sitting_out"]


@pytest.mark.parametrize("name", ["holdem", "omaha8:no-limit", "stud8:no-limit", "holdem-jokers"])
def test_each_stage_of_an_all_in_shows_equity_from_the_shown_cards_alone(name, time):
    game = home_game(100, 100, 100, games=(name,), run_it_twice=True)
    game.do(game.move("bet" if "stud" in name else "raise", game.view(game.to_act)["me"]["legal"]["max_to"]))
    game.act("fold")
    game.act("call")
    while game.state.hand.phase == "vote":
        game.act("run_twice")
    stages = set()
    while game.state.live_hand:
        time.run(0.25)
        view = game.view(None)
        hands = [seat["hand"] for seat in view["seats"] if seat and seat["hand"]["equity"] is not None]
        stage = (view["hand"]["street"], len(view["hand"]["boards"]))
        if hands and stage not in stages:
            stages.add(stage)
            *first_run, board = view["hand"]["boards"]
            dead = first_run[0] if first_run else ()
            fair = equity([hand["cards"] for hand in hands], game=view["game"]["key"], board=board, dead=dead)
            assert [hand["equity"] for hand in hands] == pytest.approx(fair.equity, abs=0.02)
    assert len(stages) == (4 if "stud" in name else 6)


def test_at_a_practice_table_one_sweep_plays_every_bot_and_seals_the_next_hand(time):
    ann = create_guest("Ann")
    game = Game(play_now(ann))
    time.run_until(lambda: game.state.live_hand)
    assert game.to_act == ann
    game.act("fold")
    time.run(0)
    assert (game.state.live_hand, game.state.seal.manifest.hand) == (None, game.state.hand_number + 1)
    assert list(differences()) == []
