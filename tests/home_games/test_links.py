"""Which link is offered, and who gets to see it or the ledger."""

import pytest

from engine.table import commands
from tables.home_games.actions.opening import ensure_house_table
from tables.shared.links import reach
from tests.ledger.nights import browser_of, link, person, table_of, words

PARTS = ("", "sheet/", "ledger.csv", "payments.csv")


def statuses(visitor, prefix):
    return {browser_of(visitor).get(prefix + part).status_code for part in PARTS}


@pytest.mark.parametrize(
    ("hosts", "expected"),
    [
        ("127.0.0.1:8000 localhost a.localhost [::1]:80 0.0.0.0", "machine"),
        ("192.168.1.5:8000 10.0.0.2 den.local den", "network"),
        ("poker.example.com 8.8.8.8", "anyone"),
    ],
)
def test_an_address_tells_who_can_reach_it(hosts, expected):
    assert {reach(f"http://{host}/t/x/") for host in hosts.split()} == {expected}


@pytest.mark.parametrize(
    ("host", "lan", "origin", "note"),
    [
        ("127.0.0.1:8000", None, "http://127.0.0.1:8000", "works only on this computer"),
        ("localhost:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000", "same Wi-Fi"),
        ("a.loca.lt", "http://192.168.1.5:8000", "http://a.loca.lt", "type a name"),
    ],
)
def test_the_invitation_offers_the_best_address_and_says_how_far_it_goes(
    db_and_clock, client, settings, host, lan, origin, note
):
    settings.LAN_URL = lan
    path = link(table_of("Ann"))
    page = words(client.get(f"{path}invite/sheet/", headers={"Host": host}))
    assert (origin + path in page, note in page) == (True, True)


def test_a_ledger_is_for_those_who_played_or_host_or_hold_the_link(db_and_clock):
    game = table_of("Ann", "Bob")
    for name in ("Ann", "Bob"):
        game.do(commands.Leave(person(name).person))
        assert statuses(name, f"/games/{game.id}/") == {200}
    for stranger in ("Zed", None):
        assert statuses(stranger, f"/games/{game.id}/") == {404}
        assert statuses(stranger, f"{link(game)}ledger/") == {200}
    assert statuses("Ann", f"/games/{game.id + 1}/") == statuses("Ann", f"/games/{'9' * 30}/") == {404}


def test_only_a_host_gets_the_names_of_hosts_who_have_left(db_and_clock):
    game = table_of("Ann", "Bob", "Cat")
    game.do(commands.SetHost(None, person("Bob").person.id))
    game.do(commands.Leave(person("Bob").person))
    assert browser_of("Ann").get(f"{link(game)}hosts/").json() == {person(n).person.id: n for n in ("Ann", "Bob")}
    assert browser_of("Cat").get(f"{link(game)}hosts/").status_code == 403


def test_a_house_table_has_no_ledger(db_and_clock):
    table = ensure_house_table()
    assert statuses("Ann", f"/t/{table.key}/ledger/") == statuses("Ann", f"/games/{table.pk}/") == {404}


@pytest.mark.parametrize("is_mid_hand", [False, True])
def test_a_removed_player_keeps_the_ledger_and_never_learns_the_new_link(db_and_clock, is_mid_hand):
    game = table_of("Ann", "Bob", "Cat")
    old = link(game)
    if is_mid_hand:
        game.do(commands.Deal())
    game.do(commands.Remove(None, person("Bob").person.id))
    game.do(commands.ReplaceLink(None))
    key = link(game).split("/")[2]
    pages = ["/games/", f"/games/{game.id}/", f"{old}ledger/", f"{old}invite/sheet/"]
    rest = [prefix + part for prefix in pages[1:3] for part in PARTS]
    assert not any(key in browser_of(name).get(path).text for path in pages + rest for name in ("Bob", "Zed"))
    assert all(key in browser_of("Cat").get(path).text for path in pages)
    assert statuses("Bob", f"/games/{game.id}/") == {200}
