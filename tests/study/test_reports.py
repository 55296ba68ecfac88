"""Filters, the hands behind each figure, recounting, and sessions. The small blind has kings against aces."""

import html
import re
from datetime import timedelta

import pytest
from django.db.models import F

from tables.histories.actions.counting import count_hands
from tables.histories.queries.filters import FIGURES
from tables.models import Hand, Result
from tests.clubs.harness import club_of
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import TWO_HANDS, log_of
from tests.ledger.nights import words
from tests.shared.visitors import guest


@pytest.fixture
def hands(game):
    """Ann is the small blind in the first and third."""
    played = [
        game.play("raise 30, call, check, bet 20, fold"),
        game.play("raise 30, fold"),
        game.play("call, check, check, check, bet 970, call"),
    ]
    count_hands()
    return [hand.pk for hand in played]


def listed(browser, address):
    return sorted({int(pk) for pk in re.findall(r'class="hand-row" href="/hands/(\d+)/"', browser.get(address).text)})


def links(page):
    return [
        (words_of.strip(), html.unescape(url))
        for url, words_of in re.findall(r'<a href="(/hands/\?[^"]*)"[^>]*>([^<]+)', page.text)
    ]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("position=BB", [1]),
        ("cards=QQ%2B", [0, 1, 2]),
        ("cards=AA", [1]),
        ("min_pot=5&max_pot=10", [0]),
        ("street=flop", [0, 2]),
        ("street=showdown", [2]),
        ("all_in=true", [2]),
        ("all_in=false", [0, 1]),
        ("opponent=bob&figure=c_bet", [0]),
        ("opponent=nobody", []),
        ("big_blind=10&figure=fold_to_steal", [1]),
        ("big_blind=20", []),
        ("club=unknown", []),
        ("since=2000-01-01&until=2000-01-02", []),
    ],
)
def test_a_filter_finds_the_same_hands_on_the_pages_and_in_the_api(game, hands, query, found):
    wanted = [hands[place] for place in found]
    assert listed(game.ann, f"/hands/?{query}") == wanted
    assert [hand["id"] for hand in game.ann.get(f"/api/v1/hands/?order=oldest&{query}").json()["results"]] == wanted
    assert game.ann.get(f"/api/v1/statistics/?{query}").json()["hands"] == len(wanted)
    assert game.ann.get(f"/players/{game.players[0].pk}/?{query}").context.get("figures", {"hands": 0})["hands"] == len(
        wanted
    )
    assert game.ann.get(f"/hands/download/?{query}").context["count"] == len(wanted)


def test_each_figure_opens_as_many_hands_as_it_counts(game, hands):
    profile = f"/players/{game.players[0].pk}/"
    samples = [(text, url) for text, url in links(game.ann.get(profile)) if " of " in text and "later" not in url]
    assert len(samples) >= 7
    assert [len(listed(game.ann, url)) for _text, url in samples] == [int(text.split()[-1]) for text, _url in samples]
    small_blind, big_blind = links(game.ann.get(f"{profile}?show=positions"))[:2]
    assert [(text, listed(game.ann, url)) for text, url in (small_blind, big_blind)] == [
        ("2", hands[::2]),
        ("1", hands[1:2]),
    ]
    assert [(text, listed(game.ann, url)) for text, url in links(game.ann.get(f"{profile}?show=cards"))] == [
        ("AA", hands[1:2]),
        ("KK", hands[::2]),
    ]
    assert {game.ann.get(f"/hands/?figure={figure}").status_code for figure in FIGURES} == {200}


def test_showdown_and_other_winnings_add_up(game, hands):
    cash = game.ann.get("/api/v1/statistics/").json()["cash"]
    assert (cash["non_showdown_big_blinds"], cash["showdown_big_blinds"], cash["big_blinds"]) == (2, -98, -96)


def test_nobody_can_learn_anothers_hole_cards_from_a_report(game, hands):
    ann = game.players[0].pk
    for route in ("statistics/", "hands/", "hands/export/", "statistics/starting-hands/"):
        assert game.bob.get(f"/api/v1/{route}?player=Ann&cards=KK").json()["code"] == "not_your_cards"
    own = game.bob.get("/api/v1/statistics/starting-hands/?player=Ann").json()["results"]
    assert {each["cards"]: each["hands"] for each in own} == {"AA": 2, "KK": 1}
    assert game.bob.get(f"/players/{ann}/?cards=22").context["figures"]["hands"] == 3
    assert "KK" not in words(game.bob.get(f"/players/{ann}/?show=cards"))
    stranger = guest("Gus")
    assert stranger.get("/api/v1/hands/?player=Ann&position=SB").json()["results"] == []
    assert stranger.get(f"/hands/sessions/{hands[0]}/").status_code == 404


def test_a_poll_waits_for_a_hand_that_has_yet_to_be_counted(game):
    first = game.play("fold")
    count_hands()
    second = game.play("raise 30, fold")
    page = game.ann.get("/api/v1/hands/?all_in=false").json()
    count_hands()
    assert [hand["id"] for hand in (*page["results"], *game.ann.get(page["poll"]).json()["results"])] == [
        first.pk,
        second.pk,
    ]


def test_rows_of_the_first_release_are_counted_again_and_keep_their_luck(game, hands):
    counted = list(Result.objects.order_by("pk").values())
    Result.objects.update(at=None, position="", starting_hand="", luck=F("luck") + 1, bits=0)
    assert game.bob.get("/api/v1/statistics/?player=Ann&since=2001-01-01").json()["hands"] == 3
    assert guest("Gus").get("/api/v1/statistics/?player=Ann").json()["hands"] == 0
    assert "3 older hands are being counted again" in words(game.ann.get(f"/players/{game.players[0].pk}/"))
    count_hands()
    assert list(Result.objects.order_by("pk").values()) == [row | {"luck": row["luck"] + 1} for row in counted]


def test_a_clubs_hands_are_a_filter_and_only_known_cards_are_in_the_grid(db_and_clock):
    club = club_of("Ann", "Bob")
    bring(club, log_of(TWO_HANDS))
    count_hands()
    assert len(listed(club.browser(), f"/hands/?club={club.row.key}")) == 2
    grids = [club.browser(name).get("/api/v1/statistics/starting-hands/").json()["results"] for name in ("Ann", "Bob")]
    assert [[each["cards"] for each in grid] for grid in grids] == [["AKo", "Q4o"], []]


def test_an_hours_break_begins_a_session_whose_report_has_its_pots_and_its_luck(game, hands, monkeypatch):
    earlier = Hand.objects.get(pk=hands[0]).ended_at - timedelta(hours=1)
    Hand.objects.filter(pk=hands[0]).update(ended_at=earlier)
    Result.objects.filter(hand=hands[0]).update(at=earlier)
    monkeypatch.setattr("tables.study.views.sessions.SESSIONS_A_PAGE", 1)
    newest = game.ann.get("/hands/sessions/").context
    oldest = game.ann.get("/hands/sessions/", {"until": newest["older"]}).context
    rows = [(row["hands"], str(row["won"])) for page in (newest, oldest) for row in page["sessions"]]
    assert (rows, oldest["older"]) == ([(2, "−99.0"), (1, "+3.0")], None)

    report = game.ann.get(f"/hands/sessions/{hands[1]}/")
    assert [[hand["id"] for hand in report.context[part]] for part in ("biggest_pots", "all_ins")] == [hands[2:]] * 2
    assert "the cards gave you −8.9 big blinds" in words(report)
    assert listed(game.ann, report.context["links"]["all"]) == hands[1:]
