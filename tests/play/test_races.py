"""Each race runs on Postgres, with every runner holding the same snapshot before any of them commits."""

import threading

import pytest
from django.db import OperationalError, transaction

from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.home_games.actions.opening import ensure_house_table, play_now
from tables.ledger.actions import wallets
from tables.models import Account, Player, Table
from tables.play import timers, write_path
from tests.shared.games import Game, at_once, home_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def race(monkeypatch, time):
    def run(*jobs):
        all_have_read, seen, commit = threading.Barrier(len(jobs), timeout=60), set(), write_path.commit

        def commit_together(change):
            if threading.get_ident() not in seen:
                seen.add(threading.get_ident())
                all_have_read.wait()
            return commit(change)

        with monkeypatch.context() as patch:
            patch.setattr(write_path, "commit", commit_together)
            return at_once(*jobs)

    return run


def refusals(results):
    return [result for result in results if isinstance(result, str)]


def test_two_buy_ins_cannot_take_one_seat(race):
    game = home_game()
    sits = [commands.Sit(create_guest(name).person, 500, seat=3) for name in ("Bob", "Cat")]
    assert refusals(race(lambda: game.do(sits[0]), lambda: game.do(sits[1]))) == ["seat_taken"]
    assert game.table.transfers.count() == 1
    assert list(differences()) == []


def test_two_buy_ins_cannot_spend_the_same_chips(race):
    ann, first = create_guest("Ann"), Game(ensure_house_table())
    Table.objects.update(is_halted=True)
    second = Game(ensure_house_table())
    Table.objects.update(is_halted=False)
    wallets.balance(ann)
    Account.objects.filter(player=ann).update(balance=1_500)
    sit = commands.Sit(ann.person, 1_000)
    assert refusals(race(lambda: first.do(sit), lambda: second.do(sit))) == ["wallet_too_low"]
    assert wallets.balance(ann) == 500
    assert [game.state.seat_of(ann.person.id) is None for game in (first, second)].count(True) == 1


def test_a_click_from_two_devices_acts_once(race):
    game = home_game(500, 500)
    call = game.move("call")
    assert refusals(race(lambda: game.do(call, "phone"), lambda: game.do(call, "laptop"))) == ["stale"]
    assert len(game.events("call")) == 1


def test_a_command_that_races_its_own_repeat_acts_once(race):
    game = home_game(500, 500)
    call = game.move("call")
    assert refusals(race(lambda: game.do(call, "same"), lambda: game.do(call, "same"))) == ["duplicate"]


@pytest.mark.parametrize("first", ["click", "timeout"])
def test_a_click_that_races_a_timeout_acts_once(first, time, monkeypatch):
    """Whichever has read the table first, the other commits before it does."""
    time.run(0)
    game = home_game(500, 500, 500, action_seconds=5, time_bank_seconds=0)
    call, ends, commit = game.move("call"), game.state.clock.ends, write_path.commit
    time.run(4.75)

    def click():
        time.now = ends - 1
        return at_once(lambda: game.do(call, "click"))

    def timeout():
        time.now = ends
        return at_once(lambda: timers.wake(game.id))

    def be_overtaken(change):
        monkeypatch.setattr(write_path, "commit", commit)
        (click if first == "click" else timeout)()
        return commit(change)

    monkeypatch.setattr(write_path, "commit", be_overtaken)
    loser = (timeout if first == "click" else click)()
    assert (len(game.events("call")), len(game.events("fold"))) == ((1, 0) if first == "click" else (0, 1))
    assert refusals(loser) == ([] if first == "click" else ["stale"])


def test_a_locked_table_gives_up_and_holds_up_no_other(time, monkeypatch):
    monkeypatch.setattr("tables.play.commit.LOCK_TIMEOUT", "50ms")
    stuck, other = home_game(500, 500), home_game(500, 500)
    with transaction.atomic():
        Table.objects.select_for_update().get(pk=stuck.id)
        with pytest.raises(OperationalError, match="lock timeout"):
            at_once(lambda: stuck.act("call"), lambda: other.act("call"))
    assert (len(stuck.events("call")), len(other.events("call"))) == (0, 1)


def test_a_crowd_pressing_play_now_all_get_seats(time):
    crowd = [create_guest(f"Guest {number}") for number in range(14)]
    tables = at_once(*(lambda player=player: play_now(player) for player in crowd))
    assert all(
        Game(table).state.seat_of(player.person.id) is not None for player, table in zip(crowd, tables, strict=True)
    )
    assert Table.objects.count() == 3
    assert list(differences()) == []


def test_guests_who_give_one_name_at_once_are_told_apart():
    at_once(*[lambda: create_guest("Sam")] * 4)
    assert sorted(Player.objects.values_list("username", flat=True)) == ["Sam", "Sam 2", "Sam 3", "Sam 4"]
