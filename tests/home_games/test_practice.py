import pytest

from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.actions.cleanup import clean_up
from tables.console.queries.audit import differences
from tables.home_games.actions.opening import open_practice_table, play_now
from tables.models import Table
from tests.shared.games import Game

pytestmark = pytest.mark.usefixtures("db_and_clock")


def test_a_stranger_gets_a_table_of_their_own_with_bots_of_the_chosen_level(client):
    assert client.post("/practice/", {"name": "Ann", "level": "expert"}).status_code == 400
    assert not Table.objects.exists()
    address = client.post("/practice/", {"name": "Ann", "level": "strong"}).url
    assert client.post("/practice/", {"level": "strong"}).url == address
    table = Table.objects.get()
    assert (table.get_absolute_url(), table.is_public, table.state().hosts) == (address, False, ())
    assert [seat["bot_level"] for seat in Game(table).view(None)["seats"]].count("strong") == 5
    assert table not in (play_now(table.owner), play_now(create_guest("Bob")))
    assert list(differences()) == []


def test_a_practice_table_is_closed_an_hour_after_its_player_leaves(time):
    ann = create_guest("Ann")
    left, kept = (Game(open_practice_table(player, "normal")) for player in (ann, create_guest("Bob")))
    left.do(commands.Leave(ann.person))
    time.skip(3_700)
    clean_up()
    assert (left.state.closed, kept.state.closed) == (True, False)
    assert open_practice_table(ann, "normal") != left.table
    assert list(differences()) == []
