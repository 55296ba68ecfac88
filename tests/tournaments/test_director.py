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
from tables.tournaments.actions import deals, hosting, registration
from tables.tournaments.actions.simulation import play_round
from tables.tournaments.queries.audit import tournament_differences
from tests.tournaments.harness import Event

pytestmark = pytest.mark.django_db


def test_two_tables_of_three_merge_though_their_hands_never_end_together():
    event = Event(8)
    first, second = event.games
    event.bust(first)
    event.bust(second)
    assert [game.id for game in event.games] == [first.id]
    assert (len(event.at(first)), len(first.state.live_hand.players)) == (6, 3)
    seats_before = [seat.player for seat in first.state.seats]

    event.play(first)
    event.visit()
    assert len(first.state.live_hand.players) == 6
    assert [seat.player for seat in first.state.seats] != seats_before
    assert (event.games[0].table.name, event.log().count("final_table")) == ("Final table", 1)
    assert list(differences()) == []


def test_a_moved_player_keeps_their_chips_and_is_dealt_in_next_hand():
    event = Event(12)
    first, second = event.games
    event.bust(first, count=2)
    event.play(second)
    event.visit(second)
    (gone,) = second.events("departed")
    came = first.events("arrived")[-1]
    assert (gone["reason"], came["player"], came["amount"]) == ("moved", gone["player"], gone["amount"])
    assert Entry.objects.get(player=gone["player"]).table_id == first.id
    event.play(first)
    event.visit(first)
    assert first.state.is_playing(gone["player"])


def test_of_two_out_in_one_hand_the_larger_stack_finishes_higher():
    event = Event(3, split=(7000, 3000))
    game = event.games[0]
    while not event.column("stack")[0] > event.column("stack")[2] > event.column("stack")[1]:
        event.play(game, event.players[0 if event.column("stack")[2] > event.column("stack")[1] else 2])
        event.visit()
    event.bust(count=2)
    assert (event.column("place"), event.column("prize")) == ([1, 3, 2], [210, 0, 90])


def test_equal_stacks_out_in_one_hand_share_the_places_and_prizes():
    event = Event(3, buy_in=101, split=(7000, 3000))
    event.bust(count=2)
    assert (event.column("place"), event.column("prize")) == ([1, 2, 2], [212, 46, 45])
    assert event.results() == [111, -55, -56]
    assert list(differences()) == []


def test_on_the_bubble_tables_go_hand_for_hand_and_a_round_counts_as_one_hand():
    event = Event(6, seats=3, split=(4000, 3000, 2000, 1000))
    first, second = event.games
    event.bust(first)
    assert (event.row.is_hand_for_hand, first.state.hold) == (True, "hand_for_hand")
    event.play(second, event.at(second)[0])
    event.visit(second)
    assert [game.state.hand_number for game in event.games] == [2, 2]

    short = event.bust(first)
    assert event.entry(short).place is None
    stacks = {player: event.entry(player).stack for player in (short, event.at(second)[1])}
    assert len(set(stacks.values())) == 2
    event.play(second, *event.at(second)[:2])
    event.visit(second)
    places = {player: event.entry(player).place for player in stacks}
    assert sorted(places, key=places.get) == sorted(stacks, key=stacks.get, reverse=True)
    assert (min(places.values()), event.row.is_hand_for_hand, len(event.games)) == (4, False, 1)
    assert list(differences()) == []


def test_a_bounty_goes_to_the_winner_of_the_last_pot_that_its_player_was_in():
    event = Event(4, bounty=30)
    game, (best, second, third, worst) = event.games[0], event.players
    while event.entry(best).stack >= min(event.entry(third).stack, event.entry(second).stack):
        event.play(game, min(second, third, key=lambda player: event.entry(player).stack))
        event.visit()
    while event.entry(second).stack < event.entry(third).stack:
        event.play(game, second)
        event.visit()
    assert event.entry(best).stack < event.entry(third).stack
    event.play(game, best, second, third)
    event.visit()
    assert (event.column("bounties"), event.column("knockouts")) == ([0, 30, 0, 0], [0, 1, 0, 0])
    hosting.remove(event.id, event.host, worst.pk)
    while not event.row.ended_at:
        event.bust()
    assert sum(event.column("bounties")) == 120
    assert (event.entry(worst).bounties, sum(event.results())) == (30, 0)
    assert list(differences()) == []


def test_a_removed_player_finishes_next_and_their_chips_leave_play():
    event = Event(3)
    hosting.remove(event.id, event.host, event.players[0].pk)
    event.play(event.games[0])
    event.visit()
    assert (event.column("place"), event.row.chips_in_play < 2_100) == ([3, None, None], True)
    assert "remove" in event.log()
    assert list(differences()) == []


def test_somebody_wins_even_if_the_host_removes_everyone():
    event = Event(2)
    for player in event.players:
        hosting.remove(event.id, event.host, player.pk)
    event.visit()
    assert (sorted(event.column("place")), sum(event.column("prize"))) == ([1, 2], 200)


def test_cancelling_in_mid_hand_refunds_every_purchase_exactly():
    event = Event(8, late_levels=1, re_entries=1, bounty=10, add_on_price=7, add_on_chips=100)
    registration.register(event.id, event.bust())
    registration.add_on(event.id, event.players[0])
    hosting.cancel(event.id, event.host)
    assert (event.results(), event.games) == ([0] * 8, [])
    assert list(differences()) == []
    with pytest.raises(Illegal, match="ended"):
        hosting.cancel(event.id, event.host)


@pytest.mark.parametrize(
    ("act", "arguments"),
    [
        (hosting.start, ()),
        (hosting.pause, ()),
        (hosting.set_level, (2,)),
        (hosting.remove, (1,)),
        (hosting.add_bot, ()),
        (hosting.cancel, ()),
    ],
)
def test_only_the_host_runs_it(act, arguments):
    event = Event(2, start=False)
    with pytest.raises(Illegal, match="Only the host"):
        act(event.id, event.players[0], *arguments)


def vote_on_a_deal(event, method):
    event.bust()
    deals.propose(event.id, event.players[1], method)
    assert Deal.objects.get().amounts == {}
    event.play(event.games[0])
    event.visit()
    assert event.games[0].state.hold == "deal"
    return Deal.objects.get()


@pytest.mark.parametrize("method", ["icm", "chips"])
def test_a_deal_that_all_agree_to_ends_the_tournament_on_its_figures(method):
    event = Event(4)
    deal = vote_on_a_deal(event, method)
    for player in event.players[:3]:
        assert event.row.status == "running"
        deals.answer(event.id, player, deal.pk, agrees=True)
    prizes = event.column("prize")
    assert prizes == [*(deal.amounts[player.person.id] for player in event.players[:3]), 0]
    assert (prizes[0] > prizes[1] > 0, event.column("place")[0], event.games) == (True, 1, [])
    assert list(differences()) == []


@pytest.mark.parametrize("how", ["declined", "lapsed"])
def test_play_goes_on_when_a_deal_falls_through(how, time):
    event = Event(4)
    deal = vote_on_a_deal(event, "icm")
    with pytest.raises(Illegal, match="out of the tournament"):
        deals.answer(event.id, event.players[3], deal.pk, agrees=False)
    if how == "declined":
        deals.answer(event.id, event.players[2], deal.pk, agrees=False)
    else:
        time.skip(120)
        deals.lapse(event.row)
    event.visit()
    assert event.games[0].state.live_hand
    with pytest.raises(Illegal, match="no longer"):
        deals.answer(event.id, event.players[0], deal.pk, agrees=True)
    with pytest.raises(Illegal, match="a minute ago"):
        deals.propose(event.id, event.players[0], "chips")


def test_the_directors_work_after_a_hand_does_not_grow_with_the_field():
    def work(entrants):
        event = Event(entrants, seats=3)
        game = event.games[0]
        event.play(game, *event.at(game))
        rows = []

        def count_rows(execute, *statement):
            result = execute(*statement)
            rows.append(max(statement[-1]["cursor"].rowcount, 0))
            return result

        with CaptureQueriesContext(connection) as queries, connection.execute_wrapper(count_rows):
            event.visit(game)
        assert event.row.remaining == entrants - 2
        return len(queries), sum(rows)

    assert work(18) == work(72)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_chips_seats_places_and_prizes_add_up(seed, shuffle):
    shuffle(seed)
    rng = random.Random(seed)
    event = Event(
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
        registration.register(event.id, bot)
    hosting.start(event.id, event.host)
    for _ in range(200):
        for act in (registration.register, registration.add_on):
            with contextlib.suppress(Illegal):
                act(event.id, rng.choice(bots))
        if rng.random() < 0.1:
            with contextlib.suppress(Illegal):
                hosting.remove(event.id, event.host, rng.choice(bots).pk)
        assert list(tournament_differences()) == []
        if play_round(event.id, rng).ended_at:
            break
    assert (event.row.status, all(event.column("place")), sum(event.results())) == ("finished", True, 0)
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
    Event(3).bust()
    tamper()
    assert any(finding in difference for difference in differences())


def test_a_fault_in_the_directors_work_halts_that_table_and_the_others_play_on(monkeypatch):
    event = Event(8)
    first, second = event.games
    event.play(first)
    with monkeypatch.context() as patch, pytest.raises(Illegal, match="fault"):  # noqa: PT012
        patch.setattr("engine.table.sealing.start_hand", lambda *_: 1 / 0)
        event.visit(first)
    assert [(game.table.is_halted, game.table.incidents.count()) for game in event.games] == [(True, 1), (False, 0)]
    event.bust(second, count=2)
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
