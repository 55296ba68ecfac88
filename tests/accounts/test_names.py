import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains

from tables.accounts.actions.players import create_guest
from tables.models import Player
from tables.models.names import likeness, validate_name
from tests.shared.visitors import PASSWORD, who

POSING = [
    ("Ann", "ANN"),
    ("Ann", "\N{CYRILLIC CAPITAL LETTER A}nn"),
    ("Ann", "\N{GREEK CAPITAL LETTER ALPHA}\N{GREEK CAPITAL LETTER NU}\N{GREEK CAPITAL LETTER NU}"),
    ("Ann", "\N{FULLWIDTH LATIN CAPITAL LETTER A}\N{MATHEMATICAL BOLD SMALL N}n"),
    ("Bill", "BiII"),
    ("Bill", "Bi11"),
    ("Bob", "B0B"),
    ("Sam", "Sarn"),
    ("Ace ♠", "Ace ♠\N{VARIATION SELECTOR-16}"),
    ("René", "Rene\N{COMBINING ACUTE ACCENT}"),
]


@pytest.mark.django_db
@pytest.mark.parametrize(("name", "pose"), POSING)
def test_a_look_alike_cannot_sign_up_and_a_guest_gets_a_number(name, pose, client):
    Player.objects.create_user(name, PASSWORD)
    assertContains(client.post("/signup/", {"username": pose, "password": PASSWORD}), "has that name")
    assert create_guest(pose).username.endswith(" 2")


@pytest.mark.django_db
def test_a_look_alike_is_not_made_an_admin():
    Player.objects.create_user("Bob", PASSWORD)
    with pytest.raises(CommandError, match="looks like it"):
        call_command("createsuperuser", "--no-input", "--username=B0B")


def test_different_names_stay_different():
    names = ["Ann", "Anna", "Ann Lee", "René", "Rene", "Sam 2", "Sam 3", "Аня", "李明", "李朋", "علي", "عمر", "प्रिया"]
    for name in names:
        validate_name(name)
    assert len(set(map(likeness, names))) == len(names)


@pytest.mark.parametrize("hidden", ["\u200b", "\u200d", "\u202e", "\u3164", "\u2800", "\u034f", "\ufe0f", "\u0301" * 5])
def test_what_cannot_be_seen_is_refused(hidden):
    with pytest.raises(ValidationError, match="cannot"):
        validate_name(f"An{hidden}n")


@pytest.mark.django_db
def test_a_name_that_is_older_than_the_rule_still_logs_in():
    player, client = Player.objects.create_user("An\u034fn", PASSWORD), Client()
    client.post("/login/", {"username": player.username, "password": PASSWORD})
    assert who(client) == player
