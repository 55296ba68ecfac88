import html
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.table import commands
from tables.histories.actions.counting import count_hands
from tables.histories.views import my_hands
from tables.models import Hand, Table, UncountedHand
from tests.shared.visitors import browser_of, guest
from tests.tournaments.harness import Tourney


def numbers(browser, query=""):
    return [hand["number"] for hand in browser.get(f"/hands/{query}").context["hands"]]


def link(page, relation):
    found = re.search(rf'rel="{relation}" href="(.*?)"', page.text)
    return found and html.unescape(found[1])


def test_a_hand_is_listed_with_my_cards_the_board_and_the_result_but_no_other_card(game):
    game.play("call, check, bet 20, fold")
    page = game.ann.get("/hands/")
    (hand,) = page.context["hands"]
    assert (hand["cards"], hand["boards"], hand["net"].text[1:], hand["ending"]) == (
        "Ks Kd",
        ["2c 7h 9d"],
        "10",
        "Folded",
    )
    assert "As Ad" not in page.text


def test_a_hand_in_play_is_not_listed_and_a_stranger_must_log_in(game, client):
    game.play("call")
    assert numbers(game.ann) == []
    assert client.get("/hands/").url == "/login/?next=/hands/"


def test_pages_turn_both_ways_keep_the_filter_and_cost_the_same(game, monkeypatch):
    monkeypatch.setattr(my_hands, "HANDS_A_PAGE", 2)
    for _ in range(5):
        game.play("fold")
    query, seen, costs = "?game=holdem", [], set()
    for relation in ("next", "next", "prev", "prev", "prev"):
        with CaptureQueriesContext(connection) as queries:
            page = game.ann.get(f"/hands/{query}")
        assert "game=holdem" in query
        seen.append([hand["number"] for hand in page.context["hands"]])
        costs.add(len(queries))
        query = link(page, relation)
    assert (seen, query) == ([[5, 4], [3, 2], [1], [3, 2], [5, 4]], None)
    assert len(costs) <= 2  # Turning back to the first page looks twice.


def test_counted_and_uncounted_hands_are_listed_in_one_order(game):
    for number in range(4):
        game.play("fold")
        while number < 2 and UncountedHand.objects.exists():
            count_hands()
    lists = [numbers(game.ann, query) for query in ("", "?result=won", "?result=lost")]
    assert lists == [[4, 3, 2, 1], [4, 2], [3, 1]]


def test_each_filter_narrows_the_list(game):
    first = game.play("fold")
    game.do(commands.Configure(None, {"games": ["omaha"]}))
    game.play("fold")
    Hand.objects.filter(pk=first.pk).update(ended_at=datetime(2024, 3, 2, 1, 30, tzinfo=UTC))
    assert {
        query: numbers(game.ann, f"?{query}")
        for query in ("game=omaha", "result=won", "result=lost", f"table={game.id}", "table=0", "since=2024-03-03")
    } == {
        **{"game=omaha": [2], "result=won": [2], "result=lost": [1]},
        **{f"table={game.id}": [2, 1], "table=0": [], "since=2024-03-03": [2]},
    }
    assert [numbers(game.ann, f"?table={game.id}&result={result}") for result in ("won", "lost")] == [[2], [1]]
    days = ("until=2024-03-01", "until=2024-03-02", "until=2024-03-01&zone=America/Chicago", "until=2024-03-01&zone=/x")
    assert [numbers(game.ann, f"?{day}") for day in days] == [[], [1], [1], []]


def test_a_tournament_is_offered_as_a_filter(db, time):
    event = Tourney(2)
    event.play(event.games[0])
    browser = browser_of(event.players[0])
    assert f'<option value="{event.id}">Club night' in browser.get("/hands/").text
    assert (numbers(browser, f"?tournament={event.id}"), numbers(browser, "?tournament=0")) == ([1], [])


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("game=chess", "valid choice"),
        ("since=yesterday", "valid date"),
        ("until=9999-12-31", "2000 to 2999"),
        ("since=2025-02-02&until=2025-02-01", "before the first day"),
        (f"table={10**30}", "less than or equal"),
        ("before=x", "no such page"),
    ],
)
def test_a_bad_filter_is_named(db, query, complaint):
    browser = guest()
    for path in ("/hands/", "/hands/download/"):
        page = browser.get(f"{path}?{query}")
        assert (page.status_code, complaint in page.text) == (400, True)


def test_a_tables_name_stays_text_and_is_kept_from_strangers(game):
    hand = game.play("fold")
    Table.objects.update(name="</script><b>Den")
    for path in ("/hands/", f"/hands/{hand.pk}/"):
        assert "&lt;b&gt;Den" in game.ann.get(path).text
        assert "<b>Den" not in game.ann.get(path).text
    assert "Den" not in guest().get(f"/hands/?table={game.id}").text


def test_downloads_follow_the_filter_and_say_what_a_format_leaves_out(game):
    game.play("fold")
    game.do(commands.Configure(None, {"games": ["pineapple"]}))
    hand = game.play("fold")
    everything = game.ann.get("/hands/download/").text
    assert "Download 2 hands" in everything
    assert everything.count("No-Limit Pineapple (1)") == 2
    narrowed = game.ann.get("/hands/download/?game=pineapple&since=2024-03-01&zone=Asia/Tokyo").text
    assert re.findall(r"export/\?format=(\w+)&amp;(.*?)\"", narrowed) == [
        (format, "game=pineapple&amp;since=2024-03-01T00%3A00%3A00%2B09%3A00") for format in ("phh", "ndjson")
    ]
    offered = re.findall(r'download href="(.*?)"', game.ann.get(f"/hands/{hand.pk}/").text)
    assert [game.ann.get(path).status_code for path in offered] == [200, 200]
