"""Many tables' actions in one commit."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from engine.table import commands
from tables.console.queries.audit import differences
from tables.models import Hand, Table
from tables.play import timers
from tables.play.snapshots import load
from tables.play.write_path import BatchedCommand, perform_together
from tests.shared.games import at_once, home_game

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("time")]


def done(*orders):
    return [outcome is not None for outcome in perform_together(orders)]


def test_the_round_trips_do_not_grow_with_the_tables(time):
    def trips(count):
        games = [home_game(500, 500) for _ in range(count)]
        orders = [BatchedCommand(game.id, game.move("fold"), "a") for game in games]
        with CaptureQueriesContext(connection) as queries:
            assert all(done(*orders))
            time.skip(3)
            assert timers.wake_together([game.id for game in games]) == []
        assert [game.state.hand_number for game in games] == [2] * count
        return len(queries)

    assert trips(1) == trips(5)
    assert (Hand.objects.filter(serial__isnull=False).count(), list(differences())) == (6, [])


def test_whatever_is_unusual_is_left_alone_and_spoils_nothing():
    fine, illegal, stale, repeated, halted, damaged, buying = (home_game(500, 500) for _ in range(7))
    out_of_date = BatchedCommand(stale.id, stale.move("call"), "a", load(stale.id))
    stale.act("raise", 30)
    repeated.do(commands.Prefer(repeated.players[0].person, straddle=True), "a")
    orders = [
        BatchedCommand(fine.id, fine.move("call"), "a"),
        BatchedCommand(fine.id, fine.move("fold"), "b"),
        BatchedCommand(illegal.id, illegal.move("check"), "a"),
        out_of_date,
        *(BatchedCommand(game.id, game.move("call"), "a") for game in (repeated, halted, damaged)),
        BatchedCommand(buying.id, commands.TopUp(buying.players[0].person, 900), "a"),
    ]
    Table.objects.filter(pk=halted.id).update(is_halted=True)
    Table.objects.filter(pk=damaged.id).update(snapshot={})
    versions = dict(Table.objects.values_list("pk", "version"))
    assert done(*orders) == [True] + [False] * 7
    assert dict(Table.objects.values_list("pk", "version")) == versions | {fine.id: versions[fine.id] + 1}
    assert fine.events("call")


def test_a_locked_table_sends_its_batch_back_at_once():
    locked, free = home_game(500, 500), home_game(500, 500)
    orders = [BatchedCommand(game.id, game.move("call"), "a") for game in (locked, free)]
    with transaction.atomic():
        Table.objects.select_for_update().get(pk=locked.id)
        assert at_once(lambda: done(*orders)) == [[False, False]]
    assert done(*orders) == [True, True]
