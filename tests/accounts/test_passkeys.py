from datetime import timedelta

import pyotp
import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from tables.accounts.actions import moderation, password_reset
from tables.accounts.actions.registration import set_rules
from tables.accounts.queries.personal_data import personal_data
from tables.accounts.views import identity
from tables.console.actions.cleanup import clean_up
from tables.models import Invitation, Passkey, Player
from tests.accounts.authenticator import PRESENT, Authenticator
from tests.shared.visitors import PASSWORD, browser_of, guest, member, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def device():
    return Authenticator()


@pytest.fixture
def sam(device):
    """A guest who has added a passkey."""
    browser = guest()
    assert device.add(browser) == {"url": "/account/"}
    return browser


def remove(browser, passkey):
    return browser.post(f"/account/passkeys/{passkey.pk}/remove/", secure=True, follow=True)


def test_a_passkey_makes_an_account_that_logs_in_without_a_name(sam, device, client):
    assert not who(sam).is_guest
    assert device.log_in(client, next="/games/") == {"url": "/games/"}
    assert who(client) == who(sam)
    assert device.log_in(Client(), next="//elsewhere.example/") == {"url": "/"}
    assert sam.post("/account/device/").url == "/account/"
    assert [set(each) for each in personal_data(who(sam))["passkeys"]] == [{"host", "created_at", "used_at"}]

    Player.objects.update(joined_at=timezone.now() - timedelta(days=400), last_login=None)
    assert clean_up()["guests"] == 0


def test_only_a_fresh_verified_answer_for_this_site_logs_in(sam, device, client):
    def send(credential):
        return client.post("/login/passkey/", {"credential": credential}, secure=True).json()["code"]

    old = device.get(client.post("/login/passkey/", secure=True).json())
    for credential in ("", "[]", "{}", "[" * 9000, "x" * 30_000, old):
        client.post("/login/passkey/", secure=True)
        assert send(credential) == "bad_passkey"
    assert send(old) == "stale"
    assert Authenticator().log_in(client)["code"] == "unknown_passkey"
    for fault in ({"origin": "https://elsewhere.example"}, {"flags": PRESENT}, {"key": Authenticator().key}):
        faulty = Authenticator()
        vars(faulty).update(vars(device) | fault)
        assert faulty.log_in(client)["code"] == "bad_passkey"
    assert device.add(guest("Eve"))["code"] == "passkey_taken"
    assert who(client) is None


@pytest.mark.parametrize(
    ("host", "is_secure", "is_offered"),
    [
        ("poker.example", True, True),
        ("localhost:8000", False, True),
        ("poker.example", False, False),
        ("127.0.0.1:8000", True, False),
        ("[::1]", True, False),
        ("some-words.trycloudflare.com", True, False),
    ],
)
def test_passkeys_are_offered_only_where_they_work(host, is_secure, is_offered, client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    where = {"secure": is_secure, "headers": {"Host": host}}
    assert ("Use a passkey" in client.get("/login/", **where).text) == is_offered
    assert (client.post("/login/passkey/", **where).status_code == 200) == is_offered


def test_the_last_way_in_stays_and_a_removal_logs_other_devices_out(sam, device, client):
    first = Passkey.objects.get()
    Passkey.objects.create(player=first.player, credential_id=b"old", public_key=b"", host="former.example")
    assertContains(remove(sam, first), "your only way to log in")
    stranger = guest("Eve")
    Authenticator().add(stranger)
    assertContains(remove(stranger, first), "removed already")

    device.log_in(client)
    sam.post("/account/password/", {"new_password": PASSWORD})
    assert who(client) == who(sam) == first.player
    assertContains(remove(sam, first), "The passkey is removed")
    assert (who(client), who(sam)) == (None, first.player)
    assert device.log_in(client)["code"] == "unknown_passkey"


def test_an_old_login_cannot_change_the_ways_in(sam, monkeypatch):
    monkeypatch.setattr(identity, "RECENT_LOGIN_SECONDS", 0)
    assert Authenticator().add(sam)["code"] == Authenticator().add(member())["code"] == "log_in_again"
    for page in ("password", "delete", f"passkeys/{Passkey.objects.get().pk}/remove"):
        assert sam.post(f"/account/{page}/", {"new_password": PASSWORD}).url.startswith("/login/")


def test_two_step_login_asks_for_its_code_after_a_passkey(sam, device, client):
    assert sam.get("/account/two-step/").url == "/account/password/"
    Player.objects.update(code_secret=(secret := pyotp.random_base32()))
    assert device.log_in(client) == {"url": "/login/code/"}
    assert who(client) is None
    client.post("/login/code/", {"code": pyotp.TOTP(secret).now()})
    assert who(client).username == "Sam"


def test_a_ban_a_reset_and_deletion_each_end_a_passkey(sam, device, client):
    player = who(sam)
    moderation.ban(player)
    assert device.log_in(client)["code"] == "unknown_passkey"
    moderation.unban(player)
    password_reset.reset_password(player)
    assert device.log_in(client)["code"] == "unknown_passkey"
    assert not Player.objects.get(pk=player.pk).is_guest

    device.add(eve := guest("Eve"))
    eve.post("/account/delete/")
    assert not Passkey.objects.exists()


def test_a_passkey_is_no_way_round_the_rules_for_signing_up(device):
    sam = guest()
    set_rules("closed", allows_guests=True, hosting="anyone")
    assert device.add(sam)["code"] == "site_closed"
    set_rules("invite", allows_guests=True, hosting="anyone")
    assert device.add(sam)["code"] == "bad_invitation"
    invitation = Invitation.objects.create(label="Club", places=1, expires_at=timezone.now() + timedelta(days=1))
    assert device.add(sam, invitation=invitation.key) == {"url": "/account/"}
    assert Invitation.objects.get().used == 1


def test_a_first_password_keeps_other_devices_and_a_changed_one_tells_them_why():
    phone = guest()
    laptop = browser_of(who(phone))
    phone.post("/signup/", {"username": "Sam", "password": PASSWORD})
    assert who(laptop) == who(phone)
    assert not who(laptop).is_guest
    phone.post("/account/password/", {"old_password": PASSWORD, "new_password": "another long one"})
    assertContains(laptop.get("/rules/"), "You were logged out because your password")
    assert (who(laptop), who(phone).username) == (None, "Sam")
    assert "logged out" not in laptop.get("/rules/").text
