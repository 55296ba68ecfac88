"""A tournament's pages: who sees what, what the buttons do, and what a large field costs."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tables.models import Entry, Player, Tournament
from tests.shared.visitors import browser_of, guest, who
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.django_db

TABS = ("players", "tables", "prizes", "structure", "log")
PAGES = ("", "clock/", "pulse/", "me/", *(f"live/?tab={tab}" for tab in TABS))


def at(tournament, rest=""):
    return f"{tournament.row.get_absolute_url()}{rest}"


def press(tournament, player, act):
    """The refusal's code, if there is one."""
    client = browser_of(player) if player else Client()
    response = client.post(at(tournament, "act/"), {"act": act}, headers={"Accept": "application/json"})
    return None if response.status_code == 204 else response.json()["code"]


def own_part(tournament, player):
    return browser_of(player).get(at(tournament, "me/")).json()["me"]


def test_a_stranger_registers_by_name_in_one_step_and_a_double_tap_enters_them_once(client):
    tournament = Tourney(0, start=False)
    for _ in range(2):
        page = client.post(at(tournament, "register/"), {"name": "Sam"}, follow=True)
    assert tournament.row.entries.get().player == who(client)
    assert "You are registered" in page.text
    assert not list(page.context["messages"])


def test_a_late_entrant_lands_at_their_seat(client):
    tournament = Tourney(2, late_levels=1)
    page = client.post(at(tournament, "register/"), {"name": "Sam"}, follow=True)
    assert page.request["PATH_INFO"] == tournament.entry(who(client)).table.get_absolute_url()


@pytest.mark.parametrize(
    ("setup", "name", "message"),
    [
        ({"start": False}, " ", "Type a name"),
        ({}, "Sam", "has closed"),
        ({"start": False, "max_entrants": 2}, "Sam", "is full"),
    ],
)
def test_a_refused_stranger_is_told_why_and_becomes_nobody(client, setup, name, message):
    tournament = Tourney(2, **setup)
    assert message in client.post(at(tournament, "register/"), {"name": name}, follow=True).text
    assert who(client) is None


@pytest.mark.parametrize("act", ["start", "pause", "resume", "set_level:2", "add_bot", "remove:1", "cancel"])
def test_only_the_host_hosts(act):
    tournament = Tourney(2)
    log = tournament.log()
    assert (press(tournament, None, act), press(tournament, tournament.players[0], act)) == (
        "not_signed_in",
        "not_host",
    )
    assert tournament.log() == log


def test_the_hosts_buttons_work_and_are_logged_in_words(client):
    tournament = Tourney(2, start=False)
    for act in ("add_bot", "start", "pause", "resume", "set_level:3", f"remove:{tournament.players[0].pk}", "cancel"):
        assert press(tournament, tournament.host, act) is None
    log = client.get(at(tournament, "?tab=log")).text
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
    tournament = Tourney(2)
    offered = [
        set(re.findall(r'name="act" value="(\w+)', browser_of(viewer).get(at(tournament)).text))
        for viewer in (tournament.host, tournament.players[0])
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
    tournament = Tourney(2)
    assert press(tournament, tournament.host, act) == code


def test_without_a_script_a_refusal_shows_on_the_page_and_a_forged_post_is_turned_away():
    tournament = Tourney(1, start=False)
    assert (
        "It takes 2 entrants"
        in browser_of(tournament.host).post(at(tournament, "act/"), {"act": "start"}, follow=True).text
    )
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(tournament.host)
    assert forger.post(at(tournament, "act/"), {"act": "cancel"}).status_code == 403


@pytest.mark.parametrize("page", [*PAGES[:5], "seat/"])
def test_a_wrong_key_finds_nothing(client, page):
    assert client.get(f"/tournaments/{'a' * 16}/{page}").status_code == 404


def test_a_private_tournament_is_listed_only_for_its_host_and_entrants_and_its_tables_lead_to_it(client):
    tournament = Tourney(2)
    viewers = (client, guest(), browser_of(tournament.host), browser_of(tournament.players[0]))
    assert [tournament.row.key in viewer.get("/").text for viewer in viewers] == [False, False, True, True]
    assert tournament.games[0].table.key not in client.get("/").text
    assert tournament.row.key in client.get(tournament.games[0].table.get_absolute_url()).text
    Tournament.objects.update(is_public=True)
    assert tournament.row.key in client.get("/").text


def test_names_stay_text_on_every_page():
    tournament = Tourney(3)
    Player.objects.filter(pk=tournament.players[2].pk).update(username="<i>{by}</i>")
    Tournament.objects.update(name="<i>Club")
    tournament.bust()
    host = browser_of(tournament.host)
    paths = [
        "/",
        tournament.games[0].table.get_absolute_url(),
        *(at(tournament, page) for page in PAGES if not page.endswith(("pulse/", "me/"))),
    ]
    assert [path for path in paths if "<i>" in host.get(path).text] == []
    assert "&lt;i&gt;{by}&lt;/i&gt; went out 3rd." in host.get(at(tournament, "?tab=log")).text


def test_my_rank_my_prize_and_the_next_prize_follow_the_play(client):
    tournament = Tourney(4, split=(5_000, 3_000, 2_000))
    first, second, third, _ = tournament.players
    assert client.get(at(tournament, "pulse/")).json()["next_prize"] == {"place": 3, "amount": "80"}
    tournament.bust()
    tournament.bust()
    assert [own_part(tournament, player)["rank"] for player in (first, second)] == [1, 2]
    assert (own_part(tournament, third)["place"], own_part(tournament, third)["prize"]) == (3, "80")
    assert client.get(at(tournament, "pulse/")).json()["next_prize"] == {"place": 2, "amount": "120"}
    tournament.bust()
    assert client.get(at(tournament, "pulse/")).json()["winners"] == ["P0"]
    assert at(tournament, "ledger/") in browser_of(second).get(at(tournament)).text


def test_offers_end_when_they_are_taken():
    tournament = Tourney(3, add_on_chips=500, late_levels=1, re_entries=1)
    out = tournament.bust()
    for player, offer, act in ((out, "re_entry", "register"), (tournament.players[0], "add_on", "add_on")):
        assert own_part(tournament, player)[offer]
        assert press(tournament, player, act) is None
        assert own_part(tournament, player)[offer] is None


def test_the_clock_runs_on_between_looks_but_not_through_a_pause_or_an_outage(client, time):
    tournament = Tourney(2, manual=False)

    def read():
        pulse = client.get(at(tournament, "pulse/")).json()
        return pulse["ticking"], pulse["played"]

    time.skip(0.5)
    assert read() == (True, 500)
    time.skip(60)
    assert read() == (False, 0)
    press(tournament, tournament.host, "pause")
    time.skip(0.5)
    assert read() == (False, 0)


def crowd(tournament, size):
    """More entrants, with fewer chips the later they came."""
    players = Player.objects.bulk_create(Player(username=f"Extra {n}", name_key=f"extra {n}") for n in range(size))
    Entry.objects.bulk_create(
        Entry(tournament_id=tournament.id, player=p, stack=size - n) for n, p in enumerate(players)
    )
    Tournament.objects.update(entrants=size + 2, remaining=size + 2)


def test_a_thousand_entrants_take_no_more_queries_and_ask_less_often():
    tournament = Tourney(2)
    viewer, paths = browser_of(tournament.players[0]), [at(tournament, page) for page in PAGES]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert viewer.get(path).status_code == 200
        return len(queries)

    few = [count(path) for path in paths]
    crowd(tournament, 998)
    assert [count(path) for path in paths] == few
    assert viewer.get(at(tournament, "pulse/")).json()["pulse_ms"] == 8_000


@pytest.mark.parametrize(
    ("query", "ranks"),
    [("page=2", range(51, 101)), ("page=99", range(101, 123)), ("name=+EXTRA+77", [80]), ("name=%00%25", [])],
)
def test_standings_are_paged_and_searched_with_their_true_ranks(client, query, ranks):
    tournament = Tourney(2)
    crowd(tournament, 120)
    assert [row["rank"] for row in client.get(at(tournament, f"live/?{query}")).context["rows"]] == list(ranks)
