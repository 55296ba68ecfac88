import pytest
from pytest_django.asserts import assertContains

from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.home_games.actions import opening
from tables.models import AdminAct, SavedStructure, Table, Tournament
from tests.shared.api_callers import fold_round
from tests.shared.games import home_game
from tests.shared.visitors import guest
from tests.tournaments.harness import Tourney


def stacks(game):
    return [seat["stack"] for seat in game.view(None)["seats"] if seat]


def test_a_house_table_opens_in_the_lobby_and_play_now_passes_it_by(console, client):
    stakes = {"small_blind": "500", "big_blind": "1,000", "min_buy_in": "50,000", "max_buy_in": "200,000"}
    console.do("open_table", name="Nosebleeds", game="omaha", rake="2.5%", **stakes)
    settings = Table.objects.get().state().settings
    assert (settings.games, settings.big_blind, settings.rake_basis_points) == (("omaha",), 1_000, 250)
    assertContains(client.get("/"), "Nosebleeds")
    assert opening.play_now(create_guest("Sam")).name == "House table 1"


def test_a_table_that_could_not_be_dealt_is_refused_beside_its_field(console):
    page = console.do("open_table", name="Crowd", game="omaha6", seats=10)
    assert page.context["act"].errors == {"seats": ["With these settings, choose from 2 to 7."]}
    assert not Table.objects.exists()


def test_voiding_gives_every_bet_back_and_the_table_deals_on(console, time):
    game = home_game(500, 500, 500)
    game.act("raise", 200)
    game.act("call")
    assertContains(console.do("void", game.table, reason="Stuck"), "Hand 1 at Friday is void")
    assert (stacks(game), game.events("void")[0]["reason"]) == ([500] * 3, "Stuck")
    time.run_until(lambda: game.state.live_hand)
    fold_round(game)
    assert (game.state.hand_number, list(differences())) == (2, [])


def test_a_form_that_is_sent_late_voids_no_other_hand(console):
    game = home_game(500, 500)
    path, fields = console.form("void", game.table)
    fold_round(game)
    game.do(commands.Deal())
    assertContains(console.browser.post(path, fields | {"reason": "Stuck"}), "Hand 1 is not being played")
    assert (bool(game.state.live_hand), AdminAct.objects.count()) == (True, 0)


@pytest.mark.parametrize("is_sealed", [False, True])
def test_voiding_frees_a_halted_tournament_table(console, time, is_sealed):
    event = Tourney(3, manual=False)
    (game,) = event.games
    time.run_until(lambda: game.state.seal if is_sealed else game.state.live_hand)
    Table.objects.update(is_halted=True)
    console.do("void", game.table)
    assert stacks(game) == [1_000] * 3
    time.run_until(lambda: game.state.live_hand)
    assert not list(differences())


def test_a_table_is_paused_resumed_and_closed_from_its_page_and_each_is_logged(console):
    game = home_game(500, 500, deal=False)
    for act in ("pause", "resume", "end_game"):
        console.do(act, game.table)
    assert game.state.closed
    assert [entry.act for entry in AdminAct.objects.filter(table=game.id).order_by("pk")] == [
        "Pause",
        "Resume",
        "Close the table",
    ]


def test_a_saved_structure_is_offered_to_hosts(console):
    fields = {"name": "Club", "starting_stack": "8,000", "rows": "Small\tBig\r\n25\t50\r\n50\t100\r\n100\t200\r\n"}
    assertContains(console.browser.post("/admin/tables/savedstructure/add/", fields | {"rows": "soon"}), "errorlist")
    console.browser.post("/admin/tables/savedstructure/add/", fields)
    host, key = guest(), f"saved-{SavedStructure.objects.get().pk}"
    assertContains(host.get("/tournaments/new/"), f'value="{key}"')
    host.post("/tournaments/new/", {"game": "holdem", "start": "host", "structure": key})
    rules = Tournament.objects.get().format
    assert (rules.starting_stack, [level.big_blind for level in rules.levels]) == (8_000, [50, 100, 200])
    assert AdminAct.objects.get().details == "Added Club."
