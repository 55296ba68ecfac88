from datetime import UTC, datetime, timedelta, timezone

import pytest

from engine.tournament import Level
from tables.models import Tournament
from tests.shared.api_callers import Caller, refusal

LEVELS = [
    {"small_blind": 5, "big_blind": 10, "ante": 0, "seconds": 5, "break_seconds": 90},
    {"small_blind": 1_000, "big_blind": 2_000, "ante": 2_000, "seconds": 3_601},
]


def opened(caller, **body):
    response = caller.post("tournaments/", **body)
    assert response.status_code == 201, response.content
    return response.json()


def test_a_program_opens_enters_fills_and_starts_a_tournament(ann, bob):
    event = opened(ann, bots=2)
    assert (event["name"], event["entrants"], event["public"]) == ("Ann's tournament", 2, False)
    commands = f"tournaments/{event['key']}/commands/"
    assert bob.post(commands, type="register", id="once").json()["entrants"] == 3
    assert refusal(bob.post(commands, type="register", id="once")) == (409, "duplicate")
    assert refusal(bob.post(commands, type="add_bot")) == (403, "not_host")
    assert refusal(Caller(ann.player, can_play=False).post(commands, type="start")) == (403, "read_only")
    assert ann.post(commands, type="add_bot").json()["entrants"] == 4
    assert ann.post(commands, type="mute", player=str(bob.player.pk)).status_code == 200
    started = ann.post(commands, type="start").json()
    (table,) = {standing["table"] for standing in started["standings"]}
    view = bob.read(f"tables/{table}/view/")["view"]
    assert (started["status"], view["me"]["holding"], view["muted"]) == ("running", 10_000, [str(bob.player.pk)])


def test_the_terms_are_kept_exactly(ann):
    terms = {"decimals": 2, "buy_in": 1_250, "bounty": 5, "seats": 6, "rebuys": 2, "starting_stack": 1_500}
    at = datetime.now(timezone(timedelta(hours=5))).replace(microsecond=0) + timedelta(hours=1)
    event = opened(ann, levels=LEVELS, split=[6_667, 3_333], game="horse", starts_at=at.isoformat(), **terms)
    rules = Tournament.objects.get().format
    assert vars(rules).items() >= (terms | {"split": (6_667, 3_333)}).items()
    assert (rules.levels, len(rules.games)) == (tuple(Level(**level) for level in LEVELS), 5)
    assert datetime.fromisoformat(event["starts_at"]) == at.astimezone(UTC)


def test_a_sit_and_go_starts_when_the_last_seat_is_taken(ann):
    event = opened(ann, sit_and_go=True, max_entrants=3, bots=2, structure="hyper")
    assert ann.post(f"tournaments/{event['id']}/commands/", type="register").json()["status"] == "running"


def test_bots_are_seated_at_the_level_that_they_were_entered_at(ann):
    commands = f"tournaments/{opened(ann, bots=1, bot_level='strong')['key']}/commands/"
    ann.post(commands, type="add_bot")
    ann.post(commands, type="add_bot", level="strong")
    assert refusal(ann.post(commands, type="add_bot", level="best")) == (400, "bad_field")
    table = ann.post(commands, type="start").json()["standings"][0]["table"]
    seats = ann.read(f"tables/{table}/view/")["view"]["seats"]
    assert sorted(seat["bot_level"] for seat in seats if seat) == ["normal", "strong", "strong"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"structure": "slow"}, (400, "bad_setting", "structure")),
        ({"structure": "deep", "levels": LEVELS}, (400, "bad_setting", "levels")),
        ({"levels": []}, (400, "bad_setting", "levels")),
        ({"levels": LEVELS[::-1]}, (400, "bad_setting", "levels")),
        ({"levels": [{"big_blind": 2}]}, (400, "bad_field", "levels.small_blind")),
        ({"split": [70, 30]}, (400, "bad_setting", "split")),
        ({"starts_at": "2001-01-01T00:00:00Z"}, (400, "bad_setting", "starts_at")),
        ({"starts_at": "soon"}, (400, "bad_setting", "starts_at")),
        ({"buy_in": -1}, (400, "bad_setting", "buy_in")),
        ({"re_entries": 1, "late_levels": 0}, (400, "bad_setting", "late_levels")),
        ({"kind": "house", "decimals": 2}, (400, "bad_setting", "decimals")),
        ({"bots": 11}, (400, "bad_setting", "bots")),
        ({"kind": "house", "bots": 1}, (409, "no_bots", None)),
    ],
)
def test_a_refusal_opens_nothing(ann, body, expected):
    response = ann.post("tournaments/", **body)
    assert (*refusal(response), response.json()["context"].get("field")) == expected
    assert not Tournament.objects.exists()


def test_a_bad_command_names_its_cause(ann):
    commands = f"tournaments/{opened(ann)['key']}/commands/"
    for body, expected in [
        ({"type": "edit"}, (400, "unknown_type")),
        ({"type": ["start"]}, (400, "unknown_type")),
        ({"type": "set_level"}, (400, "bad_field")),
        ({"type": "start", "by": 1}, (400, "bad_field")),
        ({"type": "remove", "player": "nobody"}, (409, "not_registered")),
        ({"type": "remove", "player": 2**63 + 1}, (409, "not_registered")),
    ]:
        assert refusal(ann.post(commands, **body)) == expected, body
