"""Importing from the club's page: the review, its questions, and the worker."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from tables import tasks
from tables.console.actions.cleanup import clean_up
from tables.models import Import, ImportedCards, ImportFile
from tables.shared.large_uploads import permitted_size, permitted_url
from tests.clubs.harness import club_of
from tests.clubs.imports.logs import FIRST_HAND, START, TWO_HANDS, ledger_of, log_of
from tests.clubs.imports.test_saving import LEDGER, LOG
from tests.clubs.imports.test_spreadsheets import zipped
from tests.ledger.nights import words
from tests.shared.waiting_work import has_work


@pytest.fixture
def club(db):
    return club_of("Ann", "Robert", hosts=["Hal"])


def upload(club, *contents):
    """Returns the review, once the worker has read the files."""
    files = [SimpleUploadedFile(f"file-{number}.csv", data) for number, data in enumerate(contents)]
    assert "Reading the files" in words(club.post("imports/", {"files": files}))
    assert has_work(tasks.run_imports)
    tasks.run_imports()
    return club.get(f"imports/{Import.objects.latest('pk').pk}/")


def asked(review):
    """The review's fields, by their labels."""
    return {str(field.label): field for field in review.context["form"] if field.name != "in_balance"}


def save(club, review, answers=None, by=""):
    """Sends the form as it was filled in, but for the answers whose labels match these patterns."""
    fields = {field.name: field.initial or "" for field in asked(review).values()}
    for pattern, answer in (answers or {}).items():
        (field,) = [field for label, field in asked(review).items() if re.search(pattern, label)]
        choices = {str(label): value for value, label in getattr(field.field, "choices", ())}
        fields[field.name] = choices.get(answer, answer)
    path = f"imports/{review.context['batch'].pk}/"
    club.post(path, fields, by)
    tasks.run_imports()
    return words(club.get(path))


def test_nothing_is_saved_before_the_review_and_answers_are_remembered(club):
    log = log_of(TWO_HANDS, Ann="ann_2 @ id-ann", Bob="Rob @ id-bob")
    review = upload(club, zipped({"a.csv": log, "notes.txt": "Hello"}), LEDGER)
    assert re.search("notes.txt It will be left out.* PokerNow log · 10 Mar 2023 · 3 players", words(review))
    assert (club.standings(), club.row.members.count()) == ([], 3)
    assert {label: field.initial for label, field in asked(review).items()} == {
        "ann_2": "Ann",
        "Rob": "Robert",
        "Cy": "Cy",
    }

    done = save(club, review, {"^Cy$": "Cyril"})
    assert "1 night · 2 hands" in done
    assert club.standings() == [("Ann", 1, 100), ("Robert", 1, 50), ("Cyril", 1, -150)]
    assert not ImportFile.objects.exclude(contents=None).exists()

    again = upload(club, log, log_of(TWO_HANDS, START + timedelta(7), Ann="annie @ tablet", Cy="cy @ phone"))
    assert "The club has this already." in words(again)
    assert {label: field.initial for label, field in asked(again).items()} == {"annie": "Ann", "cy": "Cyril"}


def test_only_what_the_files_cannot_say_is_asked(club):
    unshown = log_of(TWO_HANDS.removeprefix(FIRST_HAND), START + timedelta(7))
    review = upload(
        club, ledger_of(("Ann", 0, 9, 2000, 2500), ("Bob", 0, 9, 2000, 1500)), b"Player,3/4\nAnn,1\nBob,-1", unshown
    )
    assert "What was found" in save(club, review)
    answers = {"stack of 2000": "cents", "3/4": "day", "which year": 2020, "Who downloaded": "Ann"}
    assert "3 nights · 1 hand" in save(club, review, answers)
    assert club.standings()[0] == ("Ann", 3, 500 + 100 - 50)
    assert str(club.row.nights.earliest("date").date) == "2020-04-03"
    assert ImportedCards.objects.get().player == club.owner.player


def test_another_host_cannot_answer_for_the_files_but_can_discard_them(club):
    review = upload(club, LOG)
    path = f"imports/{review.context['batch'].pk}/"
    assert "Ann uploaded these files" in words(club.get(path, "Hal"))
    assert "What was found" in save(club, review, {"^Ann$": "Hal"}, by="Hal")
    club.post(f"{path}undo/", by="Hal")
    assert not ImportFile.objects.exists()


def test_a_worker_that_is_stopped_goes_on_later_but_not_for_ever(club, monkeypatch):
    review = upload(club, LOG, b"Player,2020-03-04\nAnn,1\nBob,-1")

    def lose_the_database(*_):
        raise OperationalError

    monkeypatch.setattr("tables.histories.actions.imported.publish", lose_the_database)
    for attempt in (lambda: save(club, review), tasks.run_imports, tasks.run_imports):
        with pytest.raises(OperationalError):
            attempt()
        assert club.row.nights.count() == 1
    assert "1 of 2 files are done" in words(club.get(f"imports/{review.context['batch'].pk}/"))
    assert "stopped each time" in save(club, review)


def test_files_that_nobody_answers_for_are_deleted(club):
    upload(club, LOG)
    upload(club, LOG)
    assert (clean_up()["imports"], ImportFile.objects.count()) == (0, 1)
    Import.objects.update(started_at=START)
    assert (clean_up()["imports"], ImportFile.objects.count()) == (1, 0)


def test_a_permit_for_a_large_upload_serves_one_address():
    query = permitted_url("/c/abc/imports/", 5_000_000).partition("?")[2].encode()
    assert permitted_size("/c/abc/imports/", query) > 5_000_000
    assert permitted_size("/login/", query) == permitted_size("/c/abc/imports/", query + b"x") == 0
