"""Who is notified of what, from a table's state to the decrypted message."""

from concurrent.futures import wait

import pytest

from engine.table import commands
from tables import tasks
from tables.accounts.actions.players import create_guest
from tables.play import notifications, presence
from tables.tournaments.commands import Start
from tests.shared.games import home_game
from tests.shared.visitors import browser_of
from tests.shared.waiting_work import has_work
from tests.tournaments.harness import Tourney


@pytest.fixture
def notify(transactional_db, time):
    """Runs the worker's task until the pages' time to answer is up, and once more."""

    def run():
        for _ in range(3):
            wait(notifications.notify_absent_players())
            time.now += presence.ANSWER_MS

    return run


def test_nobody_subscribed_costs_one_query(db, time, django_assert_num_queries):
    home_game(500, 500)
    with django_assert_num_queries(1):
        assert notifications.notify_absent_players() == []


def test_a_turn_is_sent_once_and_only_to_a_player_who_is_not_looking(service, notify, connect):
    game = home_game(500, 500, action_seconds=60, time_bank_seconds=0)
    first = game.to_act
    (second,) = set(game.players) - {first}
    away, looking = service.subscribe(browser_of(first)), service.subscribe(browser_of(second))
    page, onlooker = connect(game, second), connect(game)

    def answer():
        assert has_work(tasks.notify)
        notifications.notify_absent_players()
        check = page.next("presence_check")
        assert check["player"] == second.person.id
        page.do("present", occasion=check["occasion"])
        notify()

    answer()
    (message,) = away.received
    assert 50 < message.pop("ttl") <= 60
    assert message.pop("icon").endswith(".png")
    path = game.table.get_absolute_url()
    assert message == {"title": "Your turn", "text": "Friday", "path": path, "tag": f"table {game.id}"}

    game.act("call")
    answer()
    assert (len(away.received), looking.received) == (1, [])
    game.act("check")
    notify()
    assert looking.titles == ["Your turn"]
    onlooker.until(lambda view: view["hand"]["street_number"] == 1)
    assert "presence_check" not in {message["type"] for message in onlooker.received}


def test_a_cash_game_starts_only_after_a_wait(service, notify, time):
    game = home_game(500, 500, 500, deal=False)
    devices = [service.subscribe(browser_of(player)) for player in game.players]

    def starts(command):
        game.do(command)
        notify()
        game.act("fold")
        game.act("fold")
        return sum(device.titles.count("The game is starting") for device in devices)

    assert [starts(commands.Deal()) for _ in range(2)] == [2, 2]  # The third player is told that it is their turn.
    time.skip(300)
    assert starts(commands.Tick()) == 4


def test_a_seat_is_offered(service, notify):
    game, cat = home_game(500, 500, seats=2, deal=False), create_guest("Cat")
    device = service.subscribe(browser_of(cat))
    game.do(commands.Pause(None))
    game.do(commands.Wait(cat.person))
    notify()
    assert device.titles == []
    game.do(commands.Leave(game.players[1].person))
    notify()
    assert device.titles == ["A seat is held for you"]


def test_a_tournament_starts(service, notify):
    tourney = Tourney(3, start=False, manual=False)
    device = service.subscribe(browser_of(tourney.players[0]))
    notify()
    assert device.titles == []
    tourney.do(Start(tourney.host))
    notify()
    shown = [(message["title"], message["text"], message["path"]) for message in device.received]
    assert shown == [("The tournament is starting", "Club night", tourney.games[0].table.get_absolute_url())]
