import pytest
from django.contrib.auth.models import Group
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.ledger.actions import wallets
from tables.models import AdminAct, Player
from tables.shared.admin.model_admins import page_of
from tests.live.test_access import close_code
from tests.shared.admin_browser import clerk
from tests.shared.api_callers import Caller, fold_round
from tests.shared.games import home_game
from tests.shared.visitors import PASSWORD, browser_of, who
from tests.tournaments.harness import Tourney


def test_a_ban_closes_sockets_and_settles_the_seat(connect, console):
    game = home_game(500, 500, 500)
    bob = game.players[1]
    browser, program = browser_of(bob), Caller(bob)
    sockets = [connect(game, browser), connect(game, token=program.secret)]
    assertContains(console.do("ban", bob, reason="Abuse"), "Bob is banned")
    assert {close_code(socket) for socket in sockets} <= {4410, 4403}
    assert (who(browser), program.get("me/").status_code) == (None, 401)
    fold_round(game)
    assert [(each["name"], each["amount"]) for each in game.events("cash_out")] == [("Bob", 495)]
    assert not list(differences())
    assert AdminAct.objects.values_list("by", "act", "player", "reason").get() == (
        console.player.pk,
        "Ban",
        bob.pk,
        "Abuse",
    )
    console.do("unban", bob)
    assert program.get("me/").status_code == 200


def test_a_ban_takes_a_player_out_of_a_tournament(console):
    event = Tourney(3)
    console.do("ban", event.players[2])
    event.play(event.games[0])
    event.visit()
    assert event.entry(event.players[2]).place == 3


def test_a_mute_holds_on_an_open_socket_until_it_ends(connect, console, time):
    game = home_game(500)
    socket = connect(game, game.players[0])
    console.do("mute", game.players[0], span=60)
    assert socket.send("chat", text="Hello")["code"] == "muted"
    console.do("unmute", game.players[0])
    socket.do("chat", text="Sorry")
    console.do("mute", game.players[0], span=60)
    time.skip(3_700)
    socket.do("chat", text="Back")


def test_a_reset_gives_a_link_that_works_once_and_is_not_logged(console):
    ann = Player.objects.create_user("Ann", PASSWORD)
    old, client = browser_of(ann), Client()
    link = console.do("reset_password", ann).context["act"].link
    assert who(old) is None
    assert link.split("/")[-2] not in str(list(AdminAct.objects.values()))
    assertContains(client.post(link, {"new_password": "short"}), "too short")
    client.post(link, {"new_password": "a better password"})
    assert client.post(link, {"new_password": "a thief's password"}).status_code == 410
    client.post("/login/", {"username": "Ann", "password": "a better password"})
    assert who(client) == ann


def test_chips_move_once_with_a_reason_and_never_below_nothing(console):
    ann = create_guest("Ann")
    path, fields = console.form("chips", ann)
    fields |= {"way": "grant", "amount": "1,500"}
    assertContains(console.browser.post(path, fields), "required")
    console.browser.post(path, fields | {"reason": "A prize"})
    assertContains(console.browser.post(path, fields | {"reason": "A prize"}), "done already")
    assertContains(console.do("chips", ann, way="take", amount="20000"), "holds only 11,500")
    assertContains(console.do("chips", ann, way="take", amount="0.5"), "whole chips")
    assertContains(console.do("chips", ann, way="take", amount="500"), "now holds 11,000")
    assert (wallets.balance(ann), AdminAct.objects.count(), list(differences())) == (11_000, 2, [])


@pytest.mark.parametrize("term", ["LEE", " ann  lee ", "\N{CYRILLIC CAPITAL LETTER A}nn Lee", "id"])
def test_a_player_is_found_by_part_of_a_name_a_look_alike_or_an_id(console, term):
    ann, _ = create_guest("Ann Lee"), create_guest("Bob")
    page = console.browser.get("/admin/tables/player/", {"q": ann.pk if term == "id" else term})
    assert list(page.context["cl"].result_list) == [ann]


def test_staff_do_only_what_they_were_given_and_nothing_to_other_staff(console):
    ann, floor = create_guest("Ann"), clerk("view_player", "mute_player", "reset_password")
    page = floor.browser.get(page_of(ann))
    assertContains(page, "Mute")
    assertNotContains(page, "Grant or take")
    for act, subject in (("chips", ann), ("ban", ann), ("reset_password", console.player), ("mute", console.player)):
        assert floor.browser.post(page_of(subject).replace("change", act)).status_code == 403
    assert console.browser.post(page_of(console.player).replace("change", "ban")).status_code == 403


def test_giving_powers_is_logged(console):
    ann, floor = Player.objects.create_user("Ann", PASSWORD), Group.objects.create(name="Floor")
    console.browser.post(page_of(ann), {"is_staff": "on", "groups": [floor.pk]})
    assert (Player.objects.get(pk=ann.pk).is_staff, ann.groups.get()) == (True, floor)
    assert AdminAct.objects.get(player=ann).details == "Ann: Staff is now True; Groups is now Floor."
