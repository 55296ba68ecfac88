import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from engine.catalog import GAMES, MIXES
from tables.console.queries.audit import differences
from tables.models import Account, ActionLog, Hand, Table, UncountedSeat
from tests.shared.games import home_game

pytestmark = pytest.mark.django_db


def manage(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("game", [*GAMES, *MIXES, "Razz:Pot-Limit"])
def test_bots_play_every_game_and_the_audit_agrees(game):
    result = json.loads(manage("simulate", "--hands", "2", "--game", game, "--json"))
    assert (result["hands"], len(set(result["players"]))) == (2, 6)
    assert Hand.objects.filter(ended_at__isnull=False).count() == 2
    assert Table.objects.get().is_closed
    assert list(differences()) == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--hands", "0"], "--hands"), (["--hands", "1.5"], "--hands"), (["--hands", "1", "--game", "rummy"], "rummy")],
)
def test_simulate_names_a_bad_argument_and_changes_nothing(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        manage("simulate", *arguments)
    assert not Table.objects.exists()


def edit_snapshot(change):
    table = Table.objects.get()
    change(table.snapshot)
    table.save()


def edit_event(kind, **fields):
    entry = ActionLog.objects.filter(events__contains=[{"type": kind}]).earliest("version")
    next(event for event in entry.events if event["type"] == kind).update(fields)
    entry.save()


def shift_a_chip(snapshot):
    snapshot["seats"][0]["stack"] += 1
    snapshot["seats"][1]["stack"] -= 1


def swap_hole_cards(snapshot):
    first, second = snapshot["hand"]["players"]
    first["cards"], second["cards"] = second["cards"], first["cards"]


TAMPERING = {
    "its transfers come to": lambda: Account.objects.filter(kind="result").update(balance=F("balance") + 1),
    "and its account": lambda: edit_snapshot(lambda snapshot: snapshot["seats"][0].update(top_up=5)),
    "transfers and results say": lambda: edit_snapshot(shift_a_chip),
    "is not the one in the log": lambda: edit_snapshot(swap_hole_cards),
    "damaged": lambda: edit_snapshot(lambda snapshot: snapshot.pop("seats")),
    "does not replay": lambda: edit_event("award", seat=0),
    "its log has": lambda: ActionLog.objects.filter(version=1).delete(),
    "another result": lambda: UncountedSeat.objects.filter(hand__number=1).update(finishing_stack=500),
}


@pytest.mark.parametrize("finding", TAMPERING)
def test_the_audit_notices(finding, time):
    game = home_game(500, 500)
    game.act("fold")
    time.run(3)
    assert list(differences()) == []
    TAMPERING[finding]()
    assert any(finding in difference for difference in differences())


@pytest.mark.django_db(transaction=True)
def test_the_command_fails_on_any_difference():
    home_game(500, 500)
    assert manage("audit") == "No differences (tables 1, hands 1, accounts 3).\n"
    Account.objects.filter(kind="table").update(balance=1)
    with pytest.raises(CommandError, match="Differences: 2"):
        manage("audit")
