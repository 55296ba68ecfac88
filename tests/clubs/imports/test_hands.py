"""Imported hands in the replayer, statistics, exports and API, and who sees the downloader's cards."""

import re
import tomllib
from datetime import timedelta
from decimal import Decimal

import pytest
from asgiref.sync import async_to_sync

from engine.history.replay import replay
from engine.table import commands
from tables.clubs.actions import membership, merging
from tables.clubs.actions.imports import undoing
from tables.clubs.queries.audit import club_differences
from tables.histories.actions.counting import count_hands
from tables.models import Hand, Player, Result, UncountedHand
from tests.clubs.harness import club_of
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import START, TWO_HANDS, as_csv, log_of, played_log, rows_of
from tests.ledger.nights import browser_of, words
from tests.shared.api_callers import fold_round
from tests.shared.games import home_game

FORMATS = ("json", "phh", "pokerstars", "ohh", "ndjson")


@pytest.fixture
def club(db_and_clock):
    club = club_of("Ann", "Bob", "Eve")
    bring(club, log_of(TWO_HANDS))
    return club


def api(club, name, path):
    return club.browser(name).get(f"/api/v1/{path}")


def statistics(club, name):
    while UncountedHand.objects.exists():
        count_hands()
    answer = api(club, name, "statistics/").json()
    return answer["hands"], sum(stake["net"] for stake in answer["stakes"])


def sees_folded_cards(club, name):
    hand, night = Hand.objects.get(number=2), club.row.nights.get()
    paths = [f"/hands/{hand.pk}/", "/hands/", club.url(f"nights/{night.pk}/hands/"), "/api/v1/hands/"]
    paths += [f"/api/v1/hands/{hand.pk}/?format={format}" for format in FORMATS]
    answers = [club.browser(name).get(path) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    return any(re.search(r'Qh[", ]*4s', answer.content.decode()) for answer in answers)


def streamed(response):
    async def whole():
        return b"".join([part async for part in response.streaming_content])

    return async_to_sync(whole)()


def test_they_are_listed_for_members_alone_marked_and_without_a_receipt(club):
    newest, _oldest = api(club, "Eve", "hands/").json()["results"]
    assert [(player["name"], player["finishing_stack"]) for player in newest["players"]] == [
        ("Ann", 2100),
        ("Bob", 2050),
        ("Cy", 1850),
    ]
    assert newest["imported"] is api(club, "Eve", f"hands/{newest['id']}/").json()["imported"] is True
    assert "imported" in api(club, "Ann", f"hands/{newest['id']}/receipt/").json()["message"]
    page = words(club.browser("Bob").get(f"/hands/{newest['id']}/"))
    assert "nothing proves its shuffle" in page
    assert "Shuffle check" not in page

    membership.leave(club["Eve"])
    for outsider in (club.browser("Eve"), browser_of("Gus")):
        assert outsider.get("/api/v1/hands/").json()["results"] == []
        assert outsider.get(f"/hands/{newest['id']}/").status_code == 404


def test_only_the_downloader_sees_their_cards_whatever_is_merged(club):
    assert [sees_folded_cards(club, name) for name in ("Ann", "Bob", "Eve")] == [True, False, False]
    membership.set_role(club.owner, club["Eve"], "owner")
    membership.set_role(club["Eve"], club["Ann"], "member")
    merging.merge(club["Eve"], club["Ann"], club["Eve"])
    assert statistics(club, "Eve") == (2, 100)
    assert not sees_folded_cards(club, "Eve")


def test_the_command_keeps_no_cards_for_anyone_but_its_owner(db_and_clock):
    club = club_of("Bob", hosts=["Ann"])
    bring(club, log_of(TWO_HANDS))
    assert not sees_folded_cards(club, "Ann")
    bring(club, log_of(TWO_HANDS), by="Ann")
    assert [sees_folded_cards(club, name) for name in ("Ann", "Bob")] == [True, False]


def test_undoing_an_import_of_cards_takes_them_out_of_the_statistics(db_and_clock):
    club = club_of("Bob", hosts=["Ann"])

    def counted():
        statistics(club, "Ann")
        return list(Result.objects.order_by("player", "hand").values())

    bring(club, log_of(TWO_HANDS))
    before = counted()
    bring(club, log_of(TWO_HANDS), by="Ann")
    assert counted() != before
    undoing.undo(club.owner, club.row.imports.latest("pk").pk)
    assert counted() == before


def test_the_admin_shows_them_without_the_downloaders_cards(club):
    staff = browser_of(None)
    staff.force_login(Player.objects.create_superuser("Operator", "a long password"))
    hand = Hand.objects.get(number=2)
    rows = {"hand": hand.pk, "table": hand.table_id, "import": club.row.imports.get().pk}
    pages = [words(staff.get(f"/admin/tables/{model}/{pk}/change/")) for model, pk in rows.items()]
    assert "Bob raises to 2.00" in pages[0]
    assert not re.search("Qh|Q♥", " ".join(pages))


def test_statistics_follow_a_claim_and_its_undoing(club):
    assert [statistics(club, name) for name in ("Ann", "Bob", "Eve")] == [(2, 100), (2, 50), (0, 0)]
    merging.merge(club.owner, club["Cy"], club["Eve"])
    assert statistics(club, "Eve") == (2, -150)
    assert "Imported" in words(club.browser("Eve").get("/hands/"))
    merging.merge(club.owner, club["Eve"], club["Bob"])
    assert (statistics(club, "Bob"), list(club_differences())) == ((2, 50), [])
    assert club.browser("Bob").get(f"/hands/{Hand.objects.first().pk}/").status_code == 200
    for name in ("Eve", "Cy"):
        merging.undo_merge(club.owner, club[name])
    assert (statistics(club, "Eve"), list(club_differences())) == ((0, 0), [])


def test_old_hands_and_todays_are_each_found_by_their_time(db_and_clock, monkeypatch):
    monkeypatch.setattr("tables.histories.queries.hand_pages.DISORDER", 1)
    game = home_game(500, 500)
    fold_round(game)
    club = club_of(game.players[0].username)
    bring(club, log_of(TWO_HANDS, START - timedelta(7)), log_of(TWO_HANDS))
    game.do(commands.Deal())
    fold_round(game)

    def found(query):
        return [
            hand["imported"] for hand in api(club, club.owner.name, f"hands/?order=oldest&{query}").json()["results"]
        ]

    assert found("since=2023-03-10") == [False, True, True, False]
    assert found("until=2023-03-09") == [True, True]
    assert found("until=2099-01-01") == [False, True, True, True, True, False]


def test_exported_hands_replay_and_are_counted_for_each_login(db_and_clock):
    club, (entries, nets) = club_of("Ann", "Bob"), played_log(40, seed=3)
    bring(club, as_csv(rows_of(entries)))
    assert [statistics(club, name)[1] for name in ("Ann", "Bob")] == [nets["Ann"], nets["Bob"]]
    files = {
        format: streamed(api(club, "Bob", f"hands/export/?watched=true&format={format}")) for format in FORMATS[1:]
    }
    records = tomllib.loads(files["phh"].decode(), parse_float=Decimal).values()
    assert [replay(fields).status for fields in records] == ["finished"] * 40
    assert files["pokerstars"].count(b"PokerStars Hand #") == 40
    assert b"??" not in files["pokerstars"] + files["ohh"]
