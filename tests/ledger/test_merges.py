import pytest

from engine.table import commands
from tables.models import Merge
from tests.ledger.nights import (
    browser_of,
    combine,
    download,
    due,
    end,
    id_of,
    link,
    lose,
    night,
    pay,
    person,
    settlement,
    table_of,
    words,
)

pytestmark = pytest.mark.usefixtures("db_and_clock")


def post(game, path, by, **fields):
    response = browser_of(by).post(f"/games/{id_of(game)}/{path}", fields, headers={"Accept": "application/json"})
    return None if response.status_code == 204 else response.json()["code"]


def merge(game, source, target, by="Ann"):
    return post(game, "merges/", by, source=person(source).pk, target=person(target).pk)


def undo(game, by="Ann"):
    return post(game, f"merges/{Merge.objects.filter(undone_by=None).latest('pk').pk}/undo/", by)


def test_results_payments_and_downloads_follow_a_merge_and_its_undoing():
    game = night(("Hana", "Ann", 30), ("Hana 2", "Ann", 20))
    pay(game, "Hana", "Ann", "10")
    pay(game, "Hana", "Hana 2", "5")
    before = due(game), download(game, "ledger")
    assert merge(game, "Hana", "Hana 2") is None
    assert due(game) == [("Hana 2", "Ann", 4000)]
    assert [(row[2], row[-2]) for row in download(game, "ledger")[1:]] == [("Ann", "50"), ("Hana 2", "-50")]
    assert download(game, "payments")[1:] == [["Hana 2", "Ann", "40", "due"], ["Hana 2", "Ann", "10", "paid"]]
    assert browser_of("Hana 2").get("/games/").context["games"][0]["net"].signed == "−50"
    assert "Ann merged Hana into Hana 2" in words(browser_of(None).get(f"{link(game)}ledger/"))

    assert (undo(game, by="Hana"), undo(game)) == ("not_host", None)
    assert (due(game), download(game, "ledger")) == before
    assert "Ann split the lines again" in words(browser_of("Hana").get(f"/games/{game.id}/"))


def test_only_a_host_merges_and_only_two_people_of_the_ledger():
    game = night(("Hana", "Bob", 30))
    assert merge(game, "Hana", "Bob", by="Bob") == "not_host"
    assert merge(game, "Hana", "Hana") == merge(game, "Hana", "Zed") == "bad_parties"
    assert post(game, "merges/", "Ann", source="x") == "bad_field"
    assert not Merge.objects.exists()


def test_a_merge_covers_nights_settled_together_and_no_other():
    first, second = night(("Hana", "Ann", 30)), night(("Hana 2", "Ann", 20), ("Bob", "Ann", 50))
    elsewhere = table_of("Cy", "Hana")
    lose(elsewhere, "Hana", "Cy", 70)
    combine(first, second)
    merge(second, "Hana", "Hana 2")
    assert sorted(due(first)) == [("Bob", "Ann", 5000), ("Hana 2", "Ann", 5000)]
    assert due(elsewhere) == [("Hana", "Cy", 7000)]
    post(first, "separate/", "Ann")
    assert due(first) == [("Hana 2", "Ann", 3000)]
    assert settlement(second).merges.rows == []


def test_a_co_host_of_one_night_cannot_merge_in_the_others():
    first, second = night(("Hana", "Ann", 30)), table_of("Ann", "Bob")
    second.do(commands.SetHost(person("Ann").person, person("Bob").person.id))
    combine(first, second)
    assert merge(second, "Hana", "Bob", by="Bob") == "not_host"


def test_the_rake_follows_its_owner():
    game = table_of("Ann", "Ann 2", "Bob", rake_basis_points=1000)
    lose(game, "Bob", "Ann 2", 100)
    merge(end(game), "Ann", "Ann 2")
    assert settlement(game).nights[0].rake > 0
    assert due(game) == [("Bob", "Ann 2", 10_000)]
