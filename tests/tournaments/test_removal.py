"""A player who is removed from a tournament is shut out on every path, and keeps only what is their own."""

import pytest
from django.http import Http404

from tables.access.hands import visible_hands
from tables.access.removal import is_shut_out
from tables.console.queries.audit import differences
from tables.live import frames
from tables.models import NightId, Table, Tournament
from tables.play import chat, snapshots, updates
from tables.tournaments import commands
from tables.tournaments.commands import LetBack, Register, Remove
from tables.tournaments.topics import tournament_topics
from tests.ledger.nights import words
from tests.shared.api_callers import Caller
from tests.shared.visitors import browser_of
from tests.tournaments.harness import Tourney, refusal

pytestmark = pytest.mark.django_db


def next_hand(tournament):
    for game in tournament.games:
        tournament.play(game)
    tournament.visit()


def update_at(game):
    return updates.update_of(snapshots.load(game.id), [])


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize("is_public", [False, True])
def test_no_path_opens_until_a_host_lets_them_back(start, is_public):
    tournament = Tourney(3, start=start, late_levels=1, re_entries=1)
    Tournament.objects.update(is_public=is_public)
    out, url, key = tournament.players[2], tournament.row.get_absolute_url(), tournament.row.key
    tournament.do(Remove(tournament.host, out.pk))
    next_hand(tournament)
    browser, caller = browser_of(out), Caller(out)
    assert browser.get(url).status_code == 403
    for path in ("live/", "pulse/", "me/", "seat/", "clock/", "ledger/", "ledger/ledger.csv", "ledger/payments.csv"):
        assert browser.get(url + path).status_code == 404, path
    assert {browser.post(url + path, {"act": "register"}).status_code for path in ("register/", "act/")} == {404}
    assert {caller.get(f"tournaments/{name}/").status_code for name in (key, tournament.id)} == {404}
    assert key not in caller.get("tournaments/").text + browser.get("/").text + browser.get("/games/").text
    with pytest.raises(Http404):
        tournament_topics(out, key)
    assert refusal(tournament.do, Register(out)) == "removed"
    for game in tournament.games:
        assert browser.get(game.table.get_absolute_url()).status_code == 403
        assert {caller.get(f"tables/{name}/view/").status_code for name in (game.table.key, game.id)} == {404}
        assert is_shut_out(update_at(game).shut_out, out, update_at(game).own)
        assert refusal(chat.say, game.id, out, "Hello") == "removed"

    tournament.do(LetBack(tournament.host, out.pk))
    tournament.do(Register(out))
    assert (browser.get(url).status_code, list(differences())) == (200, [])


def test_they_keep_their_hands_line_and_debts_and_see_nothing_later():
    tournament = Tourney(4)
    first, _, out, later = tournament.players
    for removed in (out, later):
        tournament.do(Remove(tournament.host, removed.pk))
        next_hand(tournament)
    tournament.bust()
    seen = [sorted(visible_hands(each).values_list("number", flat=True)) for each in (out, later, first)]
    assert seen == [[1], [1, 2], [1, 2, 3]]
    browser, ledger = browser_of(out), f"/games/{NightId(tournament=tournament.id)}/"
    page = browser.get(ledger)
    assert ("You owe P" in words(page), "P3" in words(page), tournament.row.key in page.text) == (True, False, False)
    assert {browser.get(f"{ledger}{name}.csv").status_code for name in ("ledger", "payments")} == {404}
    payment = {"payer": later.pk, "payee": first.pk, "amount": "100", "last_seen": 0}
    assert browser.post(f"{ledger}payments/", payment, headers={"Accept": "application/json"}).status_code == 403
    tournament.do(LetBack(tournament.host, out.pk))
    assert (visible_hands(out).count(), list(differences())) == (3, [])


def test_tables_that_closed_before_the_removal_or_open_after_it_are_shut_too():
    tournament = Tourney(4, seats=3, late_levels=1)
    out = tournament.bust()
    tournament.do(Remove(tournament.host, out.pk))
    tournament.enter()
    tables = Table.objects.order_by("pk")
    assert sorted(table.is_closed for table in tables) == [False, False, True]
    assert {browser_of(out).get(table.get_absolute_url()).status_code for table in tables} == {403}


def test_a_new_link_leaves_no_old_one_that_leads_to_it(client):
    tournament = Tourney(4, seats=3)
    tournament.bust()
    stays, out = (entry.player for entry in tournament.row.entries.filter(place=None)[:2])
    old = [tournament.row.get_absolute_url(), *(table.get_absolute_url() for table in Table.objects.all())]
    browser_of(tournament.host).post(f"{old[0]}act/", {"act": f"remove:{out.pk}", "replace_link": "on"})
    assert [client.get(url).status_code for url in old] == [404] * 3
    assert {browser_of(out).get(url).status_code for url in old} <= {403, 404}
    assert browser_of(stays).get(old[0]).url == tournament.row.get_absolute_url() != old[0]


def test_a_host_mutes_or_removes_a_watcher_but_not_the_owner_or_a_stranger():
    tournament = Tourney(2)
    host, helper, heckler, game = tournament.host, tournament.players[0], tournament.guest(), tournament.games[0]
    assert refusal(tournament.do, commands.Mute(host, heckler.pk)) == "not_registered"
    chat.say(game.id, heckler, "He has aces")
    tournament.do(commands.Mute(host, heckler.pk))
    assert refusal(chat.say, game.id, heckler, "Really") == "muted"
    tournament.do(commands.Unmute(host, heckler.pk))
    chat.say(game.id, heckler, "Really")
    tournament.do(commands.AddCoHost(host, helper.pk))
    assert {refusal(tournament.do, act(helper, host.pk)) for act in (commands.Mute, Remove)} == {"is_owner"}
    for unwanted in (heckler, helper):
        tournament.do(Remove(host, unwanted.pk))
    assert (tournament.row.shut_out, tournament.row.host_ids) == ([heckler.pk, helper.pk], [host.pk])


def test_without_spectators_only_the_seated_and_the_hosts_see_the_play():
    tournament = Tourney(2, start=False)
    Tournament.objects.update(is_public=True)
    tournament.do(commands.BarSpectators(tournament.host))
    tournament.do(commands.Start(tournament.host))
    tournament.visit()
    viewers, game = (tournament.host, tournament.players[0], tournament.guest(), None), tournament.games[0]

    def hidden():
        return [b'"hidden":true' in frames.frame(update_at(game), viewer, None) for viewer in viewers]

    next_hand(tournament)
    assert hidden() == [False, False, True, True]
    assert [visible_hands(viewer).count() for viewer in viewers] == [1, 1, 0, 0]
    tournament.do(commands.AllowSpectators(tournament.host))
    assert (hidden(), list(differences())) == ([False] * 4, [])
