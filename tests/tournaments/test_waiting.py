"""A tournament waits for people who are deciding or away, but not for ever."""

import pytest

from engine.table import commands
from engine.tournament import Level
from tables.console.actions.cleanup import clean_up
from tables.console.queries.audit import differences
from tables.models import Tournament
from tables.tournaments.commands import AddBot, DeclineReEntry, Pause, Register, Remove, Resume, SetLevel, Start
from tables.tournaments.views.status import own_status
from tests.tournaments.harness import Tourney, refusal

pytestmark = pytest.mark.django_db

DAY = 86_400
RE_ENTRY = {"manual": False, "late_levels": 2, "re_entries": 1, "action_seconds": 3_600}
REBUY = {"manual": False, "rebuy_levels": 3, "rebuys": 1, "action_seconds": 3_600}


def all_in(tournament, time, game=None):
    """Everyone at the table gets their chips in, and the director comes."""
    game = game or tournament.games[0]
    time.run_until(lambda: game.state.live_hand)
    number, players = game.state.hand_number, tournament.at(game)
    while game.state.clock:
        legal = game.view(game.to_act)["me"]["legal"]
        game.act(*(("raise", legal["max_to"]) if legal["max_to"] else ("call",)))
    time.run_until(lambda: (state := game.state).hold or state.closed or state.hand_number > number)
    return game, players


def go_away(tournament, time, *players):
    for player in players:
        tournament.game_of(player).do(commands.SitOut(player.person))
    time.run_until(lambda: all(game.state.hold == "paused" for game in tournament.games))


def test_three_all_in_on_the_first_hand_are_offered_re_entry_before_anything_is_paid(time):
    tournament = Tourney(3, **RE_ENTRY)
    game, (_, second, third) = all_in(tournament, time)
    played = tournament.row.played
    time.run(25)
    assert (game.state.hold, tournament.row.played, tournament.results()) == ("re_entry", played, [-100] * 3)
    assert own_status(tournament.row, third)["me"]["is_awaited"]
    tournament.do(DeclineReEntry(second))
    tournament.do(Register(third))
    time.run(2)
    assert (game.state.hand_number, tournament.column("place")) == (2, [None, 3, None])
    assert list(differences()) == []

    tournament.do(Remove(tournament.host, third.pk))
    time.run_until(lambda: tournament.row.ended_at or tournament.play(game))
    assert tournament.results() == [300, -100, -200]


@pytest.mark.parametrize(("declines", "seconds"), [(True, 1), (False, 31)])
def test_heads_up_ends_when_the_loser_declines_or_lets_the_time_run_out(declines, seconds, time):
    tournament = Tourney(2, **RE_ENTRY)
    all_in(tournament, time)
    assert refusal(tournament.do, DeclineReEntry(tournament.players[0])) == "already_registered"
    if declines:
        tournament.do(DeclineReEntry(tournament.players[1]))
    time.run(seconds)
    assert (tournament.row.status, tournament.results()) == ("finished", [100, -100])


def test_those_who_went_out_at_other_tables_are_waited_for_too(time):
    tournament = Tourney(4, seats=2, **RE_ENTRY)
    for game in tournament.games:
        all_in(tournament, time, game)
    _, (_, runner_up) = all_in(tournament, time)
    tournament.do(DeclineReEntry(runner_up))
    time.run(5)
    tournament.do(Register(next(p for p in tournament.players[1:] if p != runner_up)))
    time.run(3)
    assert (tournament.row.is_hand_for_hand, bool(tournament.games[0].state.live_hand)) == (False, True)
    assert list(differences()) == []


def test_nobody_waits_for_a_bot_or_an_absent_player_to_re_enter(time):
    tournament = Tourney(2, start=False, **RE_ENTRY)
    tournament.do(AddBot(tournament.host))
    tournament.do(Start(tournament.host))
    Tournament.objects.update(remaining=1)
    tournament.row.entries.filter(player__is_bot=True).update(place=3)
    tournament.row.entries.filter(player=tournament.players[1]).update(place=2, is_absent=True)
    assert not any(
        own_status(tournament.row, entry.player)["me"]["is_awaited"] for entry in tournament.row.entries.all()
    )


@pytest.mark.parametrize(("terms", "hold", "seconds"), [(RE_ENTRY, "re_entry", 30), (REBUY, "rebuy", 20)])
@pytest.mark.parametrize("stop", ["pause", "outage"])
def test_the_time_to_decide_starts_again_after_a_pause_or_an_outage(stop, terms, hold, seconds, time):
    tournament = Tourney(2, **terms)
    game, _ = all_in(tournament, time)
    if stop == "pause":
        tournament.do(Pause(tournament.host))
        time.run(seconds + 2)
        assert (game.state.hold, game.state.deal_at) == (hold, None)
        tournament.do(Resume(tournament.host))
    else:
        time.skip(600)
    time.run(seconds - 2)
    assert game.state.hold == hold
    time.run(4)
    assert tournament.row.status == "finished"


def test_a_break_stops_the_time_to_rebuy(time):
    tournament = Tourney(2, levels=(Level(5, 10, 0, 25, break_seconds=30), Level(10, 20, 0, 60)), **REBUY)
    game, _ = all_in(tournament, time)
    assert not tournament.row.stage.is_break
    time.run_until(lambda: tournament.row.stage.number == 2)
    time.run(18)
    assert game.state.hold == "rebuy"
    time.run(4)
    assert tournament.row.status == "finished"


def test_closing_registration_ends_the_wait_for_re_entry(time):
    tournament = Tourney(2, **RE_ENTRY)
    all_in(tournament, time)
    tournament.do(SetLevel(tournament.host, 3))
    time.run(31)
    assert tournament.row.status == "finished"


def test_players_who_stop_answering_pause_the_tournament_and_one_who_returns_resumes_every_table(time):
    tournament = Tourney(4, seats=2, manual=False, action_seconds=3, time_bank_seconds=0)
    time.run_until(lambda: all(game.state.hold == "paused" for game in tournament.games))
    hands, played = [game.state.hand_number for game in tournament.games], tournament.row.played
    time.run(35)
    assert ([game.state.hand_number for game in tournament.games], tournament.row.played) == (hands, played)
    assert "every player is away" in own_status(tournament.row, None)["why_paused"]
    assert refusal(tournament.do, Resume(tournament.host)) == "abandoned"

    back = tournament.players[0]
    tournament.game_of(back).do(commands.SitIn(back.person))
    time.run(3)
    assert [game.state.hand_number > count for game, count in zip(tournament.games, hands, strict=True)] == [True] * 2
    assert tournament.row.played > played


@pytest.mark.parametrize("change", ["a latecomer", "the last person is removed"])
def test_bots_do_not_keep_a_tournament_going_but_play_on_once_nobody_is_waited_for(change, time):
    tournament = Tourney(1, start=False, manual=False, late_levels=3)
    for command in (AddBot, AddBot, Start):
        tournament.do(command(tournament.host))
    go_away(tournament, time, *tournament.players)
    if change == "a latecomer":
        tournament.enter()
    else:
        tournament.do(Remove(tournament.host, tournament.players[0].pk))
    time.run_until(lambda: tournament.games[0].state.live_hand)
    assert tournament.row.pause_reason is None


def test_an_abandoned_tournament_is_closed_by_chip_count_and_prizes_already_won_stand(time):
    tournament = Tourney(4, split=(5000, 3000, 2000), bounty=10)
    tournament.bust()
    tournament.bust()
    for player in tournament.players[:2]:
        tournament.game_of(player).do(commands.SitOut(player.person))
    tournament.visit()
    time.skip(2 * DAY - 60)
    assert clean_up()["tournaments"] == 0
    time.skip(120)
    assert clean_up()["tournaments"] == 1
    first, second, *out = tournament.column("prize")
    assert (200 > first > second > 120, out, tournament.column("place")) == (True, [80, 0], [1, 2, 3, 4])
    assert (sum(tournament.results()), list(differences())) == (0, [])


@pytest.mark.parametrize(("by_host", "days", "closed"), [(True, 29, 0), (True, 31, 1), (False, 400, 0)])
def test_a_hosts_pause_lasts_a_month_and_an_admins_until_it_is_lifted(by_host, days, closed, time):
    tournament = Tourney(2)
    tournament.do(Pause(tournament.host if by_host else None))
    tournament.play(tournament.games[0])
    tournament.visit()
    time.skip(days * DAY)
    assert (clean_up()["tournaments"], list(differences())) == (closed, [])


def test_a_public_tournament_that_never_starts_is_refunded_after_a_week(time):
    public, private = Tourney(1, start=False), Tourney(1, start=False)
    Tournament.objects.filter(pk=public.id).update(is_public=True)
    time.skip(8 * DAY)
    clean_up()
    assert (public.log(), public.results(), private.row.status) == (["never_started"], [0], "registering")
