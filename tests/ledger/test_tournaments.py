"""A home tournament's ledger and settle-up. Its host does not play, and the earlier entrant wins any showdown."""

from tables.ledger.views.context import MAX_ROWS
from tables.models import Entry
from tables.tournaments.actions import results
from tables.tournaments.actions.locking import locked
from tables.tournaments.commands import AddOn, Cancel, Rebuy, Register, Start, Unregister
from tests.ledger.nights import browser_of, combine, download, due, end, id_of, lose, pay, table_of, words
from tests.tournaments.conftest import shuffle
from tests.tournaments.harness import Tourney

__all__ = ["shuffle"]


def ledger(tournament, by="Host", query=""):
    return words(browser_of(by).get(f"/games/{id_of(tournament)}/{query}"))


def play_out(tournament):
    while not tournament.row.ended_at:
        tournament.bust()
    return tournament


def test_all_that_was_bought_and_won_makes_each_net(db_and_clock):
    prices = {"bounty": 20, "add_on_price": 50, "add_on_chips": 500, "split": (7_000, 3_000)}
    tournament = Tourney(4, start=False, late_levels=1, re_entries=1, rebuy_levels=1, rebuys=1, **prices)
    first, second, third, fourth = tournament.players
    tournament.do(Unregister(fourth))
    tournament.do(Start(tournament.host))
    tournament.visit()
    tournament.do(Register(tournament.bust()))
    tournament.do(AddOn(first))
    tournament.play(tournament.games[0], first, second)
    tournament.do(Rebuy(second))
    tournament.visit()
    page = ledger(play_out(tournament), third)
    assert "P0 1st · 3 knockouts · add-on 170 – 385 80 +295" in page
    assert "P1 2nd · 1 rebuy 220 – 165 – −55" in page
    assert "P2 3rd · 1 re-entry 240 – – – −240 P3 Withdrew 120 120 – – 0" in page
    assert "Total 750 120 550 80 0" in page
    assert tournament.results() == [295, -55, -240, 0]
    assert due(tournament) == [("P2", "P0", 240_00), ("P1", "P0", 55_00)]
    assert download(tournament, "ledger", by="P1")[1][2:] == [
        "P0",
        "person",
        "1",
        "170",
        "0",
        "0",
        "0",
        "0",
        "385",
        "80",
        "295",
        "295",
    ]


def test_while_it_runs_the_pool_is_shown_unpaid_and_no_payment_is_proposed(db_and_clock):
    tournament = Tourney(3, bounty=20)
    tournament.bust()
    page = ledger(tournament)
    assert "P1 Playing 120 −120 P2 3rd 120 −120 Still to be won +360 Total 360 0" in page
    assert (due(tournament), "Nobody owes" in page) == ([], False)
    rows = download(tournament, "ledger", by="Host")[1:]
    assert [(row[3], *row[-2:]) for row in rows] == [*[("person", "-120", "0")] * 3, ("pool", "360", "0")]


def test_an_entry_handed_to_the_host_in_advance_counts_once_the_prizes_are_paid(db_and_clock):
    tournament = Tourney(2, decimals=2, buy_in=1_050)
    assert pay(tournament, "P1", "Host", "10.50", by="P1").status_code == 204
    assert due(tournament) == []
    assert due(play_out(tournament)) == [("Host", "P0", 10_50)]


def test_a_cancelled_tournament_leaves_nobody_owing(db_and_clock):
    tournament = Tourney(3, bounty=20)
    tournament.bust()
    tournament.do(Cancel(tournament.host))
    page = ledger(tournament)
    assert "Total 360 360 0 Settle up Nobody owes anything." in page
    assert "Host cancelled the tournament." in page


def test_a_tournament_and_the_cash_game_after_it_settle_as_one(db_and_clock):
    tournament, game = Tourney(2), table_of("Host", "P0", "P1")
    lose(game, "P0", "P1", 70)
    pay(tournament, "P0", "Host", "100", by="P0")
    assert "Left out until the prizes are paid: Club night." in words(combine(tournament, end(game), by="Host"))
    assert due(game) == [("P0", "P1", 70_00)]
    play_out(tournament)
    assert due(game) == due(tournament) == [("Host", "P0", 100_00), ("P1", "P0", 30_00)]
    assert words(browser_of("P1").get("/games/")).count("You owe 30 in all") == 2


def test_only_its_host_combines_a_tournament(db_and_clock):
    assert "hosts all of those" in words(combine(Tourney(2), table_of("P0"), by="P0"))


def test_its_ledger_is_for_its_host_and_entrants_and_whoever_holds_the_link(db_and_clock):
    tournament = Tourney(2, buy_in=0)
    by_id, by_link = f"/games/t{tournament.id}/", f"/tournaments/{tournament.row.key.upper()}/ledger/"
    assert [browser_of(name).get(by_id).status_code for name in ("Host", "P1", "Zed", None)] == [200, 200, 404, 404]
    assert {browser_of(None).get(by_link + part).status_code for part in ("", "sheet/", "payments.csv")} == {200}
    assert ["Club night" in browser_of(name).get("/games/").text for name in ("P1", "Zed")] == [True, False]


def test_a_player_of_the_cash_game_alone_does_not_learn_the_tournaments_link(db_and_clock):
    tournament = Tourney(2)
    combine(tournament, table_of("Host", "Bob"), by="Host")
    assert [tournament.row.key in browser_of(name).get(f"/games/t{tournament.id}/").text for name in ("P0", "Bob")] == [
        True,
        False,
    ]


def test_a_tournament_for_wallet_chips_has_no_ledger(db_and_clock):
    tournament = Tourney(2, kind="house")
    for path in (f"/games/t{tournament.id}/", f"/tournaments/{tournament.row.key}/ledger/"):
        assert browser_of("Host").get(path).status_code == 404


def test_a_large_field_shows_its_top_and_the_reader_and_finds_the_rest_by_name(
    db_and_clock, django_assert_max_num_queries
):
    tournament, reader = Tourney(MAX_ROWS + 10, split=(10_000,)), browser_of("P58")
    for place, player in enumerate(tournament.players[1:], 2):
        Entry.objects.filter(player=player).update(place=place)
    with locked(tournament.id) as row:
        results.finish(row)
    with django_assert_max_num_queries(20):
        page = words(reader.get(f"/games/t{tournament.id}/"))
    assert "P49 50th 100 – −100 P58 59th 100 – −100 9 others 900 – −900 Total 6,000 6,000 0" in page
    assert "Settle up P58 pays 100 to P0 Mark paid P1 pays" in page
    assert "And 9 more." in page
    assert "Settle up P55 pays 100 to P0 Mark paid Copy" in ledger(tournament, query="?q=+p55")
