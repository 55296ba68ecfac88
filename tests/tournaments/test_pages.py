"""A tournament's pages: who sees what, what the buttons do, and what a large field costs."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tables.models import Entry, Player, Tournament
from tests.shared.visitors import browser_of, guest, who
from tests.tournaments.harness import Event

pytestmark = pytest.mark.django_db

TABS = ("players", "tables", "prizes", "structure", "log")
PAGES = ("", "clock/", "pulse/", "me/", *(f"live/?tab={tab}" for tab in TABS))


def at(event, rest=""):
    return f"{event.row.get_absolute_url()}{rest}"


def press(event, player, act):
    """The refusal's code, if there is one."""
    client = browser_of(player) if player else Client()
    response = client.post(at(event, "act/"), {"act": act}, headers={"Accept": "application/json"})
    return None if response.status_code == 204 else response.json()["code"]


def own_part(event, player):
    return browser_of(player).get(at(event, "me/")).json()["me"]


def test_a_stranger_registers_by_name_in_one_step_and_a_double_tap_enters_them_once(client):
    event = Event(0, start=False)
    for _ in range(2):
        page = client.post(at(event, "register/"), {"name": "Sam"}, follow=True)
    assert event.row.entries.get().player == who(client)
    assert "You are registered" in page.text
    assert not list(page.context["messages"])


def test_a_late_entrant_lands_at_their_seat(client):
    event = Event(2, late_levels=1)
    page = client.post(at(event, "register/"), {"name": "Sam"}, follow=True)
    assert page.request["PATH_INFO"] == event.entry(who(client)).table.get_absolute_url()


@pytest.mark.parametrize(
    ("setup", "name", "message"),
    [
        ({"start": False}, " ", "Type a name"),
        ({}, "Sam", "has closed"),
        ({"start": False, "max_entrants": 2}, "Sam", "is full"),
    ],
)
def test_a_refused_stranger_is_told_why_and_becomes_nobody(client, setup, name, message):
    event = Event(2, **setup)
    assert message in client.post(at(event, "register/"), {"name": name}, follow=True).text
    assert who(client) is None


@pytest.mark.parametrize("act", ["start", "pause", "resume", "set_level:2", "add_bot", "remove:1", "cancel"])
def test_only_the_host_hosts(act):
    event = Event(2)
    log = event.log()
    assert (press(event, None, act), press(event, event.players[0], act)) == ("not_signed_in", "not_host")
    assert event.log() == log


def test_the_hosts_buttons_work_and_are_logged_in_words(client):
    event = Event(2, start=False)
    for act in ("add_bot", "start", "pause", "resume", "set_level:3", f"remove:{event.players[0].pk}", "cancel"):
        assert press(event, event.host, act) is None
    log = client.get(at(event, "?tab=log")).text
    for deed in (
        "added the bot",
        "called the start",
        "paused",
        "resumed",
        "set the clock to level 3",
        "removed P0",
        "cancelled",
    ):
        assert f"Host {deed}" in log


def test_only_the_host_is_offered_the_hosts_buttons():
    event = Event(2)
    offered = [
        set(re.findall(r'name="act" value="(\w+)', browser_of(viewer).get(at(event)).text))
        for viewer in (event.host, event.players[0])
    ]
    assert offered == [{"pause", "set_level", "remove", "cancel"}, set()]


@pytest.mark.parametrize(
    ("act", "code"),
    [
        ("", "unknown_type"),
        ("set_level", "bad_field"),
        ("set_level:-1", "bad_field"),
        ("set_level:999", "bad_level"),
        ("remove:" + "9" * 30, "bad_field"),
        ("remove:" + "9" * 18, "not_registered"),
        ("propose:coin\0", "bad_method"),
    ],
)
def test_a_bad_button_is_refused(act, code):
    event = Event(2)
    assert press(event, event.host, act) == code


def test_without_a_script_a_refusal_shows_on_the_page_and_a_forged_post_is_turned_away():
    event = Event(1, start=False)
    assert "It takes 2 entrants" in browser_of(event.host).post(at(event, "act/"), {"act": "start"}, follow=True).text
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(event.host)
    assert forger.post(at(event, "act/"), {"act": "cancel"}).status_code == 403


@pytest.mark.parametrize("page", [*PAGES[:5], "seat/"])
def test_a_wrong_key_finds_nothing(client, page):
    assert client.get(f"/tournaments/{'a' * 16}/{page}").status_code == 404


def test_a_private_tournament_is_listed_only_for_its_host_and_entrants_and_its_tables_lead_to_it(client):
    event = Event(2)
    viewers = (client, guest(), browser_of(event.host), browser_of(event.players[0]))
    assert [event.row.key in viewer.get("/").text for viewer in viewers] == [False, False, True, True]
    assert event.games[0].table.key not in client.get("/").text
    assert event.row.key in client.get(event.games[0].table.get_absolute_url()).text
    Tournament.objects.update(is_public=True)
    assert event.row.key in client.get("/").text


def test_names_stay_text_on_every_page():
    event = Event(3)
    Player.objects.filter(pk=event.players[2].pk).update(username="<i>{by}</i>")
    Tournament.objects.update(name="<i>Club")
    event.bust()
    host = browser_of(event.host)
    paths = [
        "/",
        event.games[0].table.get_absolute_url(),
        *(at(event, page) for page in PAGES if not page.endswith(("pulse/", "me/"))),
    ]
    assert [path for path in paths if "<i>" in host.get(path).text] == []
    assert "&lt;i&gt;{by}&lt;/i&gt; went out 3rd." in host.get(at(event, "?tab=log")).text


def test_my_rank_my_prize_and_the_next_prize_follow_the_play(client):
    event = Event(4, split=(5_000, 3_000, 2_000))
    first, second, third, _ = event.players
    assert client.get(at(event, "pulse/")).json()["next_prize"] == {"place": 3, "amount": "80"}
    event.bust()
    event.bust()
    assert [own_part(event, player)["rank"] for player in (first, second)] == [1, 2]
    assert (own_part(event, third)["place"], own_part(event, third)["prize"]) == (3, "80")
    assert client.get(at(event, "pulse/")).json()["next_prize"] == {"place": 2, "amount": "120"}
    event.bust()
    assert client.get(at(event, "pulse/")).json()["winners"] == ["P0"]
    assert at(event, "ledger/") in browser_of(second).get(at(event)).text


def test_offers_end_when_they_are_taken():
    event = Event(3, add_on_chips=500, late_levels=1, re_entries=1)
    out = event.bust()
    for player, offer, act in ((out, "re_entry", "register"), (event.players[0], "add_on", "add_on")):
        assert own_part(event, player)[offer]
        assert press(event, player, act) is None
        assert own_part(event, player)[offer] is None


def test_the_clock_runs_on_between_looks_but_not_through_a_pause_or_an_outage(client, time):
    event = Event(2, manual=False)

    def read():
        pulse = client.get(at(event, "pulse/")).json()
        return pulse["ticking"], pulse["played"]

    time.skip(0.5)
    assert read() == (True, 500)
    time.skip(60)
    assert read() == (False, 0)
    press(event, event.host, "pause")
    time.skip(0.5)
    assert read() == (False, 0)


def crowd(event, size):
    """More entrants, with fewer chips the later they came."""
    players = Player.objects.bulk_create(Player(username=f"Extra {n}", name_key=f"extra {n}") for n in range(size))
    Entry.objects.bulk_create(Entry(tournament_id=event.id, player=p, stack=size - n) for n, p in enumerate(players))
    Tournament.objects.update(entrants=size + 2, remaining=size + 2)


def test_a_thousand_entrants_take_no_more_queries_and_ask_less_often():
    event = Event(2)
    viewer, paths = browser_of(event.players[0]), [at(event, page) for page in PAGES]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert viewer.get(path).status_code == 200
        return len(queries)

    few = [count(path) for path in paths]
    crowd(event, 998)
    assert [count(path) for path in paths] == few
    assert viewer.get(at(event, "pulse/")).json()["pulse_ms"] == 8_000


@pytest.mark.parametrize(
    ("query", "ranks"),
    [("page=2", range(51, 101)), ("page=99", range(101, 123)), ("name=+EXTRA+77", [80]), ("name=%00%25", [])],
)
def test_standings_are_paged_and_searched_with_their_true_ranks(client, query, ranks):
    event = Event(2)
    crowd(event, 120)
    assert [row["rank"] for row in client.get(at(event, f"live/?{query}")).context["rows"]] == list(ranks)
