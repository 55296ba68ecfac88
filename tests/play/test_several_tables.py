import pytest

from engine.table import commands
from tests.shared.api_callers import table_of
from tests.shared.visitors import browser_of
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.usefixtures("db_and_clock")


def test_it_is_offered_only_to_someone_with_several_seats(ann, bob):
    browser, first = browser_of(ann.player), table_of(ann, bob)
    address = first.table.get_absolute_url()

    def offers():
        return ['href="/tables/"' in browser.get(page).text for page in ("/", address)]

    hosted = table_of(ann, bob)
    hosted.do(commands.Leave(ann.player.person))
    assert (offers(), browser.get("/tables/").url) == ([False, False], address)
    second = table_of(bob, ann)
    assert offers() == [True, True]
    assert [seat["url"] for seat in browser.get("/tables/").context["seats"]] == [
        address,
        second.table.get_absolute_url(),
    ]


def test_a_tournaments_table_is_listed_under_the_tournament():
    event = Tourney(2)
    (seat,) = browser_of(event.players[0]).get("/tables/seats/").json()["seats"]
    assert (seat["id"], seat["url"]) == (f"tournament {event.id}", event.games[0].table.get_absolute_url())


def test_only_a_table_may_be_framed_and_only_by_that_page(ann, bob):
    browser, address = browser_of(ann.player), table_of(ann, bob).table.get_absolute_url()
    table_of(ann, bob)

    def rules(page):
        response = browser.get(page)
        policy = response["Content-Security-Policy"].split("; ")
        return [response["X-Frame-Options"], *(rule for rule in policy if rule.startswith("frame"))]

    assert rules(address) == ["SAMEORIGIN", "frame-ancestors 'self'"]
    assert rules("/tables/") == ["DENY", "frame-src 'self'", "frame-ancestors 'none'"]
    assert rules("/account/") == ["DENY", "frame-ancestors 'none'"]
