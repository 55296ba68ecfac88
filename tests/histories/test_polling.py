"""Real transactions, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from engine.table import commands
from tables.models import Hand
from tests.shared.api_callers import fold_round, ids, table_of, walk
from tests.shared.games import at_once
from tests.stack import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


class Poller:
    def __init__(self, caller):
        self.caller, self.link, self.seen = caller, "hands/?order=oldest", []

    def poll(self):
        page = self.caller.read(self.link)
        self.link = page["poll"]
        self.seen += ids(page)
        return self.seen


@contextmanager
def slow_to_commit(game, *, succeeds=True):
    """A hand has ended there, and its transaction lasts as long as the block."""
    ended, may_finish = threading.Event(), threading.Event()

    def end():
        with transaction.atomic():
            fold_round(game)
            ended.set()
            may_finish.wait(PATIENCE)
            transaction.set_rollback(not succeeds)
        connection.close()

    game.do(commands.Deal())
    with ThreadPoolExecutor(1) as thread:
        ending = thread.submit(end)
        assert ended.wait(PATIENCE)
        try:
            yield game.table.hands.latest("number").pk
        finally:
            may_finish.set()
        ending.result()


@pytest.mark.parametrize("succeeds", [True, False])
def test_a_hand_that_commits_late_is_waited_for_and_holds_up_no_table(ann, bob, succeeds):
    slow, quick, poller = table_of(ann, bob), table_of(ann, bob), Poller(ann)
    first = walk(quick)
    with slow_to_commit(slow, succeeds=succeeds) as late:
        overtaking = walk(quick)
        assert poller.poll() == ann.ids() == [first]
    assert poller.poll() == ([first, late, overtaking] if succeeds else [first, overtaking])


def test_a_hand_that_began_first_and_ends_last_is_still_new(ann, bob):
    long, poller = table_of(ann, bob), Poller(ann)
    long.do(commands.Deal())
    short = walk(table_of(ann, bob))
    assert poller.poll() == [short]
    late = fold_round(long)
    assert poller.poll() == [short, late]


def test_a_poller_beside_busy_tables_gets_every_hand_once(ann, bob):
    games, poller, finished = [table_of(ann, bob) for _ in range(3)], Poller(ann), []

    def play(game):
        try:
            for _ in range(8):
                with transaction.atomic():
                    walk(game)
        finally:
            finished.append(game)

    def poll():
        while len(finished) < len(games):
            poller.poll()

    at_once(poll, *(lambda game=game: play(game) for game in games))
    assert poller.poll() == list(Hand.objects.order_by("serial").values_list("pk", flat=True))
    assert len(poller.seen) == 24
