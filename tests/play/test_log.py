import json

import pytest

from engine import wording
from engine.ranking import names
from engine.table import commands
from tables.console.queries.audit import differences
from tables.home_games.host_log import host_log
from tables.models import ActionLog, Player
from tables.play import log, updates
from tests.shared.games import home_game

pytestmark = pytest.mark.django_db


def played_to_a_showdown():
    """Returns the game, and the events that were sent for the hand's last action."""
    game = home_game(500, 500, manual=True)
    game.act("call")
    while game.state.live_hand:
        sent = game.act("check").update.events
    return game, [json.loads(event["json"]) for event in sent]


def as_format_1(game):
    """Stores the log again as the first release wrote it."""
    for entry in game.table.log.all():
        entry.format, entry.events = 1, log.of_entry(entry)
        entry.command = entry.command.title().replace("_", "")
        entry.save()


def descriptions(game):
    (events,) = log.of_hands([(game.id, 1)])
    return [event["description"] for event in events if event["type"] == "award"]


@pytest.fixture
def reword(monkeypatch):
    def in_capitals():
        monkeypatch.setattr("engine.ranking.high.describe", lambda *hand: names.describe(*hand).upper())
        wording.hand_description.cache_clear()

    yield in_capitals
    wording.hand_description.cache_clear()


def test_the_log_stores_no_words_and_is_read_as_it_was_sent():
    game, sent = played_to_a_showdown()
    stored = json.dumps([list(game.table.log.values_list("events")), game.table.log.first().table.snapshot])
    assert not [text for text in ("Hold'em", *descriptions(game)) if text in stored]
    assert set(game.table.log.values_list("format", flat=True)) == {2}
    missed = updates.catch_up(game.id, game.table.log.count() - 1)
    assert [json.loads(event["json"]) for event in missed.events] == sent


@pytest.mark.parametrize("format", [1, 2])
def test_rewording_a_description_changes_how_old_hands_read_and_the_audit_still_agrees(format, reword):
    game, _ = played_to_a_showdown()
    if format == 1:
        as_format_1(game)
    before = descriptions(game)
    reword()
    assert before != descriptions(game) == [text.upper() for text in descriptions(game)]
    assert list(differences()) == []


def test_the_audit_reports_an_award_whose_cards_are_damaged():
    game, _ = played_to_a_showdown()
    entry = game.table.log.latest("version")
    next(event for event in entry.events if event["type"] == "award")["cards"] = ["Zx"]
    entry.save()
    assert list(differences()) == [f"Table {game.id}: Hand 1 does not replay. A stored event is damaged."]


@pytest.mark.parametrize("format", [1, 2])
def test_the_hosts_acts_are_read_in_todays_words_and_names(format):
    game = home_game(500, 500, deal=False)
    ann, bob = (player.person for player in game.players)
    for command in (commands.SetHost(ann, bob.id), commands.Leave(bob), commands.SetHost(ann, bob.id, False)):
        game.do(command)
    if format == 1:
        as_format_1(game)
    Player.objects.filter(pk=bob.id).update(username="Rob")
    lines = [line for _, line in host_log(game.id, 10)]
    assert lines == ["Ann took co-hosting back from Rob.", "Ann made Rob a co-host."]
    assert log.command_name(ActionLog.objects.latest("version").command) == "set_host"


def test_class_names_from_format_1_become_todays_names():
    stored = ("Act", "ForceSitOut", "Choose", "Excuse", "Dismiss")
    today = (commands.Act, commands.ForceSitOut, commands.Choose, commands.StopWaiting, commands.CloseTable)
    assert [log.command_name(name) for name in stored] == [kind.name for kind in today]
