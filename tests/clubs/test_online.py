"""Online games as a club's nights, saved set-ups, and the running balance."""

import re

import pytest

from engine.table import Settings, commands
from tables import tasks
from tables.clubs.actions import setups
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.balance import balance_of
from tables.models import Club, ClubNight, ClubPayment, ClubResult, Member, Payment
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Cancel, Register
from tests.clubs.harness import ClubUnderTest, club_of
from tests.ledger import nights
from tests.ledger.nights import browser_of, id_of, person, words
from tests.shared.games import Game
from tests.shared.waiting_work import has_work
from tests.tournaments.conftest import shuffle
from tests.tournaments.harness import Tourney

__all__ = ["shuffle"]

pytestmark = pytest.mark.usefixtures("db_and_clock")


def due(club):
    return [(payer.name, payee.name, cents) for payer, payee, cents in balance_of(club.row).due]


def mark(club, payer, payee, amount, by="", last_seen=10**9):
    fields = {"payer": club[payer].pk, "payee": club[payee].pk, "amount": amount, "last_seen": last_seen}
    return words(club.post("payments/", fields, by))


def ledger(game, by):
    return words(browser_of(by).get(f"/games/{id_of(game)}/"))


def test_a_clubs_table_counts_once_and_is_settled_in_one_place():
    club = club_of("Ann", "Bob")
    night = setups.open_game(club.owner, setups.save_setup(club.owner, "Usual", Settings(free_entry=True)))
    assert club.get(f"nights/{night.pk}/", "Bob").url == night.table.get_absolute_url()
    game = Game(night.table)
    for name in ("Ann", "Bob", "Eve"):
        game.do(commands.Sit(person(name).person, 1_000))
    nights.lose(game, "Bob", "Ann", 300)
    nights.lose(game, "Eve", "Ann", 100)
    nights.pay(game, "Bob", "Ann", "50")
    assert not has_work(tasks.record_club_nights)
    tasks.record_club_nights()
    assert (due(club), nights.due(game)) == ([], [("Bob", "Ann", 25_000), ("Eve", "Ann", 10_000)])

    nights.end(game)
    assert has_work(tasks.record_club_nights)
    for _ in range(2):
        tasks.record_club_nights()
    assert club.standings() == [("Ann", 1, 40_000), ("Eve", 1, -10_000), ("Bob", 1, -30_000)]
    assert (due(club), nights.due(game)) == ([("Bob", "Ann", 25_000), ("Eve", "Ann", 10_000)], [])
    assert "Settle up in Thursday Club" in ledger(game, "Bob")
    assert not re.search("Mark paid|Nobody owes|Keep this group", ledger(game, "Ann"))
    assert club.get(by="Eve").status_code == 404
    assert "You pay 100.00 to Ann" in ledger(game, "Eve")
    assert "Thursday Club" not in ledger(game, "Eve")

    mark(club, "Bob", "Ann", "250", "Bob")
    assert nights.pay(game, "Bob", "Ann", "250").json()["code"] == "stale"
    seen = balance_of(club.row).last_payment
    nights.pay(game, "Eve", "Ann", "100", by="Eve")
    assert "has just been marked" in mark(club, "Eve", "Ann", "100", last_seen=seen)
    assert due(club) == []

    first, second = ClubPayment.objects.exclude(original=None).order_by("pk")
    club.post(f"payments/{first.pk}/undo/", by="Bob")
    browser_of("Eve").post(f"/games/{id_of(game)}/payments/{second.original_id}/undo/")
    assert due(club) == [("Eve", "Ann", 10_000), ("Bob", "Ann", 5_000)]
    assert not Payment.objects.filter(undone_by=None).exists()
    assert list(club_differences()) == []
    ClubResult.objects.filter(member=club.owner).update(net=1)
    ClubPayment.objects.filter(pk=first.pk).update(is_undone=False)
    assert len(list(club_differences())) == 2


def test_keep_this_group_makes_a_club_or_adds_to_one():
    first, second = nights.night(("Bob", "Ann", 30)), nights.night(("Cy", "Bob", 20))
    nights.combine(first, second)
    nights.pay(second, "Cy", "Ann", "5")
    third = nights.table_of("Ann", "Dee")
    nights.lose(third, "Ann", "Dee", 40)
    assert "Keep this group" in ledger(first, "Ann")
    assert "Keep this group" not in ledger(first, "Bob") + ledger(third, "Ann")

    def keep(game, by="Ann", **fields):
        return words(browser_of(by).post(f"/games/{id_of(game)}/keep/", fields, follow=True))

    assert "Only a host" in keep(first, "Bob", club_name="Mine")
    assert "once it has ended" in keep(third, club_name="Early")
    assert "All 2 games" in words(browser_of("Ann").get(f"/games/{id_of(first)}/keep/"))
    keep(first, club_name="Fridays", lets_players_in="on")
    assert "in a club already" in keep(second, club_name="Fridays")
    club = ClubUnderTest(Member.objects.get(role="owner"))
    assert "with no other game" in words(nights.combine(first, nights.end(third)))
    keep(third, club=club.row.key)
    assert club.standings() == [("Dee", 1, 4_000), ("Ann", 3, -1_000), ("Bob", 2, -1_000), ("Cy", 1, -2_000)]
    assert sorted(due(club)) == [("Ann", "Dee", 1_500), ("Bob", "Dee", 1_000), ("Cy", "Dee", 1_500)]
    assert [club.get(by=name).status_code for name in ("Bob", "Cy", "Dee")] == [200, 200, 404]
    assert list(club_differences()) == []
    Club.objects.all().delete()
    assert nights.due(third) == [("Ann", "Dee", 4_000)]


def test_a_tournament_gives_places_and_a_cancelled_or_empty_game_gives_nothing():
    club = club_of("Ann")
    played = Tourney(2, buy_in=10)
    loser = played.bust()
    club.row.nights.create(kind="online", date="2026-01-31", tournament=played.row, is_tournament=True)
    cancelled = setups.open_game(club.owner, setups.save_setup(club.owner, "Cup", played.row.format)).tournament_id
    for command in (Register(person("Ann")), Register(loser), Cancel(None)):
        perform_in_tournament(cancelled, command)
    nights.end(Game(setups.open_game(club.owner, setups.save_setup(club.owner, "Empty", Settings())).table))
    assert "Playing now" not in words(club.get())
    rows = ClubNight.objects.get().results.order_by("place")
    assert [row.line[1:] for row in rows] == [(1_000, 1_000, 1, 1), (-1_000, 1_000, 2, 0)]
    assert rows[1].member.player == loser


def test_set_ups_are_saved_changed_and_opened_once():
    club = club_of("Ann")
    table = {"setup_name": "Cash", "game": "omaha", "small_blind": "0.25", "big_blind": "0.50", "is_public": "on"}
    event = {"setup_name": "Cup", "buy_in": "20", "start": "host", "structure": "turbo"}
    event["game"] = re.search(r'name="game".*?value="(.+?)"', club.get("setups/tournament/").text, re.S)[1]
    club.post("setups/table/", table)
    assert "called cash already" in words(club.post("setups/tournament/", event | {"setup_name": "cash"}))
    assert "0.25/0.50" in words(club.post("setups/tournament/", event | {"kind": "house"}))
    cash, cup = club.row.setups.order_by("pk")
    assert 'value="0.50"' in club.get(f"setups/{cash.pk}/").text
    club.post(f"setups/{cash.pk}/", table | {"big_blind": "1"})
    for setup in (cash, cash, cup):
        club.post(f"setups/{setup.pk}/open/", {"once": "a1"})
    at_table, in_event = club.row.nights.order_by("pk")
    assert (at_table.table.state().settings.big_blind, at_table.table.is_public) == (100, False)
    assert (in_event.tournament.format.buy_in, in_event.tournament.kind) == (20, "home")
    club.post(f"setups/{cup.pk}/delete/")
    assert list(club.row.setups.all()) == [cash]


def test_paying_one_debt_leaves_the_others_and_counts_once():
    club = club_of("Ann", "Bob", "Cy")
    club.night(Ann=50, Bob=-30, Cy=-45, Dee=25)
    club.night(Ann="10.50", Eve=-20, Dee="9.50")
    club.post(f"members/{club.owner.pk}/manage/", {"act": "note", "note": "Cash <only>"})
    assert "Cash &lt;only&gt;" in club.get("balance/", "Cy").text
    assert "Only a host, or the two" in mark(club, "Cy", "Ann", "1", "Bob")
    assert "to another" in mark(club, "Cy", "Cy", "1")
    assert "above zero" in mark(club, "Cy", "Ann", "0")
    plan = due(club)
    while plan:
        payer, payee, cents = plan.pop()
        seen = balance_of(club.row).last_payment
        for _ in range(2):
            mark(club, payer, payee, f"{cents / 100:.2f}".replace(".", ","), last_seen=seen)
        assert due(club) == plan
    assert "Marked by Ann" in words(club.get("payments/", "Bob"))
