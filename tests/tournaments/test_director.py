import contextlib
import io
import json
import random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.errors import Illegal
from engine.tournament import Level
from tables.accounts.actions import players
from tables.console.queries.audit import differences
from tables.models import Deal, Entry, Player, Tournament
from tables.tournaments.actions import deals
from tables.tournaments.actions.simulation import play_round
from tables.tournaments.commands import (
    AddBot,
    AddOn,
    AgreeToDeal,
    Cancel,
    DeclineDeal,
    Pause,
    ProposeDeal,
    Register,
    Remove,
    SetLevel,
    Start,
)
from tables.tournaments.queries.audit import tournament_differences
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.django_db


def test_two_tables_of_three_merge_though_their_hands_never_end_together():
    tournament = Tourney(8)
    first, second = tournament.games
    tournament.bust(first)
    tournament.bust(second)
    assert [game.id for game in tournament.games] == [first.id]
    assert (len(tournament.at(first)), len(first.state.live_hand.players)) == (6, 3)
    seats_before = [seat.player for seat in first.state.seats]

    tournament.play(first)
    tournament.visit()
    assert len(first.state.live_hand.players) == 6
    assert [seat.player for seat in first.state.seats] != seats_before
    assert (tournament.games[0].table.name, tournament.log().count("final_table")) == ("Final table", 1)
    assert list(differences()) == []


def test_a_moved_player_keeps_their_chips_and_is_dealt_in_next_hand():
    tournament = Tourney(12)
    first, second = tournament.games
    tournament.bust(first, count=2)
    tournament.play(second)
    tournament.visit(second)
    (gone,) = second.events("departed")
    came = first.events("arrived")[-1]
    assert (gone["reason"], came["player"], came["amount"]) == ("moved", gone["player"], gone["amount"])
    assert Entry.objects.get(player=gone["player"]).table_id == first.id
    tournament.play(first)
    tournament.visit(first)
    assert first.state.is_playing(gone["player"])


def test_of_two_out_in_one_hand_the_larger_stack_finishes_higher():
    tournament = Tourney(3, split=(7000, 3000))
    game = tournament.games[0]
    while not tournament.column("stack")[0] > tournament.column("stack")[2] > tournament.column("stack")[1]:
        tournament.play(
            game, tournament.players[0 if tournament.column("stack")[2] > tournament.column("stack")[1] else 2]
        )
        tournament.visit()
    tournament.bust(count=2)
    assert (tournament.column("place"), tournament.column("prize")) == ([1, 3, 2], [210, 0, 90])


def test_equal_stacks_out_in_one_hand_share_the_places_and_prizes():
    tournament = Tourney(3, buy_in=101, split=(7000, 3000))
    tournament.bust(count=2)
    assert (tournament.column("place"), tournament.column("prize")) == ([1, 2, 2], [212, 46, 45])
    assert tournament.results() == [111, -55, -56]
    assert list(differences()) == []


def test_on_the_bubble_tables_go_hand_for_hand_and_a_round_counts_as_one_hand():
    tournament = Tourney(6, seats=3, split=(4000, 3000, 2000, 1000))
    first, second = tournament.games
    tournament.bust(first)
    assert (tournament.row.is_hand_for_hand, first.state.hold) == (True, "hand_for_hand")
    tournament.play(second, tournament.at(second)[0])
    tournament.visit(second)
    assert [game.state.hand_number for game in tournament.games] == [2, 2]

    short = tournament.bust(first)
    assert tournament.entry(short).place is None
    stacks = {player: tournament.entry(player).stack for player in (short, tournament.at(second)[1])}
    assert len(set(stacks.values())) == 2
    tournament.play(second, *tournament.at(second)[:2])
    tournament.visit(second)
    places = {player: tournament.entry(player).place for player in stacks}
    assert sorted(places, key=places.get) == sorted(stacks, key=stacks.get, reverse=True)
    assert (min(places.values()), tournament.row.is_hand_for_hand, len(tournament.games)) == (4, False, 1)
    assert list(differences()) == []


def test_a_bounty_goes_to_the_winner_of_the_last_pot_that_its_player_was_in():
    tournament = Tourney(4, bounty=30)
    game, (best, second, third, worst) = tournament.games[0], tournament.players
    while tournament.entry(best).stack >= min(tournament.entry(third).stack, tournament.entry(second).stack):
        tournament.play(game, min(second, third, key=lambda player: tournament.entry(player).stack))
        tournament.visit()
    while tournament.entry(second).stack < tournament.entry(third).stack:
        tournament.play(game, second)
        tournament.visit()
    assert tournament.entry(best).stack < tournament.entry(third).stack
    tournament.play(game, best, second, third)
    tournament.visit()
    assert (tournament.column("bounties"), tournament.column("knockouts")) == ([0, 30, 0, 0], [0, 1, 0, 0])
    tournament.do(Remove(tournament.host, worst.pk))
    while not tournament.row.ended_at:
        tournament.bust()
    assert sum(tournament.column("bounties")) == 120
    assert (tournament.entry(worst).bounties, sum(tournament.results())) == (30, 0)
    assert list(differences()) == []


def test_a_removed_player_finishes_next_and_their_chips_leave_play():
    tournament = Tourney(3)
    tournament.do(Remove(tournament.host, tournament.players[0].pk))
    tournament.play(tournament.games[0])
    tournament.visit()
    assert (tournament.column("place"), tournament.row.chips_in_play < 2_100) == ([3, None, None], True)
    assert "remove" in tournament.log()
    assert list(differences()) == []


def test_somebody_wins_even_if_the_host_removes_everyone():
    tournament = Tourney(2)
    for player in tournament.players:
        tournament.do(Remove(tournament.host, player.pk))
    tournament.visit()
    assert (sorted(tournament.column("place")), sum(tournament.column("prize"))) == ([1, 2], 200)


def test_cancelling_in_mid_hand_refunds_every_purchase_exactly():
    tournament = Tourney(8, late_levels=1, re_entries=1, bounty=10, add_on_price=7, add_on_chips=100)
    tournament.do(Register(tournament.bust()))
    tournament.do(AddOn(tournament.players[0]))
    tournament.do(Cancel(tournament.host))
    assert (tournament.results(), tournament.games) == ([0] * 8, [])
    assert list(differences()) == []
    with pytest.raises(Illegal, match="ended"):
        tournament.do(Cancel(tournament.host))


@pytest.mark.parametrize(
    ("act", "arguments"),
    [
        (Start, ()),
        (Pause, ()),
        (SetLevel, (2,)),
        (Remove, (1,)),
        (AddBot, ()),
        (Cancel, ()),
    ],
)
def test_only_the_host_runs_it(act, arguments):
    tournament = Tourney(2, start=False)
    with pytest.raises(Illegal, match="Only the host"):
        tournament.do(act(tournament.players[0], *arguments))


def vote_on_a_deal(tournament, method):
    tournament.bust()
    tournament.do(ProposeDeal(tournament.players[1], method))
    assert Deal.objects.get().amounts == {}
    tournament.play(tournament.games[0])
    tournament.visit()
    assert tournament.games[0].state.hold == "deal"
    return Deal.objects.get()


@pytest.mark.parametrize("method", ["icm", "chips"])
def test_a_deal_that_all_agree_to_ends_the_tournament_on_its_figures(method):
    tournament = Tourney(4)
    deal = vote_on_a_deal(tournament, method)
    for player in tournament.players[:3]:
        assert tournament.row.status == "running"
        tournament.do(AgreeToDeal(player, deal.pk))
    prizes = tournament.column("prize")
    assert prizes == [*(deal.amounts[player.person.id] for player in tournament.players[:3]), 0]
    assert (prizes[0] > prizes[1] > 0, tournament.column("place")[0], tournament.games) == (True, 1, [])
    assert list(differences()) == []


@pytest.mark.parametrize("how", ["declined", "lapsed"])
def test_play_goes_on_when_a_deal_falls_through(how, time):
    tournament = Tourney(4)
    deal = vote_on_a_deal(tournament, "icm")
    with pytest.raises(Illegal, match="out of the tournament"):
        tournament.do(DeclineDeal(tournament.players[3], deal.pk))
    if how == "declined":
        tournament.do(DeclineDeal(tournament.players[2], deal.pk))
    else:
        time.skip(120)
        deals.lapse(tournament.row)
    tournament.visit()
    assert tournament.games[0].state.live_hand
    with pytest.raises(Illegal, match="no longer"):
        tournament.do(AgreeToDeal(tournament.players[0], deal.pk))
    with pytest.raises(Illegal, match="a minute ago"):
        tournament.do(ProposeDeal(tournament.players[0], "chips"))


@pytest.mark.slow
def test_the_directors_work_after_a_hand_does_not_grow_with_the_field():
    def work(entrants):
        tournament = Tourney(entrants, seats=3)
        game = tournament.games[0]
        tournament.play(game, *tournament.at(game))
        rows = []

        def count_rows(execute, *statement):
            result = execute(*statement)
            rows.append(max(statement[-1]["cursor"].rowcount, 0))
            return result

        with CaptureQueriesContext(connection) as queries, connection.execute_wrapper(count_rows):
            tournament.visit(game)
        assert tournament.row.remaining == entrants - 2
        return len(queries), sum(rows)

    assert work(18) == work(72)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_whatever_happens_chips_seats_places_and_prizes_add_up(seed, shuffle):
    shuffle(seed)
    rng = random.Random(seed)
    tournament = Tourney(
        0,
        start=False,
        levels=(Level(25, 50, 50, 45), Level(50, 100, 100, 45)),
        starting_stack=400,
        games=rng.choice([("holdem",), ("omaha8:no-limit",), ("razz", "holdem"), ("27-single",)]),
        seats=rng.randint(2, 5),
        buy_in=rng.randint(1, 999),
        bounty=rng.choice([0, 7]),
        late_levels=3,
        re_entries=1,
        add_on_price=5,
        add_on_chips=77,
        split=rng.choice([(), (3000, 2500, 2000, 1500, 1000)]),
    )
    bots = list(Player.objects.filter(pk__in=[bot.id for bot in players.bots(12)]).order_by("pk"))
    for bot in bots[: rng.randint(4, 9)]:
        tournament.do(Register(bot))
    tournament.do(Start(tournament.host))
    for _ in range(200):
        for act in (Register, AddOn):
            with contextlib.suppress(Illegal):
                tournament.do(act(rng.choice(bots)))
        if rng.random() < 0.1:
            with contextlib.suppress(Illegal):
                tournament.do(Remove(tournament.host, rng.choice(bots).pk))
        assert list(tournament_differences()) == []
        if play_round(tournament.id, rng).ended_at:
            break
    assert (tournament.row.status, all(tournament.column("place")), sum(tournament.results())) == ("finished", True, 0)
    assert list(differences()) == []


@pytest.mark.parametrize(
    ("finding", "tamper"),
    [
        ("chips in play", lambda: Tournament.objects.update(chips_in_play=1)),
        ("prize pool", lambda: Tournament.objects.update(prize_pool=1)),
        ("wrong table", lambda: Entry.objects.update(table=None)),
        ("out of order", lambda: Entry.objects.filter(place=3).update(place=2)),
    ],
)
def test_the_audit_notices(finding, tamper):
    Tourney(3).bust()
    tamper()
    assert any(finding in difference for difference in differences())


def test_a_fault_in_the_directors_work_halts_that_table_and_the_others_play_on(monkeypatch):
    tournament = Tourney(8)
    first, second = tournament.games
    tournament.play(first)
    with monkeypatch.context() as patch, pytest.raises(Illegal, match="fault"):  # noqa: PT012
        patch.setattr("engine.table.sealing.start_hand", lambda *_: 1 / 0)
        tournament.visit(first)
    assert [(game.table.is_halted, game.table.incidents.count()) for game in tournament.games] == [
        (True, 1),
        (False, 0),
    ]
    tournament.bust(second, count=2)
    assert second.state.live_hand


def test_simulate_prints_the_standings(shuffle):
    shuffle(1)
    output, progress = io.StringIO(), io.StringIO()
    call_command("simulate", "--tournament", "4", "--json", stdout=output, stderr=progress)
    result = json.loads(output.getvalue())
    assert (result["prize_pool"], result["hands"] > 0, len(result["standings"])) == (400, True, 4)
    assert result["standings"][0].keys() == {"place", "player", "prize"}
    assert (result["standings"][0]["place"], sum(row["prize"] for row in result["standings"])) == (1, 400)
    assert "4 left" in progress.getvalue()
