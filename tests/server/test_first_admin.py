import pytest

from tables.accounts.views import first_admin
from tables.models import Player

pytestmark = pytest.mark.django_db
PASSWORD = "river of dreams"


def claim(client, link, name="Ann", password=PASSWORD):
    return client.post(link, {"username": name, "password": password})


def admins():
    return [player.username for player in Player.objects.filter(is_superuser=True)]


def test_the_link_creates_an_admin_and_logs_them_in(client):
    claim(client, first_admin.link())
    assert Player.objects.get(username="Ann").check_password(PASSWORD)
    assert client.get("/admin/").status_code == 200


def test_the_link_works_once_even_if_that_admin_is_demoted(client):
    link = first_admin.link()
    claim(client, link)
    Player.objects.update(is_superuser=False)
    assert claim(client, link, "Bob").status_code == 404


def test_the_link_dies_once_any_admin_exists(client):
    link = first_admin.link()
    Player.objects.create_superuser("Root")
    assert claim(client, link).status_code == 404
    assert first_admin.link() is None


@pytest.mark.parametrize("token", ["guess", "♠"])
def test_another_link_opens_nothing(client, token):
    first_admin.link()
    assert claim(client, f"/setup/{token}/").status_code == 404


def test_a_guest_who_gives_their_own_name_stays_the_same_player(client):
    guest = Player.objects.create_user("Ann")
    client.force_login(guest)
    claim(client, first_admin.link(), " ANN ")
    assert Player.objects.get(is_superuser=True) == guest
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("BOB", PASSWORD, "Another player has that name"),
        ("", PASSWORD, "required"),
        ("A\u200bnn", PASSWORD, "invisible"),
        ("ﷺﷺ", PASSWORD, "at most 20 characters"),
        ("Ann", "short", "too short"),
    ],
)
def test_a_mistake_is_named_and_does_not_spend_the_link(client, name, password, complaint):
    Player.objects.create_user("Bob")
    link = first_admin.link()
    assert complaint in claim(client, link, name, password).text
    assert admins() == []
    claim(client, link)
    assert admins() == ["Ann"]
