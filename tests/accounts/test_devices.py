from urllib.parse import urlsplit

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from tables.accounts.actions import accounts
from tables.shared import redis_client
from tests.shared.games import at_once
from tests.shared.visitors import PASSWORD, guest, member, who

pytestmark = pytest.mark.django_db


def link_of(client):
    return urlsplit(client.post("/account/device/").context["url"]).path


def test_a_link_survives_a_preview_and_then_works_once(client):
    sam = guest()
    link = link_of(sam)
    assertContains(client.get(link), "Sam")
    assert who(client) is None
    client.post(link)
    assert who(client) == who(sam)
    assertContains(Client().post(link), "no longer works", status_code=410)


@pytest.mark.django_db(transaction=True)
def test_of_several_devices_at_once_one_gets_in():
    link = link_of(guest())
    assert sorted(at_once(*[lambda: Client().post(link).status_code] * 4)) == [302, 410, 410, 410]


def test_a_link_expires(client, monkeypatch):
    sam = guest()
    monkeypatch.setattr(accounts, "DEVICE_LINK_MINUTES", 0)
    assert client.post(link_of(sam)).status_code == 410


def test_a_newer_link_or_a_password_voids_a_link(client):
    sam = guest()
    older, newer = link_of(sam), link_of(sam)
    assert (client.get(older).status_code, client.get(newer).status_code) == (410, 200)
    sam.post("/signup/", {"username": "Sam", "password": PASSWORD})
    assert client.post(newer).status_code == 410


def test_a_mangled_link_fails_and_spares_the_real_one(client):
    link = link_of(guest())
    for mangled in (link[:-2] + "/", "/device/x/", "/device/-/", f"/device/{'9' * 300}-a/"):
        assert client.post(mangled).status_code == 410
    assert client.post(link).status_code == 302


def test_the_link_itself_is_not_stored():
    sam = guest()
    secret = link_of(sam).strip("/").rpartition("-")[2]
    assert secret not in redis_client.recall(f"device-link:{who(sam).pk}")


def test_another_guest_is_warned_before_being_replaced():
    assertContains(guest("Bob").get(link_of(guest())), "you lose that guest")


def test_an_account_gets_no_link():
    assert member().post("/account/device/").url == "/account/"


def test_a_link_made_on_the_server_itself_uses_the_network_address(settings):
    settings.LAN_URL = "http://192.168.1.5:8000"
    page = guest().post("/account/device/", headers={"host": "127.0.0.1:8000"})
    assertContains(page, 'value="http://192.168.1.5:8000/device/')
    assertContains(page, 'class="qr"')
