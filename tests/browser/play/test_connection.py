"""A page that loses its connection shows the present again, and loses no command."""

from playwright.sync_api import expect

from tests.browser.play.situations import my_turn
from tests.stack import eventually


def test_a_command_that_was_not_answered_is_sent_again_with_its_id(fake_table):
    player, table = fake_table()
    table.deal().play(until=my_turn).show().wait()
    table.is_answering = False
    player.press("Call 10")
    table.moves(1)
    table.socket.close()
    expect(player.page.get_by_text("Reconnecting…")).to_be_visible()
    table.is_answering = True
    player.page.clock.run_for(1000)
    table.moves(2)
    assert table.received[0] == table.received[1]
    expect(player.log).to_contain_text("Maya calls 10")


def test_silence_counts_as_a_lost_connection_and_the_present_is_shown(fake_table):
    player, table = fake_table()
    table.deal().show().play().deal().play(until=lambda state: state.hand.street == 2)
    player.page.clock.run_for(8000)
    expect(player.board).to_have_count(4)
    expect(player.log).to_contain_text("Hand 2")


def test_a_phone_that_wakes_connects_at_once(fake_table):
    player, table = fake_table()
    table.deal()
    player.page.clock.set_system_time("2100-01-01")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.my_cards).to_have_count(2)


def test_buttons_and_the_clock_wait_while_the_database_is_away(fake_table):
    player, table = fake_table()
    waiting, clock = player.page.get_by_text("Nobody will be timed out"), player.page.get_by_role("timer")
    table.deal().play(until=my_turn).show().wait()
    table.send("ping", version=table.version, now=0, stalled=True)
    expect(waiting).to_be_visible()
    expect(player.button("Call")).to_be_disabled()
    expect(clock).to_be_hidden()
    table.wait()
    expect(clock).to_be_visible()

    table.is_answering = False
    player.press("Call")
    table.moves(1)
    table.send("refused", id=table.received[0]["id"], code="unavailable", message="")
    table.send("ping", version=table.version, now=0, stalled=False)
    expect(waiting).to_be_visible()
    table.is_answering = True
    player.page.clock.run_for(1000)
    expect(player.log).to_contain_text("Maya calls 10")
    expect(waiting).to_be_hidden()
    assert table.received == [table.received[0]] * 2

    table.socket.close(code=4503)
    expect(waiting).to_be_visible()
    expect(clock).to_be_hidden()


def test_a_page_from_an_older_release_reloads_itself(fake_table):
    player, table = fake_table()
    loads = []
    player.page.on("load", loads.append)
    table.send("hello", release="newer", table={}, you=None, log=[], chat=[])
    eventually(lambda: player.page.wait_for_timeout(1) or loads)
    player.await_connection()
    assert len(loads) == 1


def test_a_replaced_link_is_followed_by_players_and_ends_for_others(fake_table):
    player, table = fake_table()
    table.send("link", key="fresh", path="/t/fresh/")
    player.page.wait_for_url("**/t/fresh/")
    table.socket.close(code=4404)
    expect(player.page.get_by_text("This link no longer works")).to_be_visible()


def test_a_banned_player_is_told_and_stays_away(fake_table):
    player, table = fake_table()
    first = table.socket
    first.close(code=4410)
    expect(player.page.get_by_text("You are banned")).to_be_visible()
    player.page.clock.run_for(120_000)
    player.page.evaluate("dispatchEvent(new Event('online'))")
    expect(player.button("Back to the lobby")).to_be_enabled()
    assert table.socket is first


def test_a_page_backs_off_when_there_are_too_many_connections(fake_table):
    player, table = fake_table()
    table.socket.close(code=4429)
    expect(player.page.get_by_text("Too many connections")).to_be_visible()
    player.page.clock.run_for(3900)
    expect(player.page.get_by_text("Too many connections")).to_be_visible()
    player.page.clock.run_for(4100)
    player.await_connection()


def test_however_long_the_server_is_away_the_next_try_is_a_random_time_under_two_seconds_off(visitor, site):
    page = visitor().page
    page.goto(f"{site.url}/healthz")
    delays = page.evaluate(
        """async () => {
          const { TableSocket } = await import("/static/js/play/socket.js");
          const [delays, timeout] = [[], setTimeout];
          window.fetch = () => Promise.reject(new TypeError());
          window.WebSocket = class { constructor() { timeout(() => this.onclose({ code: 1006 })); } close() {} };
          return new Promise((resolve) => {
            window.setTimeout = (retry, delay) => {
              if (delay >= 7000) return 0; // The wait for a word from the server.
              return delays.push(delay) < 40 ? timeout(retry) : resolve(delays);
            };
            new TableSocket("key", () => {}, () => {}).connect();
          });
        }"""
    )
    assert max(delays) <= 2000
    assert max(delays[1:]) - min(delays[1:]) > 500
