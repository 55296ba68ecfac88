from datetime import timedelta

import pytest
from django.core.management import call_command

from engine.table import Settings
from tables.accounts.actions import moderation
from tables.accounts.actions.players import create_guest
from tables.console.actions import cleanup, tables
from tables.console.queries.audit import differences
from tables.home_games.actions import opening
from tables.ledger.actions import wallets
from tables.models import Account, ActionLog, ChatMessage, Hand, Player, Table, Transfer
from tables.play import chat
from tests.shared.api_callers import walk
from tests.shared.games import home_game
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.django_db


def after(time, span):
    time.skip(span.total_seconds())
    return +cleanup.clean_up()


def test_an_idle_game_is_cashed_out_and_keeps_its_records(time):
    game = home_game(500, 500, deal=False, manual=True)
    walk(game)
    chat.say(game.id, game.players[0], "Same time next month?")
    entries = ActionLog.objects.count()
    assert after(time, timedelta(days=29)) == {}
    assert after(time, timedelta(days=30)) == {"chat messages": 1}
    assert after(time, timedelta(days=2)) == {"tables": 1}
    results = Account.objects.filter(kind="result").order_by("player").values_list("balance", flat=True)
    assert (game.state.closed, list(results)) == (True, [-5, 5])
    assert (Hand.objects.count(), ActionLog.objects.count(), ChatMessage.objects.count()) == (1, entries + 1, 0)
    assert not list(differences())


def test_spare_house_tables_close_but_one_stays_and_so_do_the_admins(time):
    for number in range(13):
        opening.play_now(create_guest(f"Sam {number + 2}"))
    for player in Player.objects.filter(is_bot=False):
        moderation.unseat(player)
    tables.open_house_table("High rollers", Settings(), has_bots=True)
    assert after(time, timedelta(hours=2)) == {"tables": 2}
    assert [table.name for table in Table.objects.filter(is_closed=False).order_by("pk")] == [
        "House table 1",
        "High rollers",
    ]
    assert not list(differences())


def test_a_tournament_that_never_started_is_refunded(time):
    event = Tourney(2, start=False)
    assert after(time, timedelta(days=61)) == {"tournaments": 1}
    assert event.results() == [0, 0]


def test_only_a_guest_who_never_played_is_cleared_and_the_ledger_is_whole(time, capsys):
    played = home_game(500, 500, deal=False).players
    looker, member = create_guest("Looker"), Player.objects.create_user("Mia", "a long password")
    wallets.balance(looker)
    transfers = Transfer.objects.count()
    time.skip(91 * 86_400)
    call_command("cleanup")
    assert "guests 1" in capsys.readouterr().out
    assert set(Player.objects.filter(is_active=True)) == {*played, member}
    assert Transfer.objects.count() >= transfers
    assert (create_guest("Looker").username, list(differences())) == ("Looker", [])
