"""The form for a new tournament."""

from datetime import UTC, datetime, timedelta

import pytest

from engine.tournament import Format, Level
from engine.tournament.presets import PRESETS
from tables.models import Player, Tournament
from tests.shared.visitors import guest, who

pytestmark = pytest.mark.django_db


def submit(client, **changes):
    """The form as it is first drawn, with these changes."""
    form = client.get("/tournaments/new/").context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    return client.post("/tournaments/new/", {"name": "Hanna", "game": "holdem"} | fields | changes)


def opened(client, **changes):
    response = submit(client, **changes)
    assert response.status_code == 302, response.context["form"].errors
    return Tournament.objects.latest("pk")


def test_a_stranger_types_only_a_name_and_hosts_a_private_turbo_that_they_play_in(client):
    tournament = opened(client)
    assert (tournament.name, tournament.owner, tournament.kind, tournament.is_public) == (
        "Hanna's tournament",
        who(client),
        "home",
        False,
    )
    assert tournament.format == Format(PRESETS["turbo"].levels, late_levels=4)
    assert tournament.entries.get().player == tournament.owner


def test_a_sit_and_go_is_as_large_as_its_players(client):
    rules = opened(client, start="full", players="6", min_entrants="9").format
    assert (rules.sit_and_go, rules.max_entrants, rules.late_levels) == (True, 6, 0)


def test_a_start_time_is_in_the_hosts_zone(client):
    day = (datetime.now(UTC) + timedelta(days=3)).replace(hour=20, minute=0, second=0, microsecond=0)
    tournament = opened(client, start="time", starts_at=f"{day:%Y-%m-%dT%H:%M}", minutes_east="330")
    assert tournament.starts_at == day - timedelta(hours=5, minutes=30)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"buy_in": "20.00", "bounty": "2,5"}, {"decimals": 2, "buy_in": 2000, "bounty": 250}),
        ({"buy_in": "1,000.00", "kind": "house"}, {"decimals": 0, "buy_in": 1000}),
        ({"buy_in": ""}, {"buy_in": 0}),
        ({"split": "70/30/0"}, {"split": (7000, 3000)}),
        ({"split": "50% / 37.5%; 12.5"}, {"split": (5000, 3750, 1250)}),
        ({"add_on_chips": "500"}, {"add_on_level": 4}),
        ({"starting_stack": "1,000,000"}, {"starting_stack": 10**6}),
        ({"rebuys": "2", "add_on_chips": "15,000"}, {"rebuy_levels": 4, "add_on_chips": 15_000, "add_on_price": 100}),
        ({"game": "omaha6"}, {"games": ("omaha6",), "seats": 7}),
        ({"game": "rotation", "games": ["razz", "", "omaha:no-limit"]}, {"games": ("razz", "omaha:no-limit")}),
        ({"structure": "deep"}, {"levels": PRESETS["deep"].levels, "starting_stack": 20_000}),
        (
            {"structure": "custom", "levels": "1/2 5s\r\nBreak 1 min", "big_blind_ante": ""},
            {"levels": (Level(1, 2, 0, 5, 60),), "big_blind_ante": False},
        ),
    ],
)
def test_choices_become_the_format(client, changes, expected):
    rules = opened(client, **changes).format
    assert {name: getattr(rules, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"name": " "}, "name", "Type a name"),
        ({"title": "a\u202eb"}, "title", "visible"),
        ({"game": "dealers-choice"}, "game", "valid choice"),
        ({"game": "rotation", "games": ["razz"]}, "games", "at least two"),
        ({"game": "rotation", "games": ["razz", "razz"]}, "games", "twice"),
        ({"game": "stud", "seats": "10"}, "seats", "at most"),
        ({"buy_in": "-5"}, "buy_in", "not an amount"),
        ({"buy_in": "999999.50"}, "buy_in", "0.00 to 100,000.00"),
        ({"buy_in": "0.50", "kind": "house"}, "buy_in", "whole chips"),
        ({"start": "full", "players": "1"}, "players", "from 2 to 5,000"),
        ({"start": "full", "players": ""}, "players", "from 2 to 5,000"),
        ({"start": "time"}, "starts_at", "still to come"),
        ({"start": "time", "starts_at": "2001-01-01T20:00"}, "starts_at", "still to come"),
        ({"start": "time", "starts_at": "9999-12-31T23:59", "minutes_east": "-600"}, "starts_at", "within a year"),
        ({"split": "50 30"}, "split", "80%"),
        ({"split": "30 70"}, "split", "more than the one above"),
        ({"split": "half"}, "split", "not a percentage"),
        ({"re_entries": "1", "late_levels": ""}, "late_levels", "needs late registration"),
        ({"starting_stack": "0"}, "starting_stack", "from 1 to"),
        ({"starting_stack": "1.5"}, "starting_stack", "whole number"),
        ({"action_seconds": "1"}, "action_seconds", "from 3 to 3,600"),
        ({"structure": "custom", "levels": "SB,BB\n1,2\n4,x"}, "levels", "Row 3"),
        ({"structure": "custom", "levels": ""}, "levels", "no levels"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_makes_nothing(client, changes, field, message):
    response = submit(client, **changes)
    assert message in response.context["form"].errors[field][0]
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


def test_a_host_who_cannot_afford_their_own_buy_in_is_told():
    host = guest()
    tournament = opened(host, kind="house", buy_in="50,000")
    assert tournament.entrants == 0
    assert "but you are not in it" in host.get(tournament.get_absolute_url()).text


def test_estimates_follow_the_field_and_bad_rows_are_named(client):
    def preview(**fields):
        return client.post("/tournaments/structure/", fields).json()

    assert preview(players="6")["estimates"]["turbo"] == "about 1 h 5 min"
    assert preview(players="1,000")["estimates"]["turbo"] == "about 2 h 30 min"
    assert preview(players="-3", starting_stack="-1")["estimates"] == preview(players="2")["estimates"]
    assert preview(levels="1k/2k 20 min")["rows"] == "Small\tBig\tAnte\tMinutes\n1000\t2000\t0\t20"
    assert preview(levels="1/2\n2/x")["problem"]["row"] == 2
