import logging

import pytest
from redis import ConnectionError as RedisIsDown
from redis.client import Pipeline

from engine import table as engine
from engine.errors import PokerError
from engine.records import replace
from engine.table import commands
from tables.console.actions import tables
from tables.console.queries.audit import differences
from tables.models import Account, Hand, Incident, Table
from tables.play import hand_records
from tables.shared import broadcast
from tests.shared.games import everything, home_game

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def refusal(game, command, command_id=""):
    with pytest.raises(PokerError) as refused:
        game.do(command, command_id)
    return refused.value.code


def test_a_hand_leaves_its_outline_and_its_log():
    game = home_game(500, 500)
    game.act("raise", 30)
    game.act("fold")
    hand = Hand.objects.get()
    assert (hand.number, hand.game, hand.pot, hand.ended_at is None) == (1, "holdem", 20, False)
    assert set(hand.participants.values_list("player__username", "finishing_stack")) == {("Ann", 510), ("Bob", 490)}
    assert [entry.command for entry in game.table.log.order_by("version")] == ["sit", "sit", "deal", "act", "act"]


@pytest.mark.django_db(transaction=True)
def test_a_repeated_command_is_refused_as_a_duplicate_even_when_it_would_be_legal_again():
    game = home_game(500, 500)
    ann = game.players[0].person
    game.do(commands.SitOut(ann), "first")
    game.do(commands.SitIn(ann), "second")
    before = everything()
    assert refusal(game, commands.SitOut(ann), "first") == "duplicate"
    assert everything() == before


def test_two_players_may_use_the_same_id():
    game = home_game(500, 500)
    for player in game.players:
        game.do(commands.SitOut(player.person), "1")
    assert len(game.events("sat_out")) == 2


def test_a_neighbour_sitting_out_does_not_void_a_call():
    game = home_game(500, 500, 500)
    call = game.move("call")
    game.do(commands.SitOut(game.players[1].person))
    game.do(call)
    assert len(game.events("call")) == 1


@pytest.mark.django_db(transaction=True)
def test_a_failure_halfway_through_a_commit_stores_and_tells_nothing(monkeypatch):
    game = home_game(500, 500)
    before, told = everything(), []
    monkeypatch.setattr(broadcast, "_publish", lambda *message: told.append(message))
    monkeypatch.setattr(hand_records, "_ending", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.act("fold")
    assert (everything(), told) == (before, [])


@pytest.mark.django_db(transaction=True)
def test_a_lost_broadcast_does_not_undo_or_fail_the_command(monkeypatch):
    def fail(*_):
        raise RedisIsDown

    game = home_game(500, 500)
    monkeypatch.setattr(Pipeline, "execute", fail)
    assert game.act("call").stored.version == 4


def mint_a_chip(apply):
    def faulty(table, command, now, **options):
        table, events = apply(table, command, now, **options)
        player = table.hand.players[0]
        return replace(table, hand=table.hand.with_player(0, replace(player, stack=player.stack + 1))), events

    return faulty


def crash_on_a_card(apply):
    return lambda table, command, now, **_: {}[table.hand.players[0].cards]


@pytest.mark.parametrize("fault", [mint_a_chip, crash_on_a_card])
def test_a_fault_rolls_back_halts_that_table_alone_and_keeps_the_command(fault, monkeypatch, caplog):
    game, other = home_game(500, 500), home_game(500, 500)
    before = everything()
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr(engine, "apply", fault(engine.apply))
        assert refusal(game, game.move("raise", 40)) == "halted"
    assert everything() == before
    assert refusal(game, game.move("call")) == "halted"
    incident = Incident.objects.get()
    assert (incident.table, incident.command, incident.arguments["amount"]) == (game.table, "act", 40)
    assert "halted" in caplog.text
    assert not any(f"'{card}'" in caplog.text + incident.reason for card in game.state.hand.players[0].cards)
    other.act("call")

    tables.resume(game.id)
    game.act("call")
    assert list(differences()) == []


def test_a_table_whose_account_disagrees_with_it_is_halted():
    game = home_game(500, 500, deal=False)
    Account.objects.filter(kind="table").update(balance=999)
    assert refusal(game, commands.Leave(game.players[1].person)) == "halted"
    assert game.state.seats[1].stack == 500
    assert Table.objects.get().due_at is None
