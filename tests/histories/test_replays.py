import re

import pytest

from engine.table import commands
from tables.histories.actions import shares
from tables.models import Player, Share, Table
from tests.shared.visitors import browser_of, guest

UNSEEN = "call, check, bet 20, fold"


def cards_in(page):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', page.text))


def share(browser, hand):
    browser.post(f"/hands/{hand.pk}/share/")
    return Share.objects.latest("pk").get_absolute_url()


def test_a_replay_holds_the_viewers_cards_and_the_board_only(game, client):
    Table.objects.update(is_public=True)
    path, board = f"/hands/{game.play(UNSEEN).pk}/", {"2c", "7h", "9d"}
    seen = [cards_in(browser.get(path)) - board for browser in (game.ann, game.bob, client)]
    assert seen == [{"Ks", "Kd"}, {"As", "Ad"}, set()]


def test_a_private_hand_is_closed_to_strangers_and_staff_and_one_in_play_to_all(game, client):
    over, in_play = game.play("fold"), game.play("call")
    staff = browser_of(Player.objects.create_superuser("Root"))
    for browser, hand in ((guest(), over), (staff, over), (client, over), (game.ann, in_play)):
        for path in (f"{hand.pk}/", f"{hand.pk}/equity/0/", f"table/{game.id}/{hand.number}/"):
            assert browser.get(f"/hands/{path}").status_code == 404
        assert browser.post(f"/hands/{hand.pk}/share/").status_code in (403, 404)
    assert game.ann.get(f"/hands/table/{game.id}/1/").url == f"/hands/{over.pk}/"


@pytest.mark.parametrize("path", ["/hands/N/", "/hands/table/N/N/", "/players/N/", "/s/N/", "/hands/ID/equity/N/"])
def test_a_number_too_large_is_not_found(game, path):
    assert game.ann.get(path.replace("N", "9" * 30).replace("ID", str(game.play("fold").pk))).status_code == 404


def test_equity_is_among_the_hands_that_were_seen(game):
    hand = game.play("call, check, check, check, bet 990, call")
    answer = game.ann.get(f"/hands/{hand.pk}/equity/2/").json()
    assert answer == {"equity": pytest.approx([42 / 44, 2 / 44]), "exact": True, "assumption": None}


def test_a_link_shows_anybody_what_its_sharer_saw_and_nothing_of_the_table(game, client):
    hand = game.play(UNSEEN)
    assert "your own cards" in game.ann.get(f"/hands/{hand.pk}/").text
    link = share(game.ann, hand)
    for browser in (client, game.bob):
        page = browser.get(link)
        assert cards_in(page) == {"Ks", "Kd", "2c", "7h", "9d"}
        assert not re.search(rf"{game.table.key}|Friday|/hands/|/t/", page.text)
        assert "no-store" in page["Cache-Control"]
    hidden, kings = client.get(f"{link}equity/1/").json()["equity"]
    assert hidden < kings


def test_only_its_sharer_can_revoke_a_link_and_it_never_comes_back(game, client):
    hand = game.play("fold")
    link = share(game.ann, hand)
    assert share(game.ann, hand) == link
    assert (link in game.ann.get("/hands/links/").text, link in game.bob.get("/hands/links/").text) == (True, False)
    revoke = f"/hands/links/{Share.objects.get().key}/revoke/"
    assert "no such link" in game.bob.post(revoke, follow=True).text
    assert client.get(link).status_code == 200
    game.ann.post(revoke)
    assert share(game.ann, hand) != link
    assert client.get(link).status_code == client.get(f"{link}equity/0/").status_code == 404


def test_a_link_outlives_the_game_but_not_its_sharers_account(game, client):
    link = share(game.ann, game.play("fold"))
    game.do(commands.EndGame(None))
    assert client.get(link).status_code == 200
    Player.objects.update(is_active=False)
    assert client.get(link).status_code == 404


def test_there_is_a_limit_to_links(game, monkeypatch):
    monkeypatch.setattr(shares, "MAX_LINKS", 1)
    share(game.ann, game.play("fold"))
    assert "Revoke one first" in game.ann.post(f"/hands/{game.play('fold').pk}/share/", follow=True).text
    assert Share.objects.count() == 1
