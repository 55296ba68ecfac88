"""The review of a session and the page of leaks. Ann has kings, so folding them is a mistake."""

import re
from typing import get_args

import orjson
import pytest

from engine.review.judgements import Kind, Leak
from engine.review.leaks import TOLERATED
from engine.table import commands
from tables import tasks
from tables.accounts.actions.deletion import erase
from tables.clubs.actions import membership, merging
from tables.histories.actions.counting import count_hands
from tables.models import Hand, Review, UncountedHand
from tables.study import explanations
from tables.study.actions import reviews
from tests.accounts.test_personal_data import download
from tests.clubs.harness import club_of
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import TWO_HANDS, log_of
from tests.clubs.imports.test_saving import undo_last
from tests.ledger.nights import words
from tests.shared.waiting_work import has_work

LEAKS = "/hands/leaks/"


def address(hand):
    return f"/hands/sessions/{hand.pk}/review/"


def reviewed(browser, path):
    """Asks for a page, lets the worker finish, and opens the page again."""
    while UncountedHand.objects.exists():
        count_hands()
    browser.get(path)
    while Review.objects.filter(judged__isnull=True).exists():
        assert has_work(tasks.count_hands)
        tasks.count_hands()
    return browser.get(path)


def test_a_session_is_reviewed_in_the_background_and_only_for_whoever_asks(game):
    hand = game.play("raise 30, raise 90, fold")
    tasks.count_hands()
    assert not Review.objects.exists()
    waiting = game.ann.get(address(hand))
    assert "Reviewing your hands: 0 of 1." in words(waiting)
    assert 'http-equiv="refresh"' in waiting.text

    page = reviewed(game.ann, address(hand))
    assert re.search(r"Before the flop Clear mistake .* You folded one of the best 1% .* call 60\.", words(page))
    assert f'href="/hands/{hand.pk}/#step=2"' in page.text
    assert 'http-equiv="refresh"' not in page.text
    assert [row.player for row in Review.objects.all()] == [game.players[0]]
    assert "no costly mistake" in words(reviewed(game.bob, address(hand)))


def test_a_habit_is_named_with_its_examples_once_it_has_lasted(game):
    def fold_kings(times):
        for _ in range(times):
            game.do(commands.Deal(0))
            game.act("fold")
        return reviewed(game.ann, LEAKS)

    assert "No leak shows yet" in words(fold_kings(2))
    page = fold_kings(4)
    assert "You fold good hands before the flop Clear leak When nobody had raised, you folded 6 of 6" in words(page)
    assert len(set(re.findall(r"/hands/\d+/#step=0", page.text))) == 3


def test_a_hand_in_play_and_the_dealers_folds_are_not_reviewed(game):
    game.do(commands.Deal())
    hand = game.table.hands.get()
    assert reviewed(game.ann, address(hand)).status_code == 404
    assert "nothing to review" in words(reviewed(game.ann, LEAKS))
    game.do(commands.Leave(game.players[0].person))
    assert "no costly mistake in this session. 0 decisions" in words(reviewed(game.ann, address(hand)))


def test_the_worker_stops_when_its_time_is_up_and_passes_a_hand_that_fails(game, monkeypatch, caplog):
    hands = [game.play("fold") for _ in range(3)]
    count_hands()
    game.ann.get(LEAKS)
    monkeypatch.setattr(reviews, "BUDGET_SECONDS", -1)
    monkeypatch.setattr(reviews, "review", lambda *_, **__: int("Ks"))
    reviews.review_hands()
    assert [row.hand for row in Review.objects.filter(judged__isnull=False)] == hands[-1:]
    assert caplog.messages == [f"Hand {hands[-1].pk} is left out of a review: ValueError."]


def test_reviews_are_in_the_download_and_go_with_the_account(game):
    hand = game.play("fold")
    reviewed(game.ann, LEAKS)
    mine, theirs = (orjson.loads(download(player))["reviews"] for player in game.players)
    assert ([(row["hand"], row["lapses"][0]["cards"]) for row in mine], theirs) == ([(hand.pk, ["Ks", "Kd"])], [])
    erase(game.players[0])
    assert not Review.objects.exists()


@pytest.fixture
def club(db_and_clock):
    """The log has Ann's cards."""
    club = club_of("Bob", "Eve", hosts=["Ann"])
    bring(club, log_of(TWO_HANDS))
    return club


def test_imported_hands_are_reviewed_while_they_have_the_players_cards(club):
    assert "nothing to review" in words(reviewed(club.browser("Ann"), LEAKS))
    bring(club, log_of(TWO_HANDS), by="Ann")
    assert "latest 2 hands" in words(reviewed(club.browser("Ann"), LEAKS))
    undo_last(club)
    assert (Hand.objects.count(), Review.objects.count()) == (2, 0)


def test_imported_hands_take_their_reviews_along(club):
    bring(club, log_of(TWO_HANDS), by="Ann")
    reviewed(club.browser("Ann"), LEAKS)
    membership.set_role(club.owner, club["Ann"], "member")
    merging.merge(club.owner, club["Ann"], club["Eve"])
    assert not Review.objects.exists()
    assert "nothing to review" in words(reviewed(club.browser("Eve"), LEAKS))
    merging.undo_merge(club.owner, club["Ann"])
    assert "latest 2 hands" in words(reviewed(club.browser("Ann"), LEAKS))
    membership.leave(club["Ann"])
    assert "nothing to review" in words(reviewed(club.browser("Ann"), LEAKS))
    for _ in range(2):
        undo_last(club)
    assert (Hand.objects.count(), Review.objects.count()) == (0, 0)


def test_every_stored_name_has_its_words():
    facts = {"chips": "60", "pot": "120", "had": 12, "needed": 33, "lapses": "9", "chances": "20"}
    sentences = [explanations.MISTAKES[kind] for kind in get_args(Kind)]
    sentences += [explanations.LEAKS[leak].evidence for leak in get_args(Leak)]
    assert not any("%(" in str(sentence) % facts for sentence in sentences)
    assert set(TOLERATED) == set(get_args(Leak))
