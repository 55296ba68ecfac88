"""Paid marks, and nights that are settled together."""

import pytest

from engine.table import commands
from tables.ledger.actions import settling
from tables.ledger.settle_up import Debt
from tables.models import Payment
from tests.ledger.nights import browser_of, combine, due, id_of, link, lose, night, pay, person, table_of, words
from tests.shared.games import at_once


def undo(game, by="Ann"):
    url = f"/games/{game.id}/payments/{Payment.objects.latest('pk').pk}/undo/"
    return browser_of(by).post(url, headers={"Accept": "application/json"})


def separate(game, by="Ann"):
    return browser_of(by).post(f"/games/{game.id}/separate/", follow=True)


def test_a_payment_stays_counted_when_play_goes_on(db_and_clock):
    game = table_of("Ann", "Bob")
    lose(game, "Bob", "Ann", 300)
    pay(game, "Bob", "Ann", "300")
    assert due(game) == []
    lose(game, "Ann", "Bob", 100)
    assert due(game) == [("Ann", "Bob", 100_00)]


def test_a_part_payment_counts_and_can_be_undone_in_plain_sight(db_and_clock):
    game = night(("Bob", "Ann", 1_500))
    pay(game, "Bob", "Ann", "$1,000", by="Bob")
    assert due(game) == [("Bob", "Ann", 500_00)]
    undo(game)
    assert due(game) == [("Bob", "Ann", 1_500_00)]
    assert "Bob paid 1,000 to Ann Undone by Ann" in words(browser_of("Bob").get(f"/games/{game.id}/"))


@pytest.mark.parametrize(
    ("by", "status"), [("Ann", 204), ("Bob", 204), ("Cat", 204), ("Dan", 403), ("Zed", 404), (None, 404)]
)
def test_only_hosts_and_its_two_parties_mark_a_payment_or_undo_it(db_and_clock, by, status):
    game = night(("Bob", "Cat", 100), ("Dan", "Ann", 30))
    assert pay(game, "Bob", "Cat", "60", by=by).status_code == status
    pay(game, "Bob", "Cat", "40")
    assert undo(game, by).status_code == status
    assert [p.cents for p in Payment.objects.filter(undone_by=None)] == [60_00 if status == 204 else 40_00]


@pytest.mark.parametrize(
    ("payee", "amount"), [("Bob", "5"), ("Zed", "5"), ("Ann", "0"), ("Ann", "-5"), ("Ann", "0.5"), ("Ann", "9" * 20)]
)
def test_an_impossible_payment_is_refused(db_and_clock, payee, amount):
    assert pay(night(("Bob", "Ann", 100)), "Bob", payee, amount).status_code == 400
    assert not Payment.objects.exists()


def test_a_payment_of_another_game_cannot_be_undone_from_ones_own(db_and_clock):
    theirs, own = night(("Bob", "Ann", 100)), table_of("Zed")
    pay(theirs, "Bob", "Ann", "100")
    assert undo(own, "Zed").json()["code"] == "no_such_payment"


def test_a_payment_that_both_parties_mark_at_once_counts_once(transactional_db, time):
    game = night(("Bob", "Ann", 100))
    ann, bob = person("Ann"), person("Bob")
    debt = Debt(bob.pk, ann.pk, 100_00)
    outcomes = at_once(*(lambda by=by: settling.mark_paid(id_of(game), by, debt, 0) for by in (ann, bob)))
    assert (set(outcomes), due(game)) == ({None, "stale"}, [])


def test_nights_with_different_decimals_settle_as_one_from_either_page(db_and_clock):
    first, second = night(("Bob", "Ann", 30)), night(("Ann", "Cat", 3_050), decimals=2)
    assert "For 2 games together" in words(combine(first, second))
    assert due(first) == due(second) == [("Bob", "Cat", 30_00), ("Ann", "Cat", 50)]
    pay(first, "Bob", "Cat", "30.00", by="Cat")
    assert due(first) == due(second) == [("Ann", "Cat", 50)]


def test_a_payment_counts_once_however_its_night_is_combined(db_and_clock):
    first, second, third = (night(("Bob", "Ann", chips)) for chips in (100, 40, 25))
    pay(first, "Bob", "Ann", "100")
    combine(first, second)
    combine(second, third)
    combine(first, third)
    assert due(first) == due(third) == [("Bob", "Ann", 65_00)]
    separate(second)
    assert [due(game) for game in (first, second, third)] == [[], [("Bob", "Ann", 40_00)], [("Bob", "Ann", 25_00)]]


def test_nights_stay_together_while_a_joint_payment_stands(db_and_clock):
    first, second = night(("Bob", "Ann", 100)), night(("Ann", "Cat", 100))
    combine(first, second)
    pay(first, "Bob", "Cat", "100")
    assert "Undo those first" in words(separate(first))
    undo(second)
    assert "Only a host" in words(separate(first, by="Bob"))
    assert "Cat" not in words(separate(first))
    assert due(first) == [("Bob", "Ann", 100_00)]


def test_only_a_host_of_every_night_combines_them(db_and_clock):
    anns, other, bobs = table_of("Ann", "Bob"), table_of("Ann", "Cat"), table_of("Bob")
    assert "hosts all of those" in words(combine(anns, bobs, by="Bob"))
    assert "not among your games" in words(combine(other, bobs, by="Bob"))
    for junk in ("x", "9" * 30, "\0"):
        assert "not among" in words(browser_of("Bob").post("/games/combine/", {"night": [bobs.id, junk]}, follow=True))
    assert "at least two" in words(combine(bobs, by="Bob"))
    anns.do(commands.SetHost(None, person("Bob").person.id))
    combine(anns, other)
    assert "hosts all of those" in words(combine(anns, bobs, by="Bob"))


def test_one_nights_link_does_not_open_the_other_nights(db_and_clock):
    first, second = night(("Bob", "Ann", 100)), night(("Ann", "Cat", 100))
    combine(first, second)
    assert "Cat" not in browser_of("Zed").get(f"{link(first)}ledger/").text
    assert browser_of("Zed").get(f"{link(first)}ledger/ledger.csv").status_code == 404


def test_my_games_say_what_i_won_and_what_i_owe(db_and_clock):
    night(("Bob", "Ann", 100), title="Monday")
    night(("Cat", "Ann", 100), title="Tuesday")
    page = words(browser_of("Bob").get("/games/"))
    assert "You owe 100 Your net: −100" in page
    assert ("Monday" in page, "Tuesday" in page) == (True, False)
    assert "Monday" not in words(browser_of(None).get("/games/"))
