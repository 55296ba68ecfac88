"""A credential gives no more than it says, and ends when it should."""

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains

from tables.accounts.actions import accounts, password_reset
from tables.models import Table
from tests.shared.api_callers import Caller, table_of
from tests.shared.visitors import PASSWORD, browser_of
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.usefixtures("db", "time")


def test_a_read_only_token_is_told_no_private_key(connect):
    tournament = Tourney(2)
    owner = Caller(tournament.players[0])
    game, public = table_of(owner), table_of(owner, public=True)
    reader = Caller(owner.player, can_play=False)
    socket = connect(game, token=reader.secret)
    connect(game, owner.player).do("replace_link")
    socket.next("frame")
    paths = ["tables/", "tournaments/", f"tournaments/{tournament.id}/", f"tables/{game.table.key}/"]
    paths += [f"tables/{each}/{page}" for each in (game.id, tournament.games[0].id) for page in ("", "view/")]
    private = {*Table.objects.filter(is_public=False).values_list("key", flat=True), tournament.row.key}
    told = {caller: str([caller.read(path) for path in paths]) for caller in (reader, owner)}
    assert {key for key in private if key in told[owner]} == private
    assert not [key for key in private if key in told[reader] + str(socket.received)]
    assert public.table.key in told[reader]


@pytest.mark.parametrize(("ticked", "status"), [({"revoke_tokens": "on"}, 401), ({}, 200)])
def test_a_new_password_offers_to_revoke_tokens(ann, ticked, status):
    accounts.set_password(ann.player, PASSWORD)
    browser = browser_of(ann.player)
    assertContains(browser.get("/account/password/"), 'id="id_revoke_tokens" checked')
    browser.post("/account/password/", {"old_password": PASSWORD, "new_password": "another long one", **ticked})
    assert ann.get("me/").status_code == status


def test_every_reset_revokes_tokens(ann, monkeypatch):
    secret = password_reset.reset_password(ann.player)
    made_meanwhile = Caller(ann.player)
    password_reset.choose_password(secret, PASSWORD)
    later = Caller(ann.player)
    assert [each.get("me/").status_code for each in (ann, made_meanwhile, later)] == [401, 401, 200]
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another long one")
    call_command("changepassword", "Ann")
    assert later.get("me/").status_code == 401
