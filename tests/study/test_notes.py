"""Notes, figures at the table, and bookmarks."""

from engine.table import commands
from tables.accounts.actions.deletion import erase
from tables.accounts.actions.players import create_guest
from tables.histories.actions.counting import count_hands
from tables.models import Bookmark, Note
from tables.tournaments.commands import HideFigures
from tests.ledger.nights import words
from tests.shared.visitors import browser_of, guest
from tests.tournaments.harness import Tourney


def seat_of(table, player):
    return f"{table.get_absolute_url()}players/{player.pk}/"


def test_a_note_is_its_authors_alone_and_goes_with_either_account(game):
    ann, bob = game.players
    address = seat_of(game.table, bob)
    game.ann.post(address, {"text": " <b>Never</b> bluffs "})
    assert "&lt;b&gt;Never&lt;/b&gt; bluffs</textarea>" in game.ann.get(address).text
    assert "bluffs" not in game.bob.get(address).text
    assert game.ann.post(address, {"text": "x" * 1001}).json()["code"] == "bad_note"
    assert game.ann.get(seat_of(game.table, create_guest("Gus"))).status_code == 404
    erase(bob)
    assert not Note.objects.filter(author=ann).exists()


def test_figures_are_from_hands_that_the_viewer_could_see_unless_a_host_hides_them(game):
    ann = game.players[0]
    game.play("raise 30, fold")
    count_hands()
    assert "VPIP 100% 1 of 1" in words(game.bob.get(seat_of(game.table, ann)))
    assert "VPIP" not in words(guest("Gus").get(seat_of(game.table, ann)))
    game.do(commands.Configure(ann.person, {"no_figures": True}))
    assert "has hidden" in words(game.bob.get(seat_of(game.table, ann)))


def test_a_tournaments_host_can_hide_the_figures(db_and_clock):
    event = Tourney(2)
    address, viewer = seat_of(event.games[0].table, event.players[1]), browser_of(event.players[0])
    assert "has hidden" not in words(viewer.get(address))
    event.do(HideFigures(event.host))
    assert "has hidden" in words(viewer.get(address))


def test_a_bookmark_is_kept_once_and_only_for_a_hand_that_one_may_see(game):
    hand = game.play("fold")
    address = f"/hands/{hand.pk}/bookmark/"
    for _ in range(2):
        game.ann.post(address, {"on": "true"})
    assert guest("Gus").post(address, {"on": "true"}).status_code == 404
    assert [f"/hands/{hand.pk}/" in browser.get("/hands/bookmarks/").text for browser in (game.ann, game.bob)] == [
        True,
        False,
    ]
    game.ann.post(address, {"on": "false"})
    assert not Bookmark.objects.exists()
