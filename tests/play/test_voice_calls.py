"""The pinned link to a voice call: what may be pinned, and who is told it."""

import json

import pytest
from django.test import Client

from engine.errors import Malformed
from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.models import ActionLog, Table
from tables.play.voice_calls import checked_link
from tables.tournaments.commands import Remove
from tests.shared.api_callers import Caller
from tests.shared.games import home_game
from tests.shared.visitors import browser_of
from tests.tournaments.harness import Tourney

LINK = "https://meet.example.com/sesame"


def told(path, *players):
    return ["sesame" in (browser_of(player) if player else Client()).get(path).text for player in players]


def test_a_link_is_https_and_goes_where_it_says():
    assert {checked_link(text) for text in (LINK, f" {LINK}\n", "meet.example.com/sesame")} == {LINK}
    for text, cause in {
        "http://example.com/": "https://",
        "javascript:alert(1)": "https://",
        f"Join us: {LINK}": "https://",
        f"{LINK} at eight": "not a link",
        "https://example.com\\.zoom.us/": "not a link",
        "https://zoom.us@example.com/": "user name",
        "https://zооm.example/": "A to Z",
        f"{LINK}\0": "hidden",
        LINK + "a" * 500: "at most 500",
    }.items():
        with pytest.raises(Malformed, match=cause):
            checked_link(text)


def test_who_is_told_at_a_cash_table(connect, caplog):
    game, gus = home_game(500, 500, 500, deal=False), create_guest("Gus")
    ann, bob, cat = game.players
    page = game.table.get_absolute_url()
    path, socket = f"{page}call/", connect(game, bob)
    assert browser_of(ann).post(path, {"link": LINK}).json() == {"call": {"link": LINK, "host": "meet.example.com"}}
    assert socket.next("voice_call") == {"type": "voice_call", "pinned": True}
    assert (socket.hello["voice_call"], connect(game).hello["voice_call"]) == (False, True)
    assert browser_of(ann).post(path, {"link": "http://example.com"}).status_code == 400

    game.do(commands.Remove(ann.person, cat.person.id))
    assert told(path, ann, bob, gus, cat, None) == [True, True, True, False, False]
    Table.objects.update(is_public=True)
    game.do(commands.Reserve(gus.person))
    assert told(path, ann, bob, gus) == [True, True, False]

    elsewhere = [
        Client().get(page).text,
        json.dumps(socket.received),
        str(list(ActionLog.objects.values())),
        caplog.text,
    ]
    elsewhere += [Caller(bob).get(f"tables/{game.table.key}/{part}").text for part in ("", "view/")]
    assert "sesame" not in "".join(elsewhere)

    browser_of(ann).post(path, {"link": ""})
    assert (socket.next("voice_call")["pinned"], told(path, ann)) == (False, [False])


def test_who_is_told_at_a_tournament(db, time):
    tourney = Tourney(3)
    page, (entrant, removed, _) = tourney.row.get_absolute_url(), tourney.players
    browser_of(tourney.host).post(f"{page}call/", {"link": LINK})
    tourney.do(Remove(tourney.host, removed.pk))
    people = (tourney.host, entrant, removed, create_guest("Gus"), None)
    for path in (page, f"{page}live/", f"{tourney.games[0].table.get_absolute_url()}call/"):
        assert told(path, *people) == [True, True, False, False, False]
