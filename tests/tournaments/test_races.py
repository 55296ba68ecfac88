"""On Postgres, each runner with a connection of its own."""

from functools import partial

import pytest

from tables.console.queries.audit import differences
from tables.models import Tournament, Transfer
from tables.play import timers
from tables.tournaments.actions import director, hosting, registration
from tests.shared.games import at_once
from tests.tournaments.harness import Event

pytestmark = pytest.mark.django_db(transaction=True)


def all_in_everywhere(event, count):
    """Every table plays its hand and calls for the director, twice over, all at once."""

    def play_and_call(game, players):
        event.play(game, *players)
        event.visit(game)
        timers.wake(game.id)

    games = [game for game in event.games if game.state.live_hand]
    dealt = {game: [p for p in event.at(game) if game.state.is_playing(p.person.id)][:count] for game in games}
    return at_once(*(partial(play_and_call, game, dealt[game]) for game in games))


def test_tables_that_end_their_hands_together_play_down_to_one_winner():
    event = Event(15, seats=3, bounty=10)
    for _ in range(60):
        if event.row.ended_at:
            break
        event.visit()
        if any(game.state.live_hand for game in event.games):
            assert set(all_in_everywhere(event, 2)) == {None}
        assert list(differences()) == []
    assert (event.row.status, event.column("place").count(1), sum(event.results())) == ("finished", 1, 0)


def test_two_players_out_together_on_the_bubble_share_the_last_prize_which_is_paid_once():
    event = Event(4, seats=2, split=(5000, 3000, 2000))
    Tournament.objects.update(is_hand_for_hand=True)
    assert all_in_everywhere(event, 2) == [None, None]
    assert sorted(filter(None, event.column("place"))) == [3, 3]

    event.visit()
    (final,) = event.games
    event.play(final, *event.players)
    at_once(*[partial(event.visit, final)] * 3, partial(director.look, event.id))
    assert sorted(event.column("prize")) == [40, 40, 120, 200]
    assert Transfer.objects.filter(reason="prize").count() == 4
    assert list(differences()) == []


def test_a_registration_that_races_the_close_is_wholly_in_or_wholly_out():
    event = Event(2, late_levels=1, seats=3)
    latecomers = [event.guest() for _ in range(6)]
    jobs = [partial(registration.register, event.id, player) for player in latecomers]
    jobs.insert(3, partial(hosting.set_level, event.id, event.host, 2))
    outcomes = at_once(*jobs)
    del outcomes[3]
    assert set(outcomes) <= {None, "registration_closed"}
    admitted = [player for player, outcome in zip(latecomers, outcomes, strict=True) if outcome is None]
    assert [player for player in latecomers if any(player in event.at(game) for game in event.games)] == admitted
    assert event.results() == [-100] * (2 + len(admitted))
    assert list(differences()) == []


def test_the_last_seat_of_a_sit_and_go_is_sold_once_and_it_starts_once():
    event = Event(2, start=False, sit_and_go=True, max_entrants=3)
    outcomes = at_once(*(partial(registration.register, event.id, event.guest()) for _ in range(4)))
    assert (outcomes.count(None), event.log(), len(event.games)) == (1, ["start"], 1)


def test_a_cancellation_that_races_the_last_hand_pays_refunds_or_prizes_and_never_both():
    event = Event(2)
    (game,) = event.games
    event.play(game, *event.players)
    at_once(partial(event.visit, game), partial(hosting.cancel, event.id, event.host))
    assert event.results() == {"finished": [100, -100], "cancelled": [0, 0]}[event.row.status]
    assert list(differences()) == []
