import threading

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tables.reference import odds
from tests.shared.games import at_once

pytestmark = pytest.mark.django_db


def ask(client, *hands, **fields):
    return client.get("/odds/", {"hand": hands, **fields})


def test_an_exact_answer_says_so(client):
    page = ask(client, "a♠ kd", "7h7c", board="AhKc2d")
    for text in ("92.02%", "7.98%", "Exact", "990 deals"):
        assertContains(page, text)


def test_an_estimate_gives_its_error_and_assumption_and_a_blank_hand_is_random(client):
    page = ask(client, "7c5d4h3s", "", game=" 27-Triple", dead="Kd")
    for text in ("Estimate", "Standard error: 0.1", "draws the rest once", "random"):
        assertContains(page, text)


@pytest.mark.parametrize(
    ("hands", "fields", "error"),
    [
        (["AsKd", "As2c"], {}, "As appears twice"),
        (["AsKd", "<i>\0"], {}, "is not a card"),
        (["QQ+", ""], {"game": "omaha"}, "Ranges are for"),
        (["AsKd"], {"game": "<i>snap"}, "no game called"),
        ([""] * 11, {}, "at most 10 hands"),
        (["AA," * 400], {}, "at most 1,000 characters"),
    ],
)
def test_a_bad_question_is_explained(client, hands, fields, error):
    page = ask(client, *hands, **fields)
    assertContains(page, error, status_code=400)
    assertNotContains(page, "<i>", status_code=400)


def test_a_question_that_takes_too_long_is_ended_and_the_next_is_answered(client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(odds, "MAX_SECONDS", 0.001)
        assertContains(ask(client, "QQ+", "AK"), "That took over", status_code=422)
    assertContains(ask(client, "QQ+", "AK"), "Wins")


def test_while_one_is_calculated_new_questions_are_refused_and_old_answers_are_still_served(client, monkeypatch):
    ask(client, "AA", "KK")
    monkeypatch.setattr(odds, "PATIENCE_SECONDS", 0)
    with odds._turn():
        assertContains(ask(client, "AA", "QQ"), "busy", status_code=429)
        assertContains(ask(client, "AA", "KK"), "81.95%")


def test_only_a_few_wait_their_turn(monkeypatch):
    refused = threading.Event()
    monkeypatch.setattr(odds, "PATIENCE_SECONDS", 60)

    def take_turn():
        try:
            with odds._turn():
                return refused.wait(60)
        finally:
            refused.set()

    outcomes = at_once(*[take_turn] * (odds.MAX_ASKERS + 1))
    assert (outcomes.count(True), outcomes.count("busy")) == (odds.MAX_ASKERS, 1)
