"""Editing, co-hosts, what happens when a host leaves, admins, and the log's names."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps

from tables.access.hands import audiences
from tables.access.ledgers import nights_of
from tables.accounts.actions import deletion, moderation
from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.ledger.actions import wallets
from tables.ledger.queries import tournament_nights
from tables.models import Announcement, NightId, Player, Tournament
from tables.tournaments.actions.opening import open_tournament
from tables.tournaments.commands import AddBot, AddCoHost, Pause, Remove, RemoveCoHost, Resume, Start, Unregister
from tables.tournaments.queries.standings import listed
from tests.shared.visitors import browser_of
from tests.tournaments.harness import Tourney, refusal
from tests.tournaments.test_opening import opened

pytestmark = pytest.mark.django_db


def edit(browser, tournament, **changes):
    """Sends the form as it is drawn, with these changes, and returns its errors."""
    url = f"{tournament.get_absolute_url()}edit/"
    fields = {field.name: field.value() for field in browser.get(url).context["form"] if field.value() is not None}
    response = browser.post(url, fields | changes)
    return {} if response.status_code == 302 else response.context["form"].errors


def log_of(tournament):
    return browser_of(tournament.players[-1]).get(f"{tournament.row.get_absolute_url()}?tab=log").text


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"buy_in": "", "late_levels": "", "time_bank_seconds": "", "structure": "deep", "is_public": "on"},
        {"buy_in": "1,020.50", "bounty": "2", "split": "62.5/37.5", "add_on_chips": "5,000", "add_on_price": "0"},
        {"start": "full", "players": "6", "re_entries": "2", "game": "horse", "kind": "house", "rebuys": "1"},
        {"game": "rotation", "games": ["razz", "omaha:no-limit"], "starting_stack": "1,500,000", "seats": "5"},
        {"structure": "custom", "levels": "SB,BB,Ante,Time\n1,2,0,5s\nBreak 1 min\n2,4,1,90s", "big_blind_ante": ""},
        {"start": "time", "starts_at": f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%dT%H:%M}", "minutes_east": "60"},
    ],
)
def test_saving_the_form_untouched_changes_nothing(client, choices):
    assert edit(client, opened(client, **choices)) == {}
    assert not Announcement.objects.exists()


def test_a_lower_price_gives_back_the_difference_and_keeps_every_entry():
    tournament = Tourney(2, start=False, manual=False, kind="house", buy_in=500, bounty=50)
    changes = {"buy_in": "200", "starting_stack": "3000", "title": "Cheaper"}
    assert edit(browser_of(tournament.host), tournament.row, **changes) == {}
    assert [wallets.balance(player) for player in tournament.players] == [9_750] * 2
    assert "Host changed the name, the price and the structure." in log_of(tournament)
    assert "Host cut the price from 550 to 250." in log_of(tournament)
    tournament.do(Start(tournament.host))
    assert (tournament.column("stack"), list(differences())) == ([3_000] * 2, [])


def test_a_higher_price_is_charged_only_to_those_who_agree_to_it():
    tournament = Tourney(2, start=False)
    editor, other = tournament.players
    tournament.do(AddCoHost(tournament.host, editor.pk))
    assert edit(browser_of(editor), tournament.row, buy_in="150") == {}
    assert (tournament.results(), tournament.row.entrants, list(differences())) == ([-150, 0], 1, [])
    browser, url = browser_of(other), tournament.row.get_absolute_url()
    assert "The host raised the price" in browser.get(url).text
    assert "changed the price to 150" in browser.post(f"{url}register/", {"price": "100"}, follow=True).text
    browser.post(f"{url}register/", {"price": "150"})
    assert tournament.results() == [-150, -150]


def test_an_edit_cannot_strand_entries_or_payments_and_may_fill_a_sit_and_go():
    tournament = Tourney(3, start=False)
    host = browser_of(tournament.host)
    assert "3 have registered" in edit(host, tournament.row, start="full", players="2")["players"][0]
    assert "stay whole" in edit(host, tournament.row, buy_in="12.50")["buy_in"][0]
    assert edit(host, tournament.row, start="full", players="3", kind="house") == {}
    assert (tournament.row.status, tournament.row.kind) == ("running", "home")
    assert "once it has started" in host.post(f"{tournament.row.get_absolute_url()}edit/", follow=True).text


def test_a_co_host_who_does_not_play_counts_wherever_the_owner_does():
    tournament = Tourney(3, start=False)
    helper = tournament.players[0]
    tournament.do(AddCoHost(tournament.host, helper.pk))
    tournament.do(Unregister(helper))
    assert listed(helper, 10) == [tournament.row]
    assert f"e{tournament.id}" in audiences(helper)
    assert nights_of(helper) == [NightId(tournament=tournament.id)]
    assert tournament_nights.read([tournament.id])[0].hosts == {tournament.host.pk, helper.pk}
    tournament.do(Start(helper))
    assert refusal(tournament.do, RemoveCoHost(helper, tournament.host.pk)) == "is_owner"
    tournament.do(RemoveCoHost(tournament.host, helper.pk))
    assert (refusal(tournament.do, Pause(helper)), listed(helper, 10)) == ("not_host", [])


@pytest.mark.parametrize("how", ["deleted", "banned"])
@pytest.mark.parametrize("has_co_host", [True, False])
def test_hosting_passes_to_a_co_host_or_else_to_the_first_entrant(how, has_co_host):
    tournament = Tourney(3)
    if has_co_host:
        tournament.do(AddCoHost(tournament.host, tournament.players[2].pk))
    if how == "deleted":
        deletion.delete_account(tournament.host)
    else:
        moderation.ban(tournament.host)
        assert moderation.unseat(tournament.host) == []
    heir = tournament.players[2 if has_co_host else 0]
    assert tournament.row.host_ids == [heir.pk]
    assert f"so {heir} became the host" in log_of(tournament)


def test_a_tournament_with_nobody_to_take_over_is_cancelled():
    tournament = Tourney(0, start=False)
    tournament.do(AddBot(tournament.host))
    deletion.delete_account(tournament.host)
    assert (tournament.row.status, tournament.results()) == ("cancelled", [0])


def test_a_deleted_players_name_leaves_the_log():
    tournament = Tourney(3)
    winner, removed, _ = tournament.players
    tournament.do(Remove(None, removed.pk))
    tournament.bust()
    assert "P0 won." in log_of(tournament)
    for player in (winner, removed):
        deletion.delete_account(player)
    log = log_of(tournament)
    assert (f"Deleted {winner.pk} won." in log, "P0 " in log, "P1 " in log, "P1." in log) == (True, False, False, False)
    assert not [facts for facts in Announcement.objects.values_list("facts", flat=True) if "P" in str(facts)]


def test_an_admins_pause_is_shown_as_theirs_and_a_host_cannot_lift_it():
    tournament = Tourney(2)
    tournament.do(Pause(tournament.host))
    tournament.do(Pause(None))
    tournament.do(Pause(tournament.host))
    page = browser_of(tournament.host).get(tournament.row.get_absolute_url()).text
    assert ("operator has paused the tournament" in page, 'value="resume"' in page) == (True, False)
    assert refusal(tournament.do, Resume(tournament.host)) == "paused_by_admin"
    tournament.do(Resume(None))
    assert tournament.row.pause_reason is None


def test_an_admin_opens_a_tournament_and_gets_its_link(client):
    client.force_login(Player.objects.create_superuser("Root", "a long password"))
    form = client.get("/admin/do/open_tournament/").context["act"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    page = client.post("/admin/do/open_tournament/", fields | {"name": "Sunday", "game": "stud", "bots": 2}).text
    (tournament,) = listed(None, 10)
    assert (tournament.get_absolute_url() in page, tournament.owner, tournament.entrants) == (True, None, 2)


def test_guests_cannot_crowd_the_lobby():
    played = Tourney(2, start=False)
    Tournament.objects.update(is_public=True)
    rules = played.row.format
    for number in range(4):
        stranger = create_guest(f"Stranger {number}")
        for _ in range(2):
            open_tournament(stranger, "Spam", rules, is_public=True)
    assert refusal(lambda: open_tournament(stranger, "Spam", rules, is_public=True)) == "too_many_tournaments"
    hidden = open_tournament(stranger, "Spam", rules)
    assert "on the front page" in edit(browser_of(stranger), hidden, is_public="on")["__all__"][0]
    assert sorted(each.name for each in listed(None, 100)) == ["Club night", *["Spam"] * 5]
    assert listed(None, 1) == [played.row]


def test_a_log_that_holds_names_is_upgraded_even_for_players_since_renamed_or_deleted():
    tournament = Tourney(2)
    winner, loser = tournament.players
    tournament.bust()
    stored = {"eliminated": {"name": "P1", "place": 2}, "finish": {"names": ["P0"]}, "host_start": {"name": "Gone"}}
    for kind, facts in stored.items():
        Announcement.objects.filter(kind=kind).update(facts=facts, kind="remove" if kind == "host_start" else kind)
    deletion.delete_account(winner)
    Player.objects.filter(pk=loser.pk).update(username="Renamed")
    import_module("tables.migrations.0011_ids_in_tournament_logs").replace_names(apps, None)
    for sentence in (f"Deleted {winner.pk} won.", "Renamed went out 2nd.", "Host removed (a former player)."):
        assert sentence in log_of(tournament)
