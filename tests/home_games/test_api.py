import pytest
from django.test import Client

from engine.table import commands
from tables.home_games.actions import opening
from tables.home_games.forms import HOME_SETTINGS
from tables.models import SiteRules, Table
from tables.shared import throttles
from tests.shared.api_callers import Caller, refusal
from tests.shared.games import Game


def opened(caller, **body):
    response = caller.post("tables/", **body)
    assert response.status_code == 201, response.content
    return response.json()


def settings_of(outline):
    return Table.objects.get(pk=outline["id"]).state().settings


def test_an_empty_body_opens_the_pages_usual_private_table(ann, bob):
    outline = opened(ann)
    assert settings_of(outline) == HOME_SETTINGS
    assert outline == ann.read(f"tables/{outline['id']}/")
    assert (outline["name"], outline["mine"], outline["people"], bob.ids("tables/")) == ("Ann's game", True, 0, [])


def test_bots_join_at_the_level_asked_for(ann):
    table = f"tables/{opened(ann, bots=1, bot_level='strong')['id']}/"
    assert ann.post(f"{table}commands/", type="add_bot").status_code == 200
    assert ann.post(f"{table}commands/", type="add_bot", level="strong").status_code == 200
    assert refusal(ann.post(f"{table}commands/", type="add_bot", level="best")) == (400, "bad_field")
    assert refusal(ann.post("tables/", bots=1, bot_level="best")) == (400, "bad_field")
    seats = ann.read(f"{table}view/")["view"]["seats"]
    assert sorted(seat["bot_level"] for seat in seats if seat) == ["normal", "strong", "strong"]


def test_the_settings_are_those_of_the_view_in_whole_chips(ann, bob):
    chosen = {"decimals": 2, "big_blind": 50, "ante": 5, "rake_basis_points": 125, "free_entry": False, "bet_cap": 0}
    outline = opened(ann, name=" Late  night ", public=True, game="Stud:no-limit", time_bank_seconds=0, **chosen)
    follow = {"games": ["stud:no-limit"], "small_blind": 25, "min_buy_in": 1_000, "time_bank_seconds": 0}
    assert bob.read(f"tables/{outline['id']}/view/")["view"]["settings"].items() >= (chosen | follow).items()
    assert outline["name"] == "Late night"
    assert len(opened(ann, game="horse")["games"]) == 5
    assert settings_of(opened(ann, games=["omaha6", "razz"], dealers_choice=True)).dealers_choice


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"big_blind": "10"}, "bad_field", "big_blind"),
        ({"manual": True}, "bad_field", "manual"),
        ({"big_blind": -2}, "bad_setting", "small_blind"),
        ({"small_blind": 20, "big_blind": 10}, "bad_setting", "small_blind"),
        ({"ante": 10**18}, "bad_setting", "ante"),
        ({"action_seconds": 1}, "bad_setting", "action_seconds"),
        ({"rake_basis_points": 2_001}, "bad_setting", "rake_basis_points"),
        ({"game": "stud", "seats": 10}, "bad_setting", "seats"),
        ({"game": "rummy"}, "unknown_game", None),
        ({"games": []}, "bad_setting", "games"),
        ({"games": ["razz", "razz"]}, "bad_setting", "games"),
        ({"game": "razz", "games": ["stud"]}, "bad_setting", "games"),
        ({"name": "a\u202eb"}, "bad_setting", "name"),
        ({"decimals": 1}, "bad_setting", "decimals"),
        ({"seats": 2, "bots": 3}, "bad_setting", "bots"),
    ],
)
def test_a_bad_body_names_its_field_and_opens_nothing(ann, body, code, field):
    response = ann.post("tables/", **body)
    assert (*refusal(response), response.json()["context"].get("field")) == (400, code, field)
    assert not Table.objects.exists()


@pytest.mark.parametrize("route", ["tables/", "tournaments/"])
def test_opening_needs_what_the_page_needs(ann, route, monkeypatch):
    assert refusal(Caller("Reader", can_play=False).post(route)) == (403, "read_only")
    assert refusal(Client().post(f"/api/v1/{route}")) == (401, "not_signed_in")
    monkeypatch.setattr(throttles.NEW_GAMES, "most", 1)
    assert ann.post(route).status_code == 201
    assert refusal(ann.post(route)) == (429, "rate_limited")
    SiteRules.objects.create(hosting=SiteRules.Hosting.STAFF)
    assert refusal(ann.post(route)) == (403, "may_not_host")


def test_a_host_has_only_so_many_tables(ann, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES_A_HOST", 1)
    opened(ann)
    assert refusal(ann.post("tables/")) == (409, "too_many_tables")


def test_at_a_brisk_table_neither_the_dealer_nor_a_bot_pauses(ann, time):
    outline = opened(ann, bots=1, seats=2, brisk=True)
    ann.post(f"tables/{outline['key']}/join/")
    game, began = Game(Table.objects.get()), time.now

    def has_played_ten_hands():
        if game.state.clock and game.to_act == ann.player:
            game.act("fold")
        return game.state.hand_number > 10

    time.run_until(has_played_ten_hands)
    assert outline["bots"] == 1
    assert time.now - began <= (11 + 6) * 250  # A beat of the timers for each deal, and for each move of the bot.


def test_a_program_is_marked_as_a_bot_and_still_plays_for_itself(ann, bob, time):
    table = f"tables/{opened(ann, bots=1, seats=3)['key']}/"
    bob.post(f"{table}join/")
    bob.post(f"{table}commands/", type="prefer", bot=True)
    ann.post(f"{table}join/")
    seats = ann.read(f"{table}view/")["view"]["seats"]
    marks = {seat["name"]: (seat["bot"], seat["house_bot"]) for seat in seats}
    assert marks == {"Ann": (False, False), "Bob": (True, False), "Rockets": (True, True)}
    game = Game(Table.objects.get())
    game.do(commands.Deal())
    while game.to_act != bob.player:
        game.act("call")
    time.run(3)
    assert bob.read(f"{table}view/")["view"]["me"]["legal"]
