"""What each release stored opens whole, and its games play on."""

import re

import pytest

from tests.releases import library, night, stored
from tests.releases.clients import Game, Person, finish_tournament
from tests.releases.facts import differences

# A session lasts a year, and a recording is kept for longer.
RENEW_SESSIONS = """
from datetime import timedelta
from django.contrib.sessions.models import Session
from django.utils import timezone
Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
"""

pytestmark = pytest.mark.parametrize("release", stored.RELEASES)


def assert_same(released, current):
    assert not (found := list(differences(released, current))), "\n".join(found[:40])


def test_a_library_snapshot_plays_on_as_it_did_in_the_release(release):
    snapshots = stored.read_answers(release)["snapshots"]
    assert len(snapshots) == 3
    for snapshot, played_on in snapshots.items():
        assert_same(played_on, library.play_on(snapshot))


def test_a_backup_is_restored_and_reads_and_plays_on_as_it_did_in_the_release(release, stack):
    answers = stored.read_answers(release)
    stack.manage("restore", stored.FOLDER / release / "backup.zip")
    stack.python(RENEW_SESSIONS)
    assert re.fullmatch(r"Hands packed: [1-9]\d*\.\n", stack.manage("pack_hands").stdout)
    stack.start()
    assert stack.manage("audit").stdout.startswith("No differences")

    people = ann, _, cat, _ = stored.people_of(stack, answers["logins"])
    assert [person.api("me/")["name"] for person in people] == ["Ann", "Bob", "Cat", "Dan"]
    Person(stack.url).submit("/login/", username="Bob", password=night.PASSWORD)
    for secret, caller in answers["tokens"].items():
        assert_same(caller, Person(stack.url, token=secret).api("me/"))
    for person, reads in zip((ann, cat), answers["reads"], strict=True):
        assert_same(reads, {path: person.get(path) for path in reads})

    for key, played_on in answers["played_on"].items():
        assert_same(played_on, stored.play_hand_on(key, people))
    for key in answers["games"]["cash"]:
        table = Game(key, people).deal().check_down()
        table.close()
        assert (table.host.view["hand"]["number"], table.host.view["hand"]["phase"]) == (2, "over")
    tournament = finish_tournament(answers["games"]["tournament"], people)
    assert sum(standing["prize"] for standing in tournament["standings"]) == tournament["prize_pool"] > 0
    assert stack.manage("audit").stdout.startswith("No differences")
