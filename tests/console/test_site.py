import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from engine.table import Settings, commands
from tables.accounts.actions.players import create_guest
from tables.console.actions import tables
from tables.home_games.actions import opening
from tables.models import AuditRun, Invitation, Player, Table
from tables.shared.metrics import sharing
from tests.shared.api_callers import fold_round, walk
from tests.shared.games import Game, home_game
from tests.shared.visitors import PASSWORD, guest, member, who
from tests.tournaments.harness import Tourney


def figures(console):
    page = console.browser.get("/admin/").text
    return {
        name: " ".join(strip_tags(text).split()) for name, text in re.findall(r'<dd id="(\w+)"[^>]*>(.*?)</dd>', page)
    }


def sign_up(name, **fields):
    client = Client()
    return client.post("/signup/", {"username": name, "password": PASSWORD, **fields}), who(client)


def test_the_overview_tells_how_the_room_is_doing(connect, console, time):
    rules = Settings(rake_basis_points=1_000, no_flop_no_drop=False, small_blind=50, big_blind=100, max_buy_in=2_000)
    house = Game(tables.open_house_table("Raked", rules, has_bots=False))
    for name in ("Gus", "Hal"):
        opening.join(house.table, create_guest(name))
    time.run_until(lambda: house.state.live_hand)
    fold_round(house)
    paused = home_game(500)
    paused.do(commands.Pause(None))
    for _ in range(2):
        connect(paused, paused.players[0])
    call_command("audit")
    sharing.start("web").flush()
    shown = figures(console)
    assert re.fullmatch(r"\d+ ms mean of 5 minutes; 99% under [\d.]+ s", shown.pop("lag"))
    assert shown.pop("audit").startswith("No differences")
    assert shown == {
        "online": "1 2 sockets",
        "live": "1 of 2 open; 0 tournaments",
        "hands": "1 in the last 60 minutes",
        "rake": "10 chips, at house tables",
        "paused": "1 and 0 halted by a fault",
        "rules": "Open, guests on",
    }
    assert list(console.browser.get("/admin/tables/player/?who=online").context["cl"].result_list) == paused.players


@pytest.mark.django_db(transaction=True)
def test_an_audit_is_started_once(console, monkeypatch):
    monkeypatch.setattr("tables.console.actions.auditing._launch", id)  # Its process would not see the tests' database.
    assertContains(console.do("audit"), "has begun")
    assertContains(console.do("audit"), "running already")
    call_command("audit", run=AuditRun.objects.get().pk)
    assert figures(console)["audit"].startswith("No differences")


def test_a_notice_reaches_tables_and_pages_as_text(connect, console, client):
    game = home_game()
    socket = connect(game)
    console.do("send_notice", text="Back at <b>9</b>", span=0)
    assert socket.next("notice")["notice"]["text"] == connect(game).hello["notice"]["text"] == "Back at <b>9</b>"
    assertContains(client.get("/rules/"), "Back at &lt;b&gt;9")
    console.do("withdraw_notice")
    assert socket.next("notice")["notice"] is None
    assertNotContains(client.get("/rules/"), "Back at")


@pytest.mark.parametrize(
    ("hosting", "hosts"), [("anyone", "visitor guest member admin"), ("accounts", "member admin"), ("staff", "admin")]
)
def test_the_owner_chooses_who_may_host_and_everyone_still_plays(console, hosting, hosts):
    console.do("registration", hosting=hosting)
    form = {"name": "Sam", "game": "holdem", "small_blind": 1, "big_blind": 2}
    browsers = {"visitor": Client(), "guest": guest("Gus"), "member": member(), "admin": console.browser}
    for name, browser in browsers.items():
        may_host = name in hosts.split()
        assert browser.get("/tournaments/new/").status_code == (200 if may_host else 403)
        assert browser.post("/new/", form).status_code == (302 if may_host else 403)
    assert Table.objects.filter(kind="home").count() == len(hosts.split())
    newcomer = Client()
    newcomer.post(f"/t/{Table.objects.filter(kind='home').first().key}/join/", {"name": "Nia"})
    assert who(newcomer).username == "Nia"


@pytest.mark.parametrize(("registration", "guests"), [("open", ""), ("invite", ""), ("closed", "on")])
def test_where_guests_are_off_no_door_makes_one(console, client, registration, guests):
    game, event = home_game(), Tourney(0, start=False)
    public = opening.ensure_house_table()
    console.do("registration", registration=registration, allows_guests=guests)
    players = Player.objects.count()
    form = {"name": "Sam", "game": "holdem", "small_blind": 1, "big_blind": 2, "start": "host", "structure": "turbo"}
    doors = ["/", "/new/", "/tournaments/new/", f"/t/{public.key}/sit/", f"/t/{game.table.key}/join/"]
    for door in (*doors, f"/tournaments/{event.row.key}/register/"):
        assert "log in" in client.post(door, form, follow=True).text.lower(), door
    assert Player.objects.count() == players
    assertNotContains(client.get("/"), "Play now")
    assert (sign_up("Mia")[1] is not None) == (registration == "open")


def test_by_invitation_only_as_many_get_in_as_were_invited(console):
    console.do("registration", registration="invite")
    link = console.do("invite", name="The club", places=2).context["act"].link
    assertContains(Client().get(link), link.partition("=")[2])
    assertContains(sign_up("Mia", invitation="abc")[0], "no such invitation")
    assertContains(sign_up("Operator", invitation=link)[0], "has that name")
    assert sign_up("Mia", invitation=link)[1]
    assert sign_up("Ned", invitation=f" {link.partition('=')[2].upper()} ")[1]
    assertContains(sign_up("Oli", invitation=link)[0], "used up")
    link = console.do("invite", name="A slip").context["act"].link
    console.do("revoke", Invitation.objects.latest("pk"))
    assertContains(sign_up("Oli", invitation=link)[0], "revoked")


def test_by_invitation_an_accounts_private_game_lets_guests_in_and_a_guests_does_not(console):
    of_a_guest, of_an_account = home_game().table, opening.open_home_game(console.player, "Ours", Settings())
    console.do("registration", registration="invite", allows_guests="on")
    joined = [Client().post(f"/t/{table.key}/join/", {"name": "Sam"}) for table in (of_a_guest, of_an_account)]
    assert [response.status_code for response in joined] == [403, 200]


@pytest.mark.parametrize("model", ["hand", "actionlog", "transfer", "account", "player", "table"])
def test_no_list_counts_or_sorts_all_of_its_rows(console, model):
    walk(home_game(500, 500, deal=False))
    with CaptureQueriesContext(connection) as usual:
        assert console.browser.get(f"/admin/tables/{model}/").status_code == 200
    with CaptureQueriesContext(connection) as sorted_by_hand:
        assert console.browser.get(f"/admin/tables/{model}/?o=3&all=&_facets=1").status_code == 200
    for queries in (usual, sorted_by_hand):
        assert not [query for query in queries if "COUNT(" in query["sql"] and "LIMIT" not in query["sql"]]
    assert [q["sql"] for q in usual if "ORDER BY" in q["sql"]] == [
        q["sql"] for q in sorted_by_hand if "ORDER BY" in q["sql"]
    ]
