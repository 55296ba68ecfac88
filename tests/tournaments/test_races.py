"""On Postgres, each runner with a connection of its own."""

from functools import partial

import pytest

from tables.console.queries.audit import differences
from tables.models import Tournament, Transfer
from tables.play import timers
from tables.tournaments.actions import director, opening
from tables.tournaments.commands import Cancel, Register, SetLevel
from tests.shared.games import at_once
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.django_db(transaction=True)


def all_in_everywhere(tournament, count):
    """Every table plays its hand and calls for the director, twice over, all at once."""

    def play_and_call(game, players):
        tournament.play(game, *players)
        tournament.visit(game)
        timers.wake(game.id)

    games = [game for game in tournament.games if game.state.live_hand]
    dealt = {game: [p for p in tournament.at(game) if game.state.is_playing(p.person.id)][:count] for game in games}
    return at_once(*(partial(play_and_call, game, dealt[game]) for game in games))


def test_tables_that_end_their_hands_together_play_down_to_one_winner():
    tournament = Tourney(15, seats=3, bounty=10)
    for _ in range(60):
        if tournament.row.ended_at:
            break
        tournament.visit()
        if any(game.state.live_hand for game in tournament.games):
            assert set(all_in_everywhere(tournament, 2)) == {None}
        assert list(differences()) == []
    assert (tournament.row.status, tournament.column("place").count(1), sum(tournament.results())) == ("finished", 1, 0)


def test_two_players_out_together_on_the_bubble_share_the_last_prize_which_is_paid_once():
    tournament = Tourney(4, seats=2, split=(5000, 3000, 2000))
    Tournament.objects.update(is_hand_for_hand=True)
    assert all_in_everywhere(tournament, 2) == [None, None]
    assert sorted(filter(None, tournament.column("place"))) == [3, 3]

    tournament.visit()
    (final,) = tournament.games
    tournament.play(final, *tournament.players)
    at_once(*[partial(tournament.visit, final)] * 3, partial(director.run_due, tournament.id))
    assert sorted(tournament.column("prize")) == [40, 40, 120, 200]
    assert Transfer.objects.filter(reason="prize").count() == 4
    assert list(differences()) == []


def test_a_registration_that_races_the_close_is_wholly_in_or_wholly_out():
    tournament = Tourney(2, late_levels=1, seats=3)
    latecomers = [tournament.guest() for _ in range(6)]
    jobs = [partial(tournament.do, Register(player)) for player in latecomers]
    jobs.insert(3, partial(tournament.do, SetLevel(tournament.host, 2)))
    outcomes = at_once(*jobs)
    del outcomes[3]
    assert set(outcomes) <= {None, "registration_closed"}
    admitted = [player for player, outcome in zip(latecomers, outcomes, strict=True) if outcome is None]
    assert [
        player for player in latecomers if any(player in tournament.at(game) for game in tournament.games)
    ] == admitted
    assert tournament.results() == [-100] * (2 + len(admitted))
    assert list(differences()) == []


def test_the_last_seat_of_a_sit_and_go_is_sold_once_and_it_starts_once():
    tournament = Tourney(2, start=False, sit_and_go=True, max_entrants=3)
    outcomes = at_once(*(partial(tournament.do, Register(tournament.guest())) for _ in range(4)))
    assert (outcomes.count(None), tournament.log(), len(tournament.games)) == (1, ["start"], 1)


def test_a_cancellation_that_races_the_last_hand_pays_refunds_or_prizes_and_never_both():
    tournament = Tourney(2)
    (game,) = tournament.games
    tournament.play(game, *tournament.players)
    at_once(partial(tournament.visit, game), partial(tournament.do, Cancel(tournament.host)))
    assert tournament.results() == {"finished": [100, -100], "cancelled": [0, 0]}[tournament.row.status]
    assert list(differences()) == []


def test_requests_that_come_together_cannot_pass_a_hosts_limit(monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TOURNAMENTS_A_HOST", 3)
    first = Tourney(0, start=False)
    at_once(*[partial(opening.open_tournament, first.host, "Another", first.row.format)] * 6)
    assert Tournament.objects.count() == 3
