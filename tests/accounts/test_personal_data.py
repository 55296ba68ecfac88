import json

import pytest
from asgiref.sync import async_to_sync
from pytest_django.asserts import assertContains

from engine.table import commands
from tables.accounts.actions import accounts, tokens
from tables.console.queries.audit import differences
from tables.models import ChatMessage, Player, Table, Transfer
from tables.play import chat
from tests.ledger import nights
from tests.live.test_access import close_code
from tests.shared.api_callers import Caller, fold_round, walk
from tests.shared.games import home_game
from tests.shared.visitors import PASSWORD, browser_of, who

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def download(player):
    async def gather(response):
        return b"".join([chunk async for chunk in response]).decode()

    return async_to_sync(gather)(browser_of(player).get("/account/data/"))


def test_the_download_has_everything_of_theirs_and_no_secret(monkeypatch):
    monkeypatch.setattr("tables.histories.downloads.BATCH", 2)
    game = home_game(500, 500, deal=False)
    ann, bob = game.players
    assert json.loads(download(ann))["hands"] == []
    for _ in range(4):
        walk(game)
    accounts.set_password(ann, PASSWORD)
    secret = tokens.issue(ann, "Tracker", can_play=False)
    chat.say(game.id, ann, "Nice hand")
    chat.say(game.id, bob, "Thanks")
    data = json.loads(text := download(ann))
    assert data["player"]["username"] == "Ann"
    assert [line["text"] for line in data["chat"]] == ["Nice hand"]
    assert [(each["reason"], each["amount"]) for each in data["transfers"]] == [("buy_in", 500)]
    assert (data["tokens"][0]["name"], data["tables_hosted"][0]["name"]) == ("Tracker", "Friday")
    assert data["hands"] == [json.loads(line) for line in Caller(ann).export().splitlines()]
    assert len(data["hands"]) == 4
    assert {data[section][0]["table_name"] for section in ("chat", "transfers", "accounts")} == {"Friday"}
    assert not [each for each in (secret, ann.password, ann.tokens.first().digest) if each in text]


def test_deleting_in_mid_hand_settles_the_seat_and_leaves_the_others_whole(connect):
    game = home_game(500, 500, 500, deal=False)
    ann, bob, cat = game.players
    hand, reader, program = walk(game), Caller(cat), Caller(bob)
    history = reader.read(f"hands/{hand}/")
    chat.say(game.id, bob, "Bye")
    accounts.set_password(bob, PASSWORD)
    game.do(commands.Deal())
    browser, transfers = browser_of(bob), list(Transfer.objects.values())
    socket = connect(game, browser)

    assertContains(browser.post("/account/delete/", {"password": "a slip"}), "not your current password")
    browser.post("/account/delete/", {"password": PASSWORD})
    assert close_code(socket) == 4401
    fold_round(game)

    bob.refresh_from_db()
    assert (bob.username, who(browser), program.get("me/").status_code) == (f"Deleted {bob.pk}", None, 401)
    assert (game.state.seat_of(bob.person.id), ChatMessage.objects.count()) == (None, 0)
    assert reader.read(f"hands/{hand}/") == json.loads(json.dumps(history).replace('"Bob"', f'"{bob.username}"'))
    assert list(Transfer.objects.order_by("pk").values())[:-1] == transfers
    assert not list(differences())
    assertContains(browser_of(ann).get(f"/games/{game.id}/"), bob.username)
    assert accounts.sign_up("Bob", PASSWORD).pk != bob.pk


def test_a_guest_needs_no_password_and_a_halted_table_stands_in_the_way():
    game = home_game(500, 500, deal=False)
    browser = browser_of(game.players[1])
    Table.objects.update(is_halted=True)
    assertContains(browser.post("/account/delete/"), "still in Friday")
    Table.objects.update(is_halted=False)
    browser.post("/account/delete/")
    assert Player.objects.get(pk=game.players[1].pk).erased_at


def test_the_last_admin_stays():
    browser = browser_of(Player.objects.create_superuser("Boss", PASSWORD))
    assertContains(browser.post("/account/delete/", {"password": PASSWORD}), "only admin")


def test_a_deleted_name_is_gone_from_logs_hands_and_titles(connect):
    game = nights.table_of("Zelda", "Bob", title="Zelda's game")
    zelda, bob = nights.person("Zelda"), nights.person("Bob")
    game.do(commands.SetHost(zelda.person, bob.person.id))
    game.do(commands.CorrectStack(bob.person, zelda.person.id, 5))
    nights.lose(game, "Zelda", "Bob", 300)
    assertContains(browser_of(zelda).get("/account/delete/"), "You owe Bob 300.")
    browser_of(zelda).post("/account/delete/")
    reader, hand = Caller(bob), game.table.hands.get().pk
    pages = [browser_of(bob).get(path).text for path in (f"/games/{game.id}/", f"/hands/{hand}/", "/hands/")]
    answers = [reader.get("hands/").text, reader.get(f"hands/{hand}/").text, reader.export(format="pokerstars")]
    for text in (*pages, *answers, str(connect(game, bob).received)):
        assert "Zelda" not in text
        assert f"Deleted {zelda.pk}" in text


@pytest.mark.parametrize(
    ("others", "has_left", "successor"),
    [(("Bob", "Cat"), ("Bob",), "Cat"), (("Bob",), ("Bob",), "Bob"), ((), (), None)],
)
def test_the_only_hosts_table_passes_to_another_player_or_ends(others, has_left, successor):
    game = nights.table_of("Ann", *others)
    for name in has_left:
        game.do(commands.Leave(nights.person(name).person))
    browser_of(nights.person("Ann")).post("/account/delete/")
    assert Player.objects.filter(username="Ann").count() == 0
    assert game.state.hosts == ((nights.person(successor).person.id,) if successor else ())
    assert game.state.closed == (successor is None)
