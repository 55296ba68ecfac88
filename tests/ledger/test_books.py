"""Results, the hosts' log, and what is exported."""

import threading

import pytest

from engine.table import commands
from tables.accounts.actions.players import bots
from tests.ledger.nights import browser_of, download, due, end, lose, night, pay, person, settlement, table_of, words
from tests.shared.games import at_once


def lines(game):
    """Bought in, corrections, cashed out, on the table and net, in whole chips."""
    [only] = settlement(game).nights
    assert sum(line.net for line in only.lines) + only.rake == 0
    return {line.name: tuple(cents // 100 for cents in (*line[3:7], line.net)) for line in only.lines}


def test_buy_ins_cash_outs_and_corrections_each_have_their_place(db_and_clock):
    game = table_of("Ann", "Bob", stack=1_000)
    bob = person("Bob").person
    lose(game, "Bob", "Ann", 300)
    game.do(commands.Leave(bob))
    game.do(commands.Sit(bob, 500))
    game.do(commands.CorrectStack(None, bob.id, -50))
    assert lines(game) == {"Ann": (1_000, 0, 0, 1_300, 300), "Bob": (1_500, -50, 700, 450, -300)}
    assert lines(end(game)) == {"Ann": (1_000, 0, 1_300, 0, 300), "Bob": (1_500, -50, 1_150, 0, -300)}


def test_a_hand_in_play_and_a_pending_top_up_are_no_result_yet(db_and_clock):
    game = table_of("Ann", "Bob", stack=1_000)
    game.do(commands.Deal())
    game.act("raise", 400)
    game.do(commands.TopUp(person("Bob").person, 1_250))
    assert lines(game) == {"Ann": (1_000, 0, 0, 1_000, 0), "Bob": (1_250, 0, 0, 1_250, 0)}
    assert "Bob 1,250 1,250 250† 0" in words(browser_of("Bob").get(f"/games/{game.id}/"))


def test_the_books_balance_while_chips_are_moving(transactional_db, time):
    game = table_of("Ann", "Bob")
    bob, done = person("Bob").person, threading.Event()

    def come_and_go():
        try:
            for _ in range(30):
                game.do(commands.Leave(bob))
                game.do(commands.Sit(bob, 700))
        finally:
            done.set()

    def read():
        nets = {lines(game)["Bob"][-1]}
        while not done.is_set():
            nets.add(lines(game)["Bob"][-1])
        return nets

    assert at_once(come_and_go, read)[1] == {0}


def test_the_rake_is_shown_apart_and_settles_to_the_owner(db_and_clock):
    game = night(("Bob", "Cat", 500), rake_basis_points=500)
    assert {name: line[-1] for name, line in lines(game).items()} == {"Cat": 450, "Ann": 0, "Bob": -500}
    assert due(game) == [("Bob", "Cat", 450_00), ("Bob", "Ann", 50_00)]
    assert "Rake +50 Total 30,000 29,950 0" in words(browser_of("Bob").get(f"/games/{game.id}/"))
    assert "Settles as +50, with the rake." in words(browser_of("Ann").get("/games/"))
    assert download(game, "ledger")[-1][2:] == ["Ann", "rake", "", *"0000000", "50", "0"]


def test_nobody_pays_or_is_paid_for_a_bot(db_and_clock):
    game = table_of("Ann", "Bob")
    lose(game, "Bob", "Ann", 100)
    game.do(commands.AddBot(None, bots()))
    lose(game, "Rockets", "Ann", 400)
    assert {name: line[-1] for name, line in lines(game).items()} == {"Ann": 500, "Bob": -100, "Rockets": -400}
    assert due(game) == [("Bob", "Ann", 100_00)]
    assert pay(game, "Rockets", "Ann", "400").json()["code"] == "bad_parties"
    for path in (f"/games/{game.id}/", "/games/"):
        page = words(browser_of("Ann").get(path))
        assert ("+500" in page, page.count("Settles as +100, since bots neither pay nor are paid.")) == (True, 1)


def test_what_bots_leave_to_share_comes_to_whole_chips(db_and_clock):
    game = table_of("Ann", "Bob", "Cat")
    lose(game, "Cat", "Ann", 100)
    game.do(commands.AddBot(None, bots()))
    lose(game, "Rockets", "Bob", 200)
    assert due(game) == [("Cat", "Bob", 67_00), ("Cat", "Ann", 33_00)]


def test_every_player_can_read_what_the_hosts_did(db_and_clock):
    game = table_of("Ann", "Bob", decimals=2)
    ann, bob = person("Ann").person, person("Bob").person
    game.do(commands.CorrectStack(ann, bob.id, -150))
    game.do(commands.SetHost(ann, bob.id))
    game.do(commands.Configure(bob, {"games": ["razz"], "ante": 5, "rake_basis_points": 250, "time_bank_seconds": 0}))
    game.do(commands.Configure(bob, {"straddle": True, "action_seconds": 40}))
    game.do(commands.Pause(None))
    assert [text for _, text in browser_of("Bob").get(f"/games/{game.id}/").context["log"]] == [
        "The site operator paused the game.",
        "Bob changed the settings: straddles on; 40 seconds to act.",
        "Bob changed the settings: Fixed-Limit Razz; ante 0.05; rake 2.5%; no time bank.",
        "Ann made Bob a co-host.",
        "Ann corrected Bob's stack by −1.50.",
    ]


def test_the_text_for_a_chat_gives_results_and_payments(db_and_clock):
    game = night(("Bob", "Ann", 1_250), ("Cat", "Ann", 300), decimals=2)
    pay(game, "Cat", "Ann", "3")
    text = browser_of("Bob").get(f"/games/{game.id}/").context["settle"]["text"]
    assert text == "Friday\n\nAnn: +15.50\nCat: −3.00\nBob: −12.50\n\nBob pays 12.50 to Ann\nCat paid 3.00 to Ann ✓"


def test_in_german_the_text_for_a_chat_has_decimal_commas_and_the_csv_is_the_same(db_and_clock):
    game, browser, german = night(("Bob", "Ann", 1_250), decimals=2), browser_of("Bob"), {"Accept-Language": "de"}
    page = browser.get(f"/games/{game.id}/", headers=german)
    assert "Ann: +12,50" in page.context["settle"]["text"]
    assert 'name="amount" value="12.50"' in page.text
    for path in (f"/games/{game.id}/ledger.csv", f"/games/{game.id}/payments.csv"):
        assert browser.get(path, headers=german).content == browser.get(path).content


def test_csv_keeps_numbers_as_numbers_and_names_as_text(db_and_clock):
    game = night(("=1+1", 'Zoë, "Z";@A1', 1_250), decimals=2, title='-"Fri"/../夜')
    heading, *rows = download(game, "ledger")
    assert ",".join(heading) == (
        "Game,Date (UTC),Player,Kind,Place,Bought in,Corrections,Cashed out,On table,"
        "Refunded,Prize,Bounties,Net,To settle"
    )
    assert [row[:1] + row[2:9] + row[-2:] for row in rows] == [
        ['\'-"Fri"/../夜', 'Zoë, "Z";\'@A1', "person", "", "100.00", "0.00", "112.50", "0.00", "12.50", "12.50"],
        ['\'-"Fri"/../夜', "Ann", "person", "", "100.00", "0.00", "100.00", "0.00", "0.00", "0.00"],
        ['\'-"Fri"/../夜', "'=1+1", "person", "", "100.00", "0.00", "87.50", "0.00", "-12.50", "-12.50"],
    ]
    assert download(game, "payments")[1] == ["'=1+1", 'Zoë, "Z";\'@A1', "12.50", "due"]
    disposition = browser_of("Ann").get(f"/games/{game.id}/ledger.csv")["Content-Disposition"]
    assert disposition == f'attachment; filename="fri-{game.table.opened_at:%Y-%m-%d}-ledger.csv"'


@pytest.mark.parametrize("path", ["/games/", "/games/{id}/", "/t/{key}/invite/sheet/"])
def test_names_stay_text(db_and_clock, path):
    game = night(("<i>Bob", "Ann", 100), title='"></textarea><i>x')
    page = browser_of("Ann").get(path.format(id=game.id, key=game.table.key)).text
    assert "&lt;i&gt;x" in page
    assert "<i>" not in page
