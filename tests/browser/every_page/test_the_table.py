"""The table is translated at every step of a hand, and it and its sheets are accessible."""

from tests.browser.play.fake_server import FakeServer
from tests.browser.play.situations import all_in_result, everyone_bets
from tests.ledger.nights import browser_of, link, table_of


def play_a_hand(reader, table, game):
    """Reads the page after each move. Someone bets on each street, unless that would put them all in."""

    def read_and_go_on(_state):
        table.show().wait()
        reader.read(game)

    table.open(game, 3).deal().play(*[] if game == "holdem" else ["bet"], until=read_and_go_on)
    read_and_go_on(table.table)


def test_the_table_is_translated_and_accessible(reading):
    path, host = link(table_of("Ann")), browser_of("Ann")
    with reading() as reader:
        page = reader.page
        reader.log_in(host)
        table = FakeServer(page).open().visit(reader.origin + path)
        table.say("Hello")
        for game in ("holdem", "stud8", "27-triple"):
            play_a_hand(reader, table, game)
            for sheet in ("last-hand-sheet", "rules-sheet"):
                page.locator(f"[data-opens={sheet}]").first.dispatch_event("click")
                reader.read(f"{game}, {sheet}")
                page.keyboard.press("Escape")
        page.clock.resume()  # axe needs timers.
        for situation in (everyone_bets, all_in_result):
            situation(table.open(stacks=[9000, 3000, 4000, 5000, 6000, 7000], run_it_twice=True)).show()
            reader.read(situation.__name__)
            reader.audit(situation.__name__)
        reader.check_sheets("table")
    assert not reader.faults, reader.report()
