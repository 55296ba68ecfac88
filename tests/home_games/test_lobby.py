import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from engine.catalog import MIXES
from engine.table import Settings
from tables.accounts.actions.players import create_guest
from tables.home_games.actions import opening
from tables.home_games.queries import public_tables
from tables.models import Player, Table
from tests.shared.games import at_once
from tests.shared.visitors import browser_of, guest, who

pytestmark = pytest.mark.django_db
LOBBIES = ("/", "/lobby/", "/lobby/tables/")


def hosted(name="Friday", is_public=True, **settings):
    return opening.open_home_game(create_guest("Host"), name, Settings(**settings), is_public=is_public)


def people():
    return list(Player.objects.filter(is_bot=False).values_list("username", flat=True))


def test_play_now_seats_a_stranger_as_a_guest(client):
    response = client.post("/", {"name": "  Sam  Lee "})
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (who(client).username, who(client).is_guest, table.insiders) == ("Sam Lee", True, [who(client).pk])


def test_a_returning_player_types_nothing_and_gets_their_seat_back(client):
    seat = client.post("/", {"name": "Sam"}).url
    page = client.get("/")
    assertNotContains(page, "Your name")
    for text in ("Sam", "Your tables", "9,000 chips"):
        assertContains(page, text)
    assert (client.post("/").url, people()) == (seat, ["Sam"])


@pytest.mark.parametrize(
    ("name", "error"), [(" ", "Type a name"), ("x" * 21, "at most 20"), ("!!", "letter or digit"), ("a\0", "invisible")]
)
def test_a_bad_name_is_explained_and_makes_nobody(client, name, error):
    assertContains(client.post("/", {"name": name}), error)
    assert people() == []


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_guest_but_two_browsers_make_two():
    def tap(secret):
        client = Client(enforce_csrf_checks=True)
        client.cookies["csrftoken"] = secret
        return lambda: client.post("/", {"name": "Sam", "csrfmiddlewaretoken": secret}).status_code

    assert at_once(tap("a" * 32), tap("a" * 32)) == [302, 302]
    assert people() == ["Sam"]
    tap("b" * 32)()
    assert sorted(people()) == ["Sam", "Sam 2"]


@pytest.mark.parametrize("path", LOBBIES)
def test_there_is_always_a_house_table_with_its_bots_marked(client, path):
    page = client.get(path)
    assertContains(page, "House table 1")
    assertContains(page, "5 bots")


def test_another_house_table_opens_when_people_fill_the_first(client):
    for number in range(6):
        opening.play_now(create_guest(f"P{number}"))
    page = client.get("/")
    assertContains(page, "House table 2")
    assertContains(page, "Full", count=1)


@pytest.mark.parametrize("path", LOBBIES)
def test_a_private_table_shows_only_to_its_insiders(client, path):
    table = hosted("Secret", is_public=False)
    admin = browser_of(Player.objects.create_superuser("Root", "x"))
    for outsider in (client, guest(), admin):
        page = outsider.get(path).text
        assert "Secret" not in page
        assert table.key not in page
    assertContains(browser_of(table.owner).get(path), table.key)


def test_closed_and_halted_tables_are_not_offered(client):
    Table.objects.filter(pk=hosted("Over").pk).update(is_closed=True)
    Table.objects.filter(pk=hosted("Broken").pk).update(is_halted=True)
    client.get("/")
    assert [listing.name for listing in public_tables(None)] == ["House table 1"]


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({"decimals": 2, "small_blind": 25, "big_blind": 50}, ("No-Limit Hold'em", "0.25/0.50")),
        ({"games": MIXES["horse"]}, ("HORSE", "10/20")),
        ({"games": ("holdem", "razz")}, ("Mix of 2 games", "5/10")),
        ({"games": ("holdem", "omaha"), "dealers_choice": True}, ("Dealer's choice", "5/10")),
    ],
)
def test_a_listing_names_its_game_and_stakes(settings, shown):
    hosted(**settings)
    assert [(listing.game, listing.stakes) for listing in public_tables(None)] == [shown]


def test_names_stay_text():
    hosted("<i>Friday")
    page = guest("<i>Sam").get("/")
    assertContains(page, "&lt;i&gt;Friday")
    assertNotContains(page, "<i>")


def test_more_tables_take_no_more_queries(django_assert_num_queries):
    sam = guest()
    sam.post("/")
    with CaptureQueriesContext(connection) as few:
        sam.get("/")
    count = len(few)
    for _ in range(5):
        hosted()
        opening.join(hosted(is_public=False), who(sam))
    with django_assert_num_queries(count):
        sam.get("/")


def test_join_asks_a_stranger_for_a_name_and_seats_them_at_that_table(client):
    table = hosted()
    assertContains(client.get(f"/t/{table.key}/sit/"), "Your name")
    assert client.post(f"/t/{table.key}/sit/", {"name": "Sam"}).url == table.get_absolute_url()
    table.refresh_from_db()
    assert table.state().seat_of(who(client).person.id) is not None


def test_joining_a_table_that_has_just_filled_says_so():
    table = hosted(seats=2)
    for name in ("A", "B"):
        opening.join(table, create_guest(name))
    page = guest().post(f"/t/{table.key}/sit/", follow=True)
    assertContains(page, "notice error")
    assert page.redirect_chain == [("/", 302)]
