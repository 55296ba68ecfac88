"""Joining, roles, claims and merges, and what bans and deleted accounts do to a club."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from engine.errors import Illegal
from engine.table import Settings
from tables.accounts.actions import accounts, deletion, moderation
from tables.accounts.queries.personal_data import personal_data
from tables.clubs.actions import membership, merging, payments, setups
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.balance import balance_of
from tables.ledger.settle_up import Debt
from tables.models import Club, Member, SiteRules
from tests.clubs.harness import club_of
from tests.ledger.nights import person, words


def act(club, name, /, act, by="", **fields):
    return words(club.post(f"members/{club[name].pk}/manage/", {"act": act, **fields}, by))


def join_link(club):
    return f"/clubs/join/{Club.objects.get(pk=club.row.pk).join_key}/"


def owners(club):
    return sorted(club.row.members.with_access().filter(role="owner").values_list("name", flat=True))


def test_a_stranger_founds_a_club_and_another_joins_and_claims_their_name(db):
    founder, friend = Client(), Client()
    assert "Club" not in words(founder.get("/"))
    for _ in range(2):
        page = founder.post(
            "/clubs/new/", {"name": "Ann", "club_name": "<b>Aces", "time_zone": "Asia/Tokyo"}, follow=True
        )
    assert Club.objects.values_list("name", "time_zone").get() == ("<b>Aces", "Asia/Tokyo")
    assert "<b>" not in page.text
    assert "&lt;b&gt;Aces" in founder.get("/").text

    club = club_of("Hal")
    club.night(Hal=5, Cy=-5)
    old = join_link(club)
    for _ in range(2):
        club.post("invite/", {"replacing": club.row.join_key})
    assert club.row.changes.filter(kind="link_replaced").count() == 1
    assert friend.post(old, {"name": "Cy"}).status_code == 404
    assert "Once a host confirms that you are Cy" in words(friend.post(join_link(club), {"name": "cy"}, follow=True))
    confirm = {"act": "confirm_claim", "other": club["Cy"].pk}
    assert "Only a host" in words(friend.post(club.url(f"members/{club['cy 2'].pk}/manage/"), confirm, follow=True))
    assert "You owe nothing" in words(friend.get(club.url()))

    act(club, "cy 2", **confirm)
    assert "You owe 5.00" in words(friend.get(club.url()))
    assert club.standings() == [("Hal", 1, 500), ("Cy", 1, -500)]
    assert "Hal merged cy 2 and Cy." in words(friend.get(club.url("record/")))
    act(club, "cy 2", "undo_merge")
    assert (club["Cy"].player, club["cy 2"].player.username) == (None, "cy")
    assert "You owe nothing" in words(friend.get(club.url()))


def test_the_join_link_follows_the_sites_rules(db):
    club = club_of("Ann")
    rules = SiteRules.objects.create(registration=SiteRules.Registration.CLOSED)
    invitation = next(value for value in SiteRules.Registration if value not in ("open", "closed"))

    def joins():
        return Client().post(join_link(club), {"name": "New"}).status_code

    assert joins() == Client().post("/clubs/new/", {"name": "New", "club_name": "Mine"}).status_code == 403
    SiteRules.objects.filter(pk=rules.pk).update(registration=invitation)
    assert joins() == 403
    accounts.set_password(person("Ann"), "a long password")
    assert joins() == 302
    SiteRules.objects.update(hosting=SiteRules.Hosting.STAFF)
    setup = setups.save_setup(club.owner, "Usual", Settings())
    for hosting in (lambda: club_of("Ann"), lambda: setups.open_game(club.owner, setup)):
        with pytest.raises(Illegal, match="only its admins and staff"):
            hosting()
    moderation.ban(person("New"))
    moderation.ban(person("Ann"))
    assert joins() == 404


def test_roles_leaving_and_removal(db):
    club = club_of("Ann", "Bob", "Cy", hosts=["Hal"])
    club.night(Bob=5, Cy=-5)
    assert "always has an owner" in words(club.post("leave/"))
    assert "always has an owner" in act(club, "Ann", "role", role="host")
    assert "Only an owner" in act(club, "Bob", "role", "Hal", role="host")
    assert "takes a host" in act(club, "Ann", "remove", "Hal")
    assert "takes a host" in act(club, "Cy", "rename", "Bob", name="Fish")
    assert "Only an owner" in act(club, "Ann", "merge", "Hal", other=club["Hal"].pk)
    assert "Only Bob can" in act(club, "Bob", "note", note="Pay Ann")
    assert "already have the name Bob" in act(club, "Cy", "rename", "Cy", name="BOB")

    act(club, "Bob", "remove", "Hal")
    club.post("leave/", by="Cy")
    assert club.get(by="Bob").status_code == club.get(by="Cy").status_code == 404
    assert club.standings() == [("Bob", 1, 500), ("Cy", 1, -500)]
    assert "has removed you" in words(club.browser("Bob").post(join_link(club)))
    assert "chose to leave" in act(club, "Cy", "let_in")
    club.browser("Cy").post(join_link(club))
    act(club, "Bob", "let_in")
    assert club.get(by="Bob").status_code == club.get(by="Cy").status_code == 200

    assert "type its name" in words(club.post("delete/", {"name": "no"}))
    club.post("delete/", {"name": "thursday club"})
    assert not Member.objects.exists()


def test_merges_can_be_undone_in_any_order(db):
    club, chance = club_of("Ann", "Bob", "Cy"), random.Random(1)
    club.night(Bob=7, Cy=-3, Dee=-4)
    club.night(Dee=10, Eve=-1, Fay=-9)
    payments.mark_paid(club.owner, Debt(club["Fay"].pk, club["Dee"].pk, 200), 0)

    def books():
        members = sorted(club.row.members.values_list("pk", "name", "player", "merged_into"))
        return club.standings(), balance_of(club.row).outstanding, members

    before = books()
    for _ in range(3):
        for member, into in (("Bob", "Dee"), ("Dee", "Eve"), ("Cy", "Eve"), ("Fay", "Eve")):
            merging.merge(club.owner, club[member], club[into])
        assert (club.standings(), balance_of(club.row).outstanding) == ([("Eve", 2, 0)], {})
        assert [club.get(by=name).status_code for name in ("Bob", "Cy")] == [200, 404]
        merged = list(club.row.members.exclude(merged_into=None))
        for member in chance.sample(merged, len(merged)):
            merging.undo_merge(club.owner, member)
            assert list(club_differences()) == []
        assert books() == before

    merging.merge(club.owner, club["Cy"], club["Bob"])
    membership.rename(club.owner, club["Bob"], "Cy")
    assert club["Cy"].player == person("Bob")
    merging.undo_merge(club.owner, club["Bob"])
    assert books() == before


def test_a_club_passes_on_when_its_owner_is_banned_or_deleted(db):
    club = club_of("Ann", "Bob", hosts=["Hal"], name="Ann's game")
    club.night(Annie=5, Bob=-5)
    merging.merge(club.owner, club["Annie"], club.owner)
    membership.set_payment_note(club.owner, club.owner, "IBAN of Ann")
    [own] = personal_data(person("Ann"))["clubs"]
    assert (own["payment_note"], own["other_names"], own["results"][0]["net_cents"]) == ("IBAN of Ann", ["Annie"], 500)
    assert "Bob pays you 5.00" in words(club.browser().get("/account/delete/"))

    deletion.delete_account(person("Ann"))
    assert owners(club) == ["Hal"]
    assert club.standings()[0] == (f"Deleted {club.owner.player_id}", 1, 500)
    assert all("Ann" not in words(club.get(page, "Bob")) for page in ("", "members/", "record/", "balance/"))
    moderation.ban(person("Hal"))
    assert owners(club) == ["Bob"]
    deletion.delete_account(person("Bob"))
    moderation.unban(person("Hal"))
    assert (owners(club), list(club_differences())) == (["Hal"], [])
    deletion.delete_account(person("Hal"))
    assert not Club.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_owners_who_go_at_the_same_moment_leave_one_behind():
    club = club_of("Ann", "Bob", "Cy", "Dee")
    club.row.members.exclude(name="Dee").update(role="owner")
    ann, bob, cy = club["Ann"], club["Bob"], club["Cy"]
    moves = [
        lambda: membership.leave(ann),
        lambda: membership.set_role(bob, bob, "member"),
        lambda: moderation.ban(cy.player),
    ]
    together = Barrier(len(moves))

    def run(move):
        together.wait()
        with suppress(Illegal):
            move()
        connection.close()

    with ThreadPoolExecutor(len(moves)) as pool:
        list(pool.map(run, moves))
    assert len(owners(club)) == 1
