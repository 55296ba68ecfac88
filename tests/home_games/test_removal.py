"""A removed player is shut out on every path, and keeps only what is their own."""

import pytest

from engine.errors import Illegal
from engine.table import commands
from tables.access.hands import visible_hands
from tables.models import Payment, Table
from tables.play import chat
from tests.ledger.nights import browser_of, combine, id_of, link, lose, night, pay, person, table_of, words
from tests.shared.api_callers import Caller

pytestmark = pytest.mark.usefixtures("db", "time")


def remove(game, name="Bob", **options):
    game.do(commands.Remove(person("Ann").person, person(name).person.id, player_name=name, **options))


def refusal(work, *arguments):
    with pytest.raises(Illegal) as refused:
        work(*arguments)
    return refused.value.code


@pytest.fixture
def game():
    """Bob lost 300 to Cat, Dan lost 77 to Ann, and Bob was removed."""
    game = table_of("Ann", "Bob", "Cat", "Dan")
    lose(game, "Bob", "Cat", 300)
    lose(game, "Dan", "Ann", 77)
    remove(game)
    return game


def test_they_cannot_sit_wait_or_chat_until_a_host_lets_them_back(game):
    bob = person("Bob")
    for command in (commands.Sit(bob.person, 100), commands.Reserve(bob.person), commands.Wait(bob.person)):
        assert refusal(game.do, command) == "removed"
    assert refusal(chat.say, game.id, bob, "Hello") == "removed"
    game.do(commands.LetBack(person("Ann").person, bob.person.id, "Bob"))
    game.do(commands.Sit(bob.person, 100))
    assert browser_of("Bob").get(link(game)).status_code == 200


def test_no_page_or_route_of_the_game_opens_for_them(game):
    browser, caller, key = browser_of("Bob"), Caller(person("Bob")), game.table.key
    page = browser.get(link(game))
    assert (page.status_code, f"/games/{game.id}/" in page.text) == (403, True)
    for path in ("ledger/", "ledger/sheet/", "ledger/ledger.csv", "invite/sheet/", "sit/"):
        assert browser.get(link(game) + path).status_code == 404, path
    for name in ("ledger", "payments"):
        assert browser.get(f"/games/{game.id}/{name}.csv").status_code == 404
    for path in (f"tables/{key}/", f"tables/{game.id}/", f"tables/{key}/view/"):
        assert caller.get(path).status_code == 404, path
    assert caller.post(f"tables/{key}/join/").status_code == 404
    assert key not in caller.get("tables/").text + browser.get("/games/").text + browser.get("/").text


def test_they_read_their_own_line_and_debts_and_record_no_payment(game):
    page = words(browser_of("Bob").get(f"/games/{game.id}/"))
    assert "your result is −300" in page
    assert "You owe Cat 300." in page
    assert not [text for text in ("Dan", "77", "What the hosts did", "Mark paid") if text in page]
    assert pay(game, "Bob", "Cat", "300", by="Bob").status_code == 403
    assert not Payment.objects.exists()
    assert pay(game, "Bob", "Cat", "300", by="Cat").status_code == 204
    assert "You owe nothing" in words(browser_of("Bob").get(f"/games/{game.id}/"))


def test_the_groups_other_nights_close_to_them_unless_they_played_there(game):
    without_bob, with_bob = night(("Eve", "Ann", 55)), night(("Ann", "Bob", 20))
    combine(game, without_bob, with_bob)
    assert browser_of("Bob").get(f"/games/{id_of(without_bob)}/").status_code == 404
    page = words(browser_of("Bob").get(f"/games/{id_of(with_bob)}/"))
    assert "Results" in page
    assert "Dan" not in page
    assert browser_of("Dan").get(f"/games/{id_of(without_bob)}/").status_code == 200


def test_they_keep_the_hands_from_before_and_see_none_dealt_without_them(game):
    lose(game, "Cat", "Dan", 50)
    game.do(commands.LetBack(person("Ann").person, person("Bob").person.id, "Bob"))
    game.do(commands.Sit(person("Bob").person, 1_000))
    lose(game, "Bob", "Dan", 50)
    seen = {name: sorted(visible_hands(person(name)).values_list("number", flat=True)) for name in ("Bob", "Cat")}
    assert seen == {"Bob": [1, 2, 4], "Cat": [1, 2, 3, 4]}


def test_a_co_host_a_waiting_player_and_a_watcher_can_all_be_removed():
    game = table_of("Ann", "Bob", seats=2)
    game.do(commands.SetHost(person("Ann").person, person("Bob").person.id))
    game.do(commands.Wait(person("Cat").person))
    for name in ("Cat", "Bob", "Dan"):
        remove(game, name)
    table = Table.objects.get(pk=game.id)
    assert table.insiders == [person("Ann").pk]
    assert table.shut_out == [person(name).pk for name in ("Cat", "Bob", "Dan")]
    assert browser_of("Ann").get(f"{link(game)}names/").json()[str(person("Dan").pk)] == "Dan"


def test_the_link_is_replaced_in_the_same_step_and_no_waiting_request_learns_it():
    game = table_of("Ann", approve_buy_ins=True)
    old = link(game)
    for name in ("Bob", "Cat"):
        game.do(commands.Sit(person(name).person, 100))
    remove(game, replace_link=True)
    assert link(game) != old
    assert [browser_of(name).get(old).status_code for name in ("Ann", "Bob", "Cat")] == [302, 403, 404]


def test_the_operator_shuts_nobody_out_so_that_lifting_a_ban_is_enough():
    game = table_of("Ann", "Bob")
    game.do(commands.Remove(None, person("Bob").person.id))
    game.do(commands.Sit(person("Bob").person, 100))
    assert game.state.shut_out == ()


def test_a_muted_player_plays_on_and_cannot_chat():
    game, ann, bob = table_of("Ann", "Bob"), person("Ann"), person("Bob")
    game.do(commands.Mute(ann.person, bob.person.id))
    assert refusal(chat.say, game.id, bob, "Hello") == "muted"
    lose(game, "Ann", "Bob", 50)
    game.do(commands.Mute(ann.person, bob.person.id, muted=False))
    chat.say(game.id, bob, "Hello", "first")
    assert refusal(chat.say, game.id, bob, "Hello", "first") == "duplicate"
    assert "Ann muted Bob" in words(browser_of("Ann").get(f"/games/{game.id}/"))


def test_without_spectators_a_stranger_sees_seats_and_nothing_of_the_play():
    game = table_of("Ann", "Bob", no_spectators=True)
    Table.objects.filter(pk=game.id).update(is_public=True)
    lose(game, "Ann", "Bob", 50)
    game.do(commands.Deal())
    cat, view = Caller(person("Cat")), f"tables/{game.table.key}/view/?after=1"
    frame = cat.read(view)
    assert (frame["events"], frame["view"]["hand"], frame["view"]["hidden"]) == ([], None, True)
    assert [seat["name"] for seat in frame["view"]["seats"] if seat] == ["Ann", "Bob"]
    assert cat.read("hands/")["results"] == []
    assert browser_of("Cat").get(f"{link(game)}ledger/").status_code == 404
    assert refusal(chat.say, game.id, person("Cat"), "Hello") == "no_spectators"
    game.do(commands.Reserve(person("Cat").person))
    assert cat.read(view)["view"]["hand"] is None
    game.do(commands.Sit(person("Cat").person, 100))
    assert cat.read(view)["view"]["hand"]["number"] == 2
