import io
import json
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.db.models import F

from engine.history.export import FORMATS
from tables.console.queries.audit import differences
from tables.histories import downloads
from tables.models import Player, UncountedSeat
from tests.shared.api_callers import Caller, ids, refusal, table_of, walk

NEW_YEAR = round(datetime(2030, 1, 1, tzinfo=UTC).timestamp() * 1000)


@pytest.mark.usefixtures("_every_way_of_paging")
def test_filters_take_what_people_type(ann, bob, time):
    holdem, razz = table_of(ann, bob), table_of(ann, Caller("Big Cat"), games=("razz",))
    time.now = NEW_YEAR - 1
    old = walk(holdem)
    time.now = NEW_YEAR
    new = walk(razz)
    for query, expected in [
        ({"table": holdem.id}, [old]),
        ({"table": f"http://poker.example/t/{razz.table.key.upper()}/"}, [new]),
        ({"player": " big  CAT "}, [new]),
        ({"player": bob.player.pk}, [old]),
        ({"player": "me", "game": "", "order": "Oldest"}, [old, new]),
        ({"player": "Nobody"}, []),
        ({"game": "RAZZ"}, [new]),
        ({"player": "Bob", "game": "razz"}, []),
        ({"since": "2030-01-01"}, [new]),
        ({"until": "2029-12-31"}, [old]),
        ({"since": NEW_YEAR}, [new]),
        ({"until": NEW_YEAR // 1000}, [old]),
        ({"until": "2030-01-01 00:00"}, [old]),
        ({"since": "2030-01-01T01:00:00 01:00"}, [new]),
        ({"since": "2030-01-01t00:00:01z"}, []),
    ]:
        assert ann.ids(**query) == expected, query
        assert ann.exported_ids(**query) == sorted(expected), query


@pytest.mark.parametrize("order", ["newest", "oldest"])
@pytest.mark.usefixtures("_every_way_of_paging")
def test_pages_give_each_hand_once_and_the_last_one_polls_for_the_rest(ann, bob, order):
    games = [table_of(ann, bob, public=public) for public in (False, False, False, True)]
    hands = [walk(games[number]) for number in (0, 0, 3, 1, 2, 3, 0)]
    page = ann.read("hands/", order=order, page_size=2)
    seen = ids(page)
    while page["next"]:
        page = ann.read(page["next"])
        seen += ids(page)
    assert seen == sorted(hands, reverse=order == "newest")
    page = ann.read(page["poll"])
    assert ids(page) == []
    later = [walk(games[1]), walk(games[3])]
    assert ann.ids(page["poll"]) == later


def test_a_page_takes_the_same_few_queries_however_long_it_is(ann, bob, django_assert_num_queries):
    for _ in range(3):
        walk(table_of(ann, bob))
    ann.ids()
    for size in (1, 3):
        with django_assert_num_queries(7):
            assert len(ann.ids(page_size=size)) == size


def test_an_export_is_a_named_file_of_every_batch(ann, bob, monkeypatch):
    monkeypatch.setattr(downloads, "BATCH", 2)
    game = table_of(ann, bob)
    hands = [walk(game) for _ in range(5)]
    assert ann.exported_ids() == hands
    assert ann.export(format="PokerStars").count("PokerStars Hand #") == 5
    assert ann.get("hands/export/", format="phh")["Content-Disposition"].endswith('.phhs"')
    single = ann.get(f"hands/{hands[0]}/", format="phh")
    assert single["Content-Disposition"] == f'attachment; filename="hand-{hands[0]}.phh"'


def test_the_caller_is_told_of_a_hand_that_a_format_cannot_express(ann, bob):
    hand = walk(table_of(ann, bob, games=("black-mariah",)))
    response = ann.get(f"hands/{hand}/", format="pokerstars")
    assert refusal(response) == (422, "inexpressible")
    assert ann.export(format="pokerstars") == FORMATS["pokerstars"].notice(hand, response.json()["message"])


def test_a_simulated_bots_token_lists_and_exports_its_hands(db):
    played, printed = io.StringIO(), io.StringIO()
    call_command("simulate", "--hands", "2", "--json", stdout=played)
    name = json.loads(played.getvalue())["players"][2]
    call_command("token", name.upper(), stdout=printed)
    bot = Caller(Player.objects.get(username=name))
    bot.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {printed.getvalue().removesuffix(chr(10))}"
    assert len(bot.ids()) == len(bot.exported_ids()) == bot.read("statistics/")["hands"] == 2
    assert bot.read("me/")["can_play"] is False


@pytest.mark.parametrize("damage", [{"serial": F("serial") + 1}, {"audience": "all"}])
def test_the_audit_notices_a_hand_that_is_filed_wrongly(ann, bob, damage):
    walk(table_of(ann, bob))
    assert list(differences()) == []
    UncountedSeat.objects.filter(seat=0).update(**damage)
    assert "filed" in next(differences())
