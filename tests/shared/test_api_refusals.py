import pytest
from django.db import OperationalError
from django.test import Client

from tables.ledger import api
from tables.shared import throttles
from tests.shared.api_callers import refusal, table_of

HUGE = "9" * 30


def test_a_bad_query_names_its_cause(ann, settings):
    for path, expected in {
        "nothing/": (404, "not_found"),
        "../v2/hands/": (404, "not_found"),
        f"hands/{HUGE}/": (404, "not_found"),
        "tables/%00/": (404, "not_found"),
        "players/%00/": (404, "not_found"),
        "tables/join/": (405, "bad_method"),
        "hands/?cursor=%FF!": (400, "bad_cursor"),
        "tables/?cursor=YWZ0ZXIgMA": (400, "bad_cursor"),
        "hands/?game=rummy": (400, "unknown_game"),
        "hands/?player=a%00b": (400, "bad_field"),
        "hands/?page_size=0": (400, "bad_field"),
        f"hands/?since={HUGE}": (400, "bad_field"),
        "hands/?until=yesterday": (400, "bad_field"),
        "hands/export/?format=csv": (400, "bad_field"),
        "tables/1/view/?wait=61": (400, "bad_field"),
        "tables/1/view/?wait=nan": (400, "bad_field"),
        "hands/?" + "a=1&" * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1): (400, "bad_message"),
    }.items():
        assert (response := ann.get(path)).status_code == expected[0], path
        assert refusal(response) == expected, path
    for path in ("", "schema/", "docs/", "hands/"):
        assert refusal(ann.post(path)) == (405, "bad_method")


def test_a_bad_body_names_its_cause(ann, bob):
    game = table_of(ann, bob)
    for body, expected in {
        b'{"type": ': (400, "bad_message"),
        b"[]": (400, "bad_message"),
        b"\xff": (400, "bad_message"),
        b" " * 3_000_000: (413, "too_large"),
        b'{"type": "chat", "text": "%s"}' % (b"a" * 9_000): (413, "too_large"),
        b'{"type": "top_up", "to": %s}' % HUGE.encode(): (400, "bad_field"),
        b'{"type": "leave", "id": "\\u0000"}': (400, "bad_field"),
        b'{"type": "deal"}': (400, "unknown_type"),
        b'{"type": "pause"}': (403, "not_host"),
    }.items():
        response = bob.client.post(f"/api/v1/tables/{game.id}/commands/", body, "application/x-www-form-urlencoded")
        assert refusal(response) == expected, body[:40]


def test_a_forgotten_slash_is_forgiven(ann):
    response = ann.get("hands?game=razz")
    assert (response.status_code, response["Location"]) == (308, "/api/v1/hands/?game=razz")


def test_a_caller_needs_a_token_or_a_session_and_a_cookie_needs_csrf(ann, bob):
    leave = f"/api/v1/tables/{table_of(ann, bob).id}/leave/"
    browser = Client(enforce_csrf_checks=True)
    assert refusal(browser.get("/api/v1/hands/")) == (401, "not_signed_in")
    browser.force_login(bob.player)
    assert browser.get("/api/v1/me/").json()["name"] == "Bob"
    assert refusal(browser.get("/api/v1/me/", headers={"Authorization": "Bearer guess"})) == (401, "bad_token")
    browser.get("/account/")
    assert refusal(browser.post(leave, {"a": "form"})) == (403, "csrf")
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post(leave, {}, "application/json", headers=csrf).json()["view"]["me"] is None


def test_a_throttle_says_when_to_come_back_and_spares_play_and_other_players(ann, bob, monkeypatch):
    monkeypatch.setattr(throttles.CALLS["read"], "most", 2)
    assert [ann.get("hands/").status_code for _ in range(2)] == [200, 200]
    response = ann.get("hands/")
    assert refusal(response) == (429, "rate_limited")
    assert 0 < int(response["Retry-After"]) <= 61
    assert bob.get("hands/").status_code == ann.get(f"tables/{table_of(ann, bob).id}/view/").status_code == 200


@pytest.mark.parametrize(("error", "expected"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "fault"))])
def test_a_failure_has_the_same_shape_and_quotes_nothing(ann, monkeypatch, error, expected):
    def fail(player):
        raise error("AsKd")

    monkeypatch.setattr(api, "transfers_of", fail)
    response = ann.get("ledger/")
    assert refusal(response) == expected
    assert "AsKd" not in response.text
