import pytest

from tests.browser.play.shuffle.dealer import Dealer


@pytest.fixture
def dealt_by(visitor, any_table):
    """A page that has pledged, and its dealer. The page's timers stand still, as a hidden tab's may."""

    def begin(*size, script="", game="holdem", seats=3):
        player = visitor(*size)
        player.page.add_init_script(script)
        return player, Dealer(player.page).open(game, seats).visit(any_table).hears(1)

    return begin
