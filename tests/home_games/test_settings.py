"""Opening a table, and changing it, through the one form."""

import dataclasses
from dataclasses import fields

import pytest

from engine.catalog import GAMES, MIXES
from engine.table import Settings, commands
from tables.home_games.actions import opening
from tables.home_games.forms import ChangeForm
from tables.models import Player, Table
from tables.shared.table_options import OPTIONS
from tests.ledger.nights import browser_of, link, person, table_of, words
from tests.shared.games import everything

pytestmark = pytest.mark.usefixtures("db_and_clock")

UNUSUAL = Settings(
    games=("omaha:no-limit", "razz", "holdem"),
    dealers_choice=True,
    hands_per_game=3,
    seats=5,
    decimals=2,
    small_blind=25,
    big_blind=50,
    ante=10,
    big_blind_ante=True,
    straddle=True,
    free_entry=True,
    bet_cap=0,
    min_buy_in=1_500,
    max_buy_in=150_000,
    approve_buy_ins=True,
    same_stack_minutes=60,
    no_spectators=True,
    no_figures=True,
    action_seconds=45,
    time_bank_seconds=0,
    sit_out_minutes=15,
    rake_basis_points=250,
    rake_cap=300,
    no_flop_no_drop=False,
    run_it_twice=True,
    rabbit_hunting=True,
    hole_card_tiebreak=True,
    big_bet_on_open_pair=True,
    seven_deuce_bounty=100,
    bomb_pot_every=12,
    bomb_pot_big_blinds=5,
)


def as_drawn(form):
    return {field.name: field.value() for field in form if field.value() not in (None, False)}


def submit(client, **typed):
    return client.post("/new/", as_drawn(client.get("/new/").context["form"]) | {"name": "Ann"} | typed)


def opened(client, **typed):
    response = submit(client, **typed)
    assert response.status_code == 302, response.context["form"].errors
    return Table.objects.latest("pk").state().settings


def open_sheet(game, host="Ann"):
    """Gives a function that saves the form with some fields changed."""
    client, url = browser_of(host), f"{link(game)}settings/sheet/"
    form = client.get(url).context["form"]
    return lambda **typed: client.post(url, as_drawn(form) | {"shown": form.shown} | typed)


def test_a_name_is_enough_to_be_seated_at_a_private_table_with_the_invitation_open(client):
    response = submit(client, name="  Ann ")
    table = Table.objects.get()
    state = table.state()
    assert response.url == f"/t/{table.key}/#invite"
    assert (table.name, table.is_public, table.owner.username) == ("Ann's game", False, "Ann")
    assert [(seat.name, seat.stack) for _, seat in state.occupied()] == [("Ann", 1_000)]
    assert state.settings == Settings(seats=8, free_entry=True, action_seconds=30, min_buy_in=200, max_buy_in=2_000)
    assert "name" not in client.get("/new/").context["form"].fields


def test_every_setting_of_a_live_cash_game_can_be_chosen(client):
    untried = {field.name for field in dataclasses.fields(Settings) if getattr(UNUSUAL, field.name) == field.default}
    assert untried <= {"manual", "skip_pauses", "tournament"}
    assert client.post("/new/", as_drawn(ChangeForm(None, UNUSUAL)) | {"name": "Ann", "is_public": "on"}).url
    assert (Table.objects.get().state().settings, Table.objects.get().is_public) == (UNUSUAL, True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"small_blind": "$0.25", "big_blind": " $0.50 "}, (2, 25, 50, 1_000, 10_000)),
        ({"small_blind": "0,5", "big_blind": "1"}, (2, 50, 100, 2_000, 20_000)),
        ({"small_blind": "1.00", "big_blind": "2.00"}, (2, 100, 200, 4_000, 40_000)),
        ({"small_blind": "1", "big_blind": "2", "cents": "on"}, (2, 100, 200, 4_000, 40_000)),
        ({"small_blind": "1", "big_blind": "2", "ante": ".2"}, (2, 100, 200, 4_000, 40_000)),
        ({"small_blind": "500", "big_blind": "1,000"}, (0, 500, 1_000, 20_000, 200_000)),
        ({"min_buy_in": "5,000"}, (0, 5, 10, 5_000, 5_000)),
        ({"max_buy_in": "100"}, (0, 5, 10, 100, 100)),
    ],
)
def test_stakes_are_read_as_people_type_them_and_the_buy_in_follows(client, typed, expected):
    s = opened(client, **typed)
    assert (s.decimals, s.small_blind, s.big_blind, s.min_buy_in, s.max_buy_in) == expected


def test_counts_and_percentages_are_read_as_people_type_them(client):
    s = opened(client, action_seconds=" 1,200 ", rake_basis_points="2,5 %", time_bank_seconds="")
    assert (s.action_seconds, s.rake_basis_points, s.time_bank_seconds) == (1_200, 250, 0)


def test_every_game_and_mix_opens_with_the_seats_its_pack_serves(client):
    drawn = as_drawn(client.get("/new/").context["form"]) | {"name": "Ann"}
    for key in (*GAMES, *MIXES):
        client.post("/new/", drawn | {"game": key})
        settings = Table.objects.latest("pk").state().settings
        assert settings.games == MIXES.get(key, (key,))
        assert settings.seats == min(8, *(GAMES[spec.partition(":")[0]].max_players for spec in settings.games))


def test_a_limit_and_a_rotation_keep_what_the_host_picked(client):
    assert opened(client, game="omaha", limit="no-limit").games == ("omaha:no-limit",)
    assert opened(client, game="rotation", games=["razz", "", "holdem:pot-limit"]).games == ("razz", "holdem:pot-limit")


@pytest.mark.parametrize(
    ("typed", "field", "error"),
    [
        ({"name": " "}, "name", "Type a name"),
        ({"big_blind": "ten"}, "big_blind", "not an amount"),
        ({"big_blind": "1.000"}, "big_blind", "mean 1000 or 1?"),
        ({"big_blind": "9" * 20}, "big_blind", "more than"),
        ({"big_blind": "9" * 13, "cents": "on"}, "big_blind", "more than"),
        ({"big_blind": "0", "small_blind": "0"}, "big_blind", "above zero"),
        ({"small_blind": "20"}, "small_blind", "more than the big blind"),
        ({"min_buy_in": "500", "max_buy_in": "400"}, "max_buy_in", "less than the smallest"),
        ({"max_buy_in": "5"}, "max_buy_in", "cover a big blind"),
        ({"game": "omaha6", "seats": "9"}, "seats", "at most 7 seats in Six-Card Omaha"),
        ({"game": "rotation", "games": ["razz"]}, "games", "at least two"),
        ({"game": "rotation", "games": ["razz", "razz"]}, "games", "listed twice"),
        ({"game": "snap"}, "game", "valid choice"),
        ({"action_seconds": "1"}, "action_seconds", "from 3 to 3,600"),
        ({"rake_basis_points": "25%"}, "rake_basis_points", "20"),
        ({"table_name": "a\u202eb"}, "table_name", "invisible"),
    ],
)
def test_a_mistake_is_named_beside_its_field_and_makes_nothing(client, typed, field, error):
    response = submit(client, **typed)
    [(name, [message])] = response.context["form"].errors.items()
    assert (name, error in message, message in words(response)) == (field, True, True)
    assert not Table.objects.exists()
    assert not Player.objects.exists()


def test_the_fold_opens_only_for_a_mistake_inside_it(client):
    assert '"settings-fold" open' in submit(client, ante="x").text
    assert '"settings-fold" open' not in submit(client, big_blind="x").text


def test_a_host_with_too_many_tables_is_told(client, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES_A_HOST", 1)
    opened(client)
    assert "End one of those games first" in words(submit(client))


@pytest.mark.parametrize("settings", [UNUSUAL, Settings(), Settings(games=("holdem:no-limit",), small_blind=0)])
def test_saving_an_untouched_form_changes_nothing(settings):
    game = table_of("Ann", **vars(settings))
    before = everything()
    assert open_sheet(game)().status_code == 204
    assert everything() == before


def test_only_what_the_host_changed_is_sent_so_a_co_hosts_change_stands():
    game = table_of("Ann", min_buy_in=200, max_buy_in=2_000, stack=1_000)
    save = open_sheet(game)
    game.do(commands.Configure(None, {"action_seconds": 60}))
    save(big_blind="20")
    assert game.events("host")[-1]["settings"] == {"big_blind": 20, "min_buy_in": 400, "max_buy_in": 4_000}
    assert (game.state.settings.action_seconds, game.state.settings.big_blind) == (60, 20)


def test_changes_that_the_table_cannot_take_are_explained():
    save = open_sheet(table_of("Ann", "Bob", "Cat"))
    assert "smallest chip is 1" in words(save(small_blind="0.5"))
    assert "3 seats are taken" in words(save(seats="2"))


def test_only_hosts_get_the_form():
    game = table_of("Ann", "Bob")
    url = f"{link(game)}settings/sheet/"
    for visitor in (browser_of("Bob"), browser_of(None)):
        assert (visitor.get(url).status_code, visitor.post(url).status_code) == (403, 403)
    game.do(commands.SetHost(None, person("Bob").person.id))
    assert open_sheet(game, "Bob")(straddle="on").status_code == 204
    assert game.state.settings.straddle


def test_every_setting_that_a_host_can_change_is_an_option_of_the_right_kind():
    kinds = {field.name: field.type for field in fields(Settings)}
    assert kinds.keys() - OPTIONS.keys() == {"games", "decimals", "manual", "skip_pauses", "tournament"}
    assert {name: kinds[name] for name in OPTIONS} == {
        name: bool if option.kind == "switch" else int for name, option in OPTIONS.items()
    }


def test_the_form_draws_every_option_once(db, client):
    page = client.get("/new/").text
    assert {name for name in OPTIONS if page.count(f'name="{name}"') != 1} == {"dealers_choice"}
