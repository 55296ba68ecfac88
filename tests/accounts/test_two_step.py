import pyotp
import pytest
from django.core.management import call_command
from django.test import Client
from pytest_django.asserts import assertContains

from tables.accounts.actions import password_reset
from tables.console.admin.site import LOGIN_SECONDS
from tables.models import Player
from tables.shared import throttles
from tests.shared.visitors import PASSWORD, browser_of, who

pytestmark = pytest.mark.django_db


class Phone:
    """The authenticator and the server share its clock."""

    def __init__(self, monkeypatch):
        self.now = 1_800_000_000
        monkeypatch.setattr("time.time", lambda: self.now)

    def code(self, seconds_out=0):
        return pyotp.TOTP(self.secret).at(self.now + seconds_out)


@pytest.fixture
def boss():
    return Player.objects.create_superuser("Boss", PASSWORD)


@pytest.fixture
def phone(boss, monkeypatch):
    phone = Phone(monkeypatch)
    phone.browser, phone.other_device = browser_of(boss), browser_of(boss)
    phone.secret = phone.browser.get("/account/two-step/").context["secret"]
    assertContains(phone.browser.post("/account/two-step/", {"code": phone.code(300), "password": PASSWORD}), "wrong")
    phone.browser.post("/account/two-step/", {"code": phone.code(), "password": PASSWORD})
    phone.now += 90
    return phone


def give_password(path="/login/", password=PASSWORD):
    client = Client()
    assert client.post(path, {"username": "Boss", "password": password}).url == "/login/code/"
    return client


def test_turning_it_on_logs_other_devices_out(phone, boss):
    assert (who(phone.browser), who(phone.other_device)) == (boss, None)
    assert phone.secret not in phone.browser.get("/account/two-step/").text


@pytest.mark.parametrize(("path", "home"), [("/login/", "/"), ("/admin/login/", "/admin/")])
def test_a_password_alone_is_not_enough(phone, boss, path, home):
    client = give_password(path)
    assert (who(client), client.get("/admin/").status_code) == (None, 302)
    code = phone.code(-30)
    assert client.post("/login/code/", {"code": f"{code[:3]} {code[3:]}"}).url == home
    assert client.get("/admin/").status_code == 200


def test_a_code_works_once(phone):
    give_password().post("/login/code/", {"code": phone.code()})
    assertContains(give_password().post("/login/code/", {"code": phone.code()}), "has been used")


def test_codes_cannot_be_guessed_at_length(phone):
    client = give_password()
    for _ in range(throttles.CODE_TRIES.most):
        client.post("/login/code/", {"code": "abc"})
    assert client.post("/login/code/", {"code": phone.code()}).status_code == 429


def test_a_half_made_login_runs_out(phone):
    client = give_password()
    phone.now += 601
    assert client.post("/login/code/", {"code": phone.code()}).url == "/login/"


def test_a_reset_link_does_not_get_round_it(phone, boss, client):
    boss.refresh_from_db()
    client.post(f"/reset/{password_reset.reset_password(boss)}/", {"new_password": "another long one"})
    assert who(client) is None
    give_password(password="another long one")


def test_it_is_turned_off_with_a_code_or_from_the_server(phone, boss, client):
    assertContains(phone.browser.post("/account/two-step/", {"code": "000", "password": PASSWORD}), "wrong")
    phone.browser.post("/account/two-step/", {"code": phone.code(), "password": PASSWORD})
    assert Player.objects.get().code_secret == ""
    Player.objects.update(code_secret=phone.secret)
    call_command("twostep_off", "boss")
    client.post("/login/", {"username": "Boss", "password": PASSWORD})
    assert who(client) == boss


def test_the_console_asks_for_a_new_login_after_twelve_hours(phone, boss):
    assert phone.browser.get("/admin/").status_code == 200
    phone.now += LOGIN_SECONDS
    assert (phone.browser.get("/admin/").status_code, who(phone.browser)) == (302, boss)


def test_anyone_with_a_password_can_turn_it_on_and_each_recovery_code_works_once(monkeypatch):
    player, phone = Player.objects.create_user("Boss", PASSWORD), Phone(monkeypatch)
    browser = browser_of(player)
    phone.secret = browser.get("/account/two-step/").context["secret"]
    first, second, third, *rest = browser.post(
        "/account/two-step/", {"code": phone.code(), "password": PASSWORD}
    ).context["codes"]
    assert len(rest) == 5
    assert first.replace("-", "") not in str(Player.objects.values().get())
    client = give_password()
    assertContains(client.post("/login/code/", {"code": first.replace("-", " ")}, follow=True), "7 recovery codes left")
    assert who(client) == player
    assertContains(give_password().post("/login/code/", {"code": first}), "wrong")
    fresh = browser.post("/account/two-step/", {"code": second, "password": PASSWORD, "new_codes": ""}).context["codes"]
    assertContains(give_password().post("/login/code/", {"code": third}), "wrong")
    browser.post("/account/two-step/", {"code": fresh[0], "password": PASSWORD})
    assert Player.objects.values_list("code_secret", "recovery_codes").get(pk=player.pk) == ("", [])
