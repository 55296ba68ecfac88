import pytest

from engine.table import commands
from tables.tournaments.actions import director
from tables.tournaments.commands import AddBot, Pause, Resume, SetLevel, Start
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.django_db


@pytest.fixture
def tournament(time):
    """With a hand in play, which waits for the test."""
    time.run(0)
    tournament = Tourney(2, manual=False, action_seconds=3_600)
    time.run(10)
    director.run_due(tournament.id)  # So that Celery's looks fall on whole seconds from here on.
    return tournament


def test_a_new_level_starts_with_the_next_hand(tournament, time):
    game = tournament.games[0]
    time.run(49)
    assert tournament.row.stage.number == 1
    time.run(1)
    assert (tournament.row.stage.number, game.state.hand.rules.min_bet) == (2, 10)
    tournament.play(game)
    time.run(3)
    assert (game.state.hand.rules.min_bet, game.view(None)["level"]) == (20, 2)


def test_doubled_tasks_do_not_hurry_the_clock_and_a_lost_one_does_not_slow_it(tournament, time):
    for _ in range(5):
        director.run_due(tournament.id)
    time.skip(2)
    director.run_due(tournament.id)
    assert tournament.row.played == 12_000


def test_an_outage_burns_no_time(tournament, time):
    time.skip(3_600)
    time.run(5)
    assert tournament.row.played == 15_000


def test_a_pause_stops_the_clock_at_once_and_the_table_after_its_hand(tournament, time):
    game = tournament.games[0]
    tournament.do(Pause(tournament.host))
    tournament.play(game)
    time.run(6)
    assert (tournament.row.played, game.state.hold, game.state.hand_number) == (10_000, "paused", 1)
    tournament.do(Resume(tournament.host))
    time.run(2)
    assert (tournament.row.played, game.state.hand_number) == (12_000, 2)


def test_tables_stop_for_a_break_and_start_again_by_themselves(tournament, time):
    game = tournament.games[0]
    tournament.do(SetLevel(tournament.host, 2))
    time.run(60)
    tournament.play(game)
    time.run(29)
    assert (game.state.hold, game.state.hand_number) == ("break", 1)
    time.run(2)
    assert game.state.hand.rules.min_bet == 40
    assert tournament.log() == ["host_start", "start", "set_level", "level", "break", "level"]


def test_a_player_who_sits_out_is_dealt_in_posts_and_folds(tournament, time, shuffle):
    shuffle(1)
    game = tournament.games[0]
    away = next(player for player in tournament.players if player != game.to_act)
    game.do(commands.SitOut(away.person))
    game.act("call")
    time.run(3)
    assert [len(hand["players"]) for hand in game.events("hand_start")] == [2, 2]
    assert game.state.require_seat(away.person.id)[1].stack == 985
    game.do(commands.SitIn(away.person))
    time.run(3)
    game.act("call")
    assert game.to_act == away


def test_the_event_plays_to_its_end_with_only_bots_in_it(time, shuffle):
    shuffle(1)
    time.run(0)
    tournament = Tourney(0, start=False, manual=False, starting_stack=25, seats=2)
    for command in (AddBot, AddBot, AddBot, Start):
        tournament.do(command(tournament.host))
    time.run_until(lambda: tournament.row.ended_at)
    assert (sorted(tournament.column("place")), sum(tournament.column("prize"))) == ([1, 2, 3], 300)
