from threading import Barrier

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from tables.accounts.actions import accounts, players
from tables.ledger.actions import wallets
from tables.models import Player, Table
from tables.shared import throttles
from tests.shared.games import at_once
from tests.shared.visitors import PASSWORD, browser_of, guest, member, who

pytestmark = pytest.mark.django_db
WARNING = "you lose that guest"


def log_in(client, name="Ann", password=PASSWORD, path="/login/", **extra):
    return client.post(path, {"username": name, "password": password}, **extra)


def sign_up(client, name="Ann", password=PASSWORD):
    return client.post("/signup/", {"username": name, "password": password})


def test_signing_up_logs_in(client):
    sign_up(client)
    assert (who(client).username, who(client).is_guest, who(client).is_staff) == ("Ann", False, False)


@pytest.mark.parametrize(
    ("name", "password", "error"),
    [(" aNN ", PASSWORD, "has that name"), ("Bob", "short", "too short"), ("Bob", "password", "too common")],
)
def test_a_refused_sign_up_says_why_and_changes_nothing(client, name, password, error):
    member("Ann")
    assertContains(sign_up(client, name, password), error)
    assert (who(client), Player.objects.count()) == (None, 1)


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_for_a_name_one_gets_a_form_error(monkeypatch):
    both_checked, real = Barrier(2), accounts.sign_up
    monkeypatch.setattr(accounts, "sign_up", lambda *args: (both_checked.wait(30), real(*args))[1])
    responses = at_once(lambda: sign_up(Client(), "Ann"), lambda: sign_up(Client(), "ANN"))
    loser, winner = sorted(responses, key=lambda response: response.status_code)
    assertContains(loser, "has that name")
    assert (winner.status_code, Player.objects.count()) == (302, 1)


@pytest.mark.parametrize("name", ["Sam", "Samantha"])
def test_a_guest_who_chooses_a_password_keeps_everything(client, name, signed_out):
    client.post("/", {"name": "Sam"})
    sam = who(client)
    sign_up(client, name)
    assert (who(client), who(client).username, who(client).is_guest) == (sam, name, False)
    assert (wallets.balance(sam), Table.objects.get().insiders, signed_out) == (9_000, [sam.pk], [sam.pk])
    elsewhere = Client()
    log_in(elsewhere, name)
    assert who(elsewhere) == sam


def test_signing_up_again_cannot_replace_a_password():
    ann = member()
    sign_up(ann, "Ann", "another password")
    assert who(ann).check_password(PASSWORD)


def test_logging_in_ignores_case_and_stray_spaces(client):
    member("Ann Lee")
    log_in(client, "  ann   LEE ")
    assert who(client).username == "Ann Lee"


def test_guests_bots_and_the_deactivated_cannot_log_in(client):
    guest("Sam")
    accounts.set_password(Player.objects.get(pk=players.bots()[0].id), PASSWORD)
    Player.objects.create_user("Gone", PASSWORD, is_active=False)
    for name in ("Sam", "Rockets", "Gone", "Nobody"):
        assertContains(log_in(client, name), "No account has that name and password")
    assert who(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/odds/", "/odds/"), ("//a.invalid", "/"), ("https://a.invalid", "/"), ("/%5Ca.invalid", "/"), ("/%0Aa", "/")],
)
def test_next_leads_only_to_this_site(client, wanted, reached):
    member()
    assert log_in(client, path=f"/login/?next={wanted}").url == reached


def test_guessing_is_stopped_without_locking_the_owner_out(client):
    member()
    for _ in range(throttles.PASSWORD_TRIES.most):
        assertContains(log_in(client, password="wrong"), "No account")
    assertContains(log_in(client, "ANN"), "Too many wrong passwords", status_code=429)
    assert log_in(Client(), REMOTE_ADDR="127.0.0.2").status_code == 302


@pytest.mark.parametrize("path", ["/login/", "/logout/"])
def test_only_a_guest_is_warned_of_what_they_would_lose(path):
    assertContains(guest().get(path), WARNING)
    assertNotContains(member().get(path), WARNING)


def test_a_guest_who_logs_in_leaves_no_socket_behind(signed_out):
    member()
    client = guest()
    sam = who(client)
    log_in(client)
    assert (who(client).username, signed_out) == ("Ann", [sam.pk])


def test_only_a_post_logs_out():
    ann = member()
    ann.get("/logout/")
    assert who(ann)
    ann.post("/logout/")
    assert who(ann) is None


def test_a_new_password_logs_out_every_other_device(signed_out):
    here = member()
    there = browser_of(who(here))
    wrong = here.post("/account/password/", {"old_password": "wrong", "new_password": "a new password"})
    assertContains(wrong, "not your current password")
    assert (who(there), signed_out) == (who(here), [])
    here.post("/account/password/", {"old_password": PASSWORD, "new_password": "a new password"})
    assert who(here).check_password("a new password")
    assert (who(there), signed_out) == (None, [who(here).pk])


@pytest.mark.parametrize("path", ["/account/", "/account/password/", "/account/device/"])
def test_account_pages_ask_a_stranger_to_log_in(client, path):
    assert client.get(path).url == f"/login/?next={path}"
