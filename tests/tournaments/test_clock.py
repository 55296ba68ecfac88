import pytest

from engine.table import commands
from tables.tournaments.actions import director, hosting
from tests.tournaments.harness import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(time):
    """With a hand in play, which waits for the test."""
    time.run(0)
    event = Event(2, manual=False, action_seconds=3_600)
    time.run(10)
    director.look(event.id)  # So that Celery's looks fall on whole seconds from here on.
    return event


def test_a_new_level_starts_with_the_next_hand(event, time):
    game = event.games[0]
    time.run(49)
    assert event.row.stage.number == 1
    time.run(1)
    assert (event.row.stage.number, game.state.hand.rules.min_bet) == (2, 10)
    event.play(game)
    time.run(3)
    assert (game.state.hand.rules.min_bet, game.view(None)["level"]) == (20, 2)


def test_doubled_tasks_do_not_hurry_the_clock_and_a_lost_one_does_not_slow_it(event, time):
    for _ in range(5):
        director.look(event.id)
    time.skip(2)
    director.look(event.id)
    assert event.row.played == 12_000


def test_an_outage_burns_no_time(event, time):
    time.skip(3_600)
    time.run(5)
    assert event.row.played == 15_000


def test_a_pause_stops_the_clock_at_once_and_the_table_after_its_hand(event, time):
    game = event.games[0]
    hosting.pause(event.id, event.host)
    event.play(game)
    time.run(6)
    assert (event.row.played, game.state.hold, game.state.hand_number) == (10_000, "paused", 1)
    hosting.pause(event.id, event.host, paused=False)
    time.run(2)
    assert (event.row.played, game.state.hand_number) == (12_000, 2)


def test_tables_stop_for_a_break_and_start_again_by_themselves(event, time):
    game = event.games[0]
    hosting.set_level(event.id, event.host, 2)
    time.run(60)
    event.play(game)
    time.run(29)
    assert (game.state.hold, game.state.hand_number) == ("break", 1)
    time.run(2)
    assert game.state.hand.rules.min_bet == 40
    assert event.log() == ["host_start", "start", "set_level", "level", "break", "level"]


def test_a_player_who_sits_out_is_dealt_in_posts_and_folds(event, time, shuffle):
    shuffle(1)
    game = event.games[0]
    away = next(player for player in event.players if player != game.to_act)
    game.do(commands.SitOut(away.person))
    game.act("call")
    time.run(3)
    assert [len(hand["players"]) for hand in game.events("hand_start")] == [2, 2]
    assert game.state.require_seat(away.person.id)[1].stack == 985
    game.do(commands.SitIn(away.person))
    time.run(3)
    game.act("call")
    assert game.to_act == away


def test_the_event_plays_to_its_end_with_every_player_gone(time):
    time.run(0)
    event = Event(3, manual=False, action_seconds=3, time_bank_seconds=0, starting_stack=25, seats=2)
    time.run_until(lambda: event.row.ended_at)
    assert (sorted(event.column("place")), sum(event.column("prize"))) == ([1, 2, 3], 300)
