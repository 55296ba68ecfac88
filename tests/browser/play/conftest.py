import pytest
from playwright.sync_api import expect

from tests.browser.play.fake_server import FakeServer


@pytest.fixture
def heads_up(visitor, open_table):
    """Two people in a real hand: the one who acts first, and the other."""

    def seat_two(buy_in=None, **settings):
        url = open_table(**{"seats": 2} | settings)
        first = visitor().visit(url).sit("Ann", buy_in)
        second = visitor().visit(url).sit("Ben", buy_in)
        expect(first.page.locator(".seat.acting")).to_be_visible()
        return (first, second) if first.page.locator(".mine.acting").count() else (second, first)

    return seat_two


@pytest.fixture
def fake_table(visitor, any_table):
    """A page and the fake server behind it. The page's time stands still until `table.wait` moves it on."""

    def begin(*size, **options):
        player = visitor(*size, **options)
        table = FakeServer(player.page).open().visit(any_table)
        return player, table

    return begin
