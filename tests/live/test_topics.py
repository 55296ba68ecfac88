"""The socket that tells the lobby, a ledger or a tournament's page to fetch its content again."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from engine.table import Settings, commands
from engine.tournament import Format, Level
from tables.accounts.actions.players import create_guest
from tables.home_games.actions.opening import open_home_game
from tables.live import socket_limits, topic_feeds, topic_socket
from tables.shared import broadcast, topics
from tables.tournaments.actions import director, opening
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Register, Start
from tests.ledger.nights import combine, night, pay, person
from tests.live.test_access import close_code
from tests.shared.games import Game, home_game

CHANGED = {"type": "changed"}
NEVER = 3600


@pytest.fixture
def pace(monkeypatch):
    """Topics have no gap, and are read only for a broadcast, unless a test says otherwise."""
    pace, feed = {"gap_seconds": 0, "check_seconds": NEVER}, topic_feeds.Feed
    monkeypatch.setattr(topic_feeds, "Feed", lambda topic: feed(replace(topic, **pace)))
    monkeypatch.setattr("tables.live.subscription.SUBSCRIBING_SECONDS", 60)
    return pace


@pytest.fixture
def follow(connect, pace):
    def open_socket(page, who=None, **options):
        socket = connect(None, who, path=f"/ws/changes{page}", greeted=False, **options)
        assert socket.next("changed") == CHANGED
        return socket

    return open_socket


@pytest.fixture
def named(monkeypatch, transactional_db):
    """The subjects that writers have named."""
    subjects, send = [], broadcast.to_site
    monkeypatch.setattr(broadcast, "to_site", lambda *sent: (subjects.extend(sent[0].get("subjects", ())), send(*sent)))
    return subjects


def club_night(**options):
    return opening.open_tournament(None, "Club night", Format((Level(5, 10, 0, 3600),), 1_000), **options)


def test_the_lobby_hears_of_public_games_and_a_players_own(follow):
    private, gus = home_game(500, deal=False), create_guest("Gus")
    lobby = follow("/lobby/", gus)
    public = Game(open_home_game(None, "Open to all", Settings(), is_public=True))
    assert lobby.next("changed") == CHANGED
    public.do(commands.Sit(private.players[0].person, 500))
    assert lobby.next("changed") == CHANGED
    private.do(commands.Sit(gus.person, 500))
    assert lobby.next("changed") == CHANGED
    tournament = club_night(is_public=True)
    assert lobby.next("changed") == CHANGED
    perform_in_tournament(tournament.pk, Register(private.players[0]))
    assert lobby.next("changed") == CHANGED


def test_a_ledger_hears_of_a_hand_and_of_a_payment_for_a_night_that_it_is_settled_with(follow):
    friday, saturday = night(("Bob", "Ann", 100)), night(("Bob", "Ann", 50))
    combine(friday, saturday)
    ledger = follow(f"/games/{friday.id}/", person("Bob"))
    assert pay(saturday, "Bob", "Ann", "150").status_code == 204
    assert ledger.next("changed") == CHANGED

    game = Game(open_home_game(None, "Sunday", Settings()))
    ledger = follow(f"/t/{game.table.key}/ledger/")
    game.do(commands.Sit(person("Bob").person, 500))
    assert ledger.next("changed") == CHANGED


def test_a_tournaments_page_hears_of_entries_and_of_the_start(follow):
    tournament = club_night()
    perform_in_tournament(tournament.pk, Register(create_guest("Ann")))
    page = follow(tournament.get_absolute_url())
    perform_in_tournament(tournament.pk, Register(create_guest("Bob")))
    assert page.next("changed") == CHANGED
    perform_in_tournament(tournament.pk, Start(None))
    assert page.next("changed") == CHANGED


def test_neither_an_action_within_a_hand_nor_a_tick_of_a_tournaments_clock_names_anything(named, time):
    game, tournament = home_game(500, 500), club_night()
    for player in game.players:
        perform_in_tournament(tournament.pk, Register(player))
    perform_in_tournament(tournament.pk, Start(None))
    named.clear()
    game.act("raise", 40)
    time.now += 1000
    director.run_due(tournament.pk)
    assert named == []
    game.act("fold")
    assert named == [f"content {game.id}"]


def test_a_change_whose_broadcast_was_lost_is_found(follow, pace, monkeypatch):
    pace["check_seconds"] = 0.05
    game, tournament = home_game(500, deal=False), club_night()
    lobby, ledger = follow("/lobby/", game.players[0]), follow(f"/t/{game.table.key}/ledger/")
    page = follow(tournament.get_absolute_url())
    monkeypatch.setattr(broadcast, "to_site", lambda *_: None)
    game.do(commands.Sit(create_guest("Gus").person, 500))
    perform_in_tournament(tournament.pk, Register(game.players[0]))
    assert [socket.next("changed") for socket in (lobby, ledger, page)] == [CHANGED] * 3


def test_pages_hear_only_pings_while_nothing_of_theirs_changes(follow, pace, monkeypatch, time):
    pace["check_seconds"] = 0.01
    monkeypatch.setattr(topic_socket, "PING_SECONDS", 0.05)
    game, tournament, gus = home_game(500, 500), club_night(), create_guest("Gus")
    for player in game.players:
        perform_in_tournament(tournament.pk, Register(player))
    perform_in_tournament(tournament.pk, Start(None))
    pages = [follow("/lobby/"), follow(f"/t/{game.table.key}/ledger/"), follow(tournament.get_absolute_url())]
    Game(open_home_game(None, "Private", Settings())).do(commands.Sit(gus.person, 500))
    time.now += 1000
    director.run_due(tournament.pk)
    assert {page.read()["type"] for page in pages for _ in range(20)} == {"ping"}


def test_a_burst_of_changes_tells_each_page_once_and_at_the_topics_rate(monkeypatch):
    told, pauses = [], []
    # Only this module's sleeps are skipped, since the web server may be running in another thread.
    without_sleep = vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(pauses.append(seconds) or 0)}
    monkeypatch.setattr(topic_feeds, "asyncio", SimpleNamespace(**without_sleep))

    class Page:
        def post(self, message):
            told.append(self)

    async def burst():
        feed = topic_feeds.Feed(topics.Topic("test", lambda: topics.Reading(1, {"news"}), 3, NEVER, 125))
        feed.pages.update(Page() for _ in range(1000))
        await feed.has_read.wait()
        for _ in range(500):
            feed.hear({"news"})
        while len(pauses) < 1001:
            await asyncio.sleep(0)
        feed.stop()

    asyncio.run(burst())
    assert len(told) == len(set(told)) == 1000
    assert sorted(pauses) == [1 / 125] * 1000 + [3]


def test_a_replaced_link_ends_a_strangers_socket(follow, monkeypatch):
    monkeypatch.setattr(topic_socket, "PING_SECONDS", 0.01)
    game = home_game(500, deal=False)
    ledger = follow(f"/t/{game.table.key}/ledger/")
    game.do(commands.ReplaceLink(game.players[0].person))
    assert close_code(ledger) == 4404


def test_the_socket_has_the_guards_of_a_tables(connect, follow, web, monkeypatch):
    game = home_game(500, deal=False)
    with pytest.raises(InvalidStatus, match="403"):
        follow("/lobby/", origin="http://127.0.0.1:1")
    # A token gets a socket past the origin check, so the cookie that comes with it must not count.
    with_token = connect(None, game.players[0], path=f"/ws/changes/games/{game.id}/", token="any", greeted=False)
    assert close_code(with_token) == 4404

    talker = follow("/lobby/")
    talker.connection.send("{}")
    assert close_code(talker) == 4429

    monkeypatch.setattr(socket_limits, "SOCKETS_A_PLAYER", 1)
    connect(game, game.players[0])
    assert close_code(connect(None, game.players[0], path="/ws/changes/lobby/", greeted=False)) == 4429
