import json
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest

from engine.cards import RANKS
from engine.catalog import GAMES, LIMIT_NAMES
from engine.history.statistics import COUNTS, POSITIONS, starting_hand
from engine.table import Settings, commands
from tables.accounts.actions.players import create_guest
from tables.histories.actions import counting as counting
from tables.histories.queries import results as queries
from tables.histories.queries.filters import Filters
from tables.histories.queries.results import results
from tables.histories.queries.statistics import Point, curve, summarise, totals
from tables.histories.views.graph import graph
from tables.home_games.actions.opening import open_home_game
from tables.models import ActionLog, Participant, Result, Table, UncountedHand, UncountedSeat
from tables.models import statistics as stored
from tests.shared.games import Game
from tests.shared.visitors import browser_of, guest
from tests.tournaments.harness import Tourney

ALL_IN_ON_THE_TURN = "call, check, check, check, bet 990, call"


def all_of(player):
    return summarise(totals(results(player, player, Filters()), "position"))


def fold_once_at(players, *, is_public=False, **settings):
    """The first of them gives up a small blind."""
    game = Game(open_home_game(players[0], "Other", Settings(**settings), is_public=is_public))
    for seat, player in enumerate(players):
        game.do(commands.Sit(player.person, 5000, seat))
    game.do(commands.Deal())
    game.act("fold")


def test_a_hand_counts_at_once_and_the_worker_changes_nothing_but_its_luck(game):
    game.play("raise 30, call, check, bet 20, fold")
    before = all_of(game.players[0])
    counting.count_hands()
    counting.count_hands()
    after = all_of(game.players[0])
    assert (before.pop("pending"), after.pop("pending")) == (1, 0)
    assert before == after == json.loads(json.dumps(after))
    assert (after["hands"], after["cash"]["bb_per_100"], after["stakes"][0]["net"]) == (1, 300, 30)
    assert after["pfr"] == after["aggression"] == {"count": 1, "opportunities": 1, "percent": 100}
    assert after["won_at_showdown"] == {"count": 0, "opportunities": 0, "percent": None}


def test_equity_waits_for_the_worker(game):
    game.play(ALL_IN_ON_THE_TURN)
    assert all_of(game.players[0])["stakes"][0]["adjusted_net"] == -1000
    counting.count_hands()
    stake = all_of(game.players[0])["stakes"][0]
    assert (stake["net"], stake["adjusted_net"]) == (-1000, round(2000 * 2 / 44) - 1000)


def test_a_backlog_is_reported_and_then_cleared(game, monkeypatch):
    monkeypatch.setattr(queries, "MAX_FRESH", 1)
    monkeypatch.setattr(counting, "BATCH", 2)
    monkeypatch.setattr(counting, "BUDGET_SECONDS", 600)
    for _ in range(3):
        game.play("fold")
    assert [all_of(game.players[0])[name] for name in ("hands", "pending")] == [1, 3]
    counting.count_hands()
    assert [all_of(game.players[0])[name] for name in ("hands", "pending")] == [3, 0]


def test_a_hand_that_cannot_be_counted_holds_up_no_other(game, caplog):
    broken, sound = game.play("fold"), game.play("fold")
    ActionLog.objects.filter(hand_number=broken.number).update(events=[])
    while UncountedHand.objects.exists():
        counting.count_hands()
    assert {row.hand for row in Result.objects.all()} == {sound}
    assert f"Hand {broken.pk} is left out" in caplog.text


def test_chips_are_added_up_only_within_one_stake_and_never_with_a_tournaments(db, time):
    event = Tourney(2)
    event.play(event.games[0])
    fold_once_at(event.players)
    fold_once_at(event.players, decimals=2)
    fold_once_at(event.players, small_blind=50, big_blind=200)
    figures = all_of(event.players[0])
    stakes = [(stake["decimals"], stake["big_blind"], stake["net"]) for stake in figures["stakes"]]
    assert stakes == [(0, 10, -5), (0, 200, -50), (2, 10, -5)]
    assert (figures["cash"]["big_blinds"], figures["tournaments"]["hands"], figures["hands"]) == (-1.25, 1, 4)


def test_the_curve_ends_at_the_totals(game, monkeypatch):
    game.play("fold")
    game.play("fold")
    game.play(ALL_IN_ON_THE_TURN)
    while UncountedHand.objects.exists():
        counting.count_hands()
    expected = [(0, 0, 0, 0), (1, -0.5, -0.5, 0), (2, 0, 0, 0), (3, -100, pytest.approx(200 * 2 / 44 - 100), -100)]
    ann = game.players[0]
    assert curve(totals(results(ann, ann, Filters()), "stretch")) == expected
    # A regular's graph is drawn from stretches of time.
    monkeypatch.setattr("tables.histories.queries.statistics.MOST_SORTED", 2)
    for row in Result.objects.all():
        Result.objects.filter(pk=row.pk).update(at=row.at + timedelta(minutes=row.hand.number))
    assert curve(totals(results(ann, ann, Filters()), "stretch")) == expected


@pytest.mark.parametrize(
    ("blinds", "labels"), [(0, "0 1"), (-7.5, "-8 -6 -4 -2 0"), (4100, "0 1k 2k 3k 4k 5k"), (2e6, "0 500k 1M 1.5M 2M")]
)
def test_the_graphs_scale_is_round_and_holds_zero(blinds, labels):
    drawn = graph([Point(0, 0, 0), Point(1, blinds, blinds)])
    assert [level.label for level in drawn.levels] == labels.replace("-", "\N{MINUS SIGN}").split()


def test_a_profile_covers_only_the_hands_that_its_visitor_may_see(game, client):
    game.play("fold")
    ann, stranger = game.players[0], guest()
    page = f"/players/{ann.pk}/"
    assert stranger.get(page).status_code == client.get(page).status_code == 404
    fold_once_at([ann, create_guest("Cat")], is_public=True)
    for _ in ("before the worker", "after it"):
        seen = [visitor.get(page).context["figures"]["hands"] for visitor in (game.ann, game.bob, stranger, client)]
        assert seen == [2, 2, 1, 1]
        counting.count_hands()


def test_a_profile_can_be_narrowed_to_a_game(game):
    page = f"/players/{game.players[0].pk}/"
    assert "once you have played" in game.ann.get(page).text
    game.play("fold")
    fold_once_at(game.players, games=("omaha",))
    hands = [game.ann.get(page, {"game": key}).context["figures"]["hands"] for key in ("omaha:pot-limit", "", "\0")]
    assert hands == [1, 2, 2]


def test_a_profile_shows_cash_games_and_tournaments_apart(db, time):
    event = Tourney(2)
    event.play(event.games[0])
    browser, page = browser_of(event.players[0]), f"/players/{event.players[0].pk}/"
    assert "Tournament hands" in browser.get(page).text
    fold_once_at(event.players)
    fold_once_at(event.players)
    cash, tournaments = (browser.get(page + query).context for query in ("", "?tournaments"))
    assert (cash["figures"]["hands"], len(cash["stakes"])) == (2, 1)
    assert (tournaments["figures"]["hands"], tournaments["stakes"]) == (1, [])


def test_a_row_can_hold_every_game_kind_position_and_starting_hand():
    assert set(stored.CODED_GAMES) >= {f"{game}:{limit}" for game in GAMES for limit in LIMIT_NAMES}
    assert set(stored.CODED_KINDS) >= set(Table.Kind.values)
    assert set(stored.CODED_POSITIONS) >= set(POSITIONS)
    cards = [rank + suit for rank in RANKS for suit in "cd"]
    assert set(stored.CODED_STARTING_HANDS) == {"", *map(starting_hand, combinations(cards, 2))}


@pytest.mark.parametrize("name", ["vpip", "won_showdown", "check_raise", "check_raise_chances", "calls"])
def test_a_count_is_stored_without_touching_the_others(name):
    most = max(len(game.streets) for game in GAMES.values()) if "check" in name or name == "calls" else 1
    row = Result(**stored.count_columns(Counter({name: most})))
    assert {each: count for each in COUNTS if (count := row.value_of(each))} == {name: most}


def test_counting_leaves_the_seats_as_they_were(game):
    game.play("raise 30, fold")
    game.play("raise 30")
    seats = list(Participant.objects.order_by("pk").values())
    while UncountedHand.objects.exists():
        counting.count_hands()
    assert list(Participant.objects.order_by("pk").values()) == seats
    assert (Result.objects.count(), UncountedSeat.objects.count()) == (2, len(seats) - 2)
