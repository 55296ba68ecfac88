import pytest

from engine import table as engine
from engine.table import commands
from tests.engine.hand.dealer import DRY_BOARD, stacked
from tests.shared.games import home_game
from tests.shared.visitors import browser_of


@pytest.fixture
def deck(monkeypatch):
    """Names the cards on top of every deck from now on. Such a deck cannot be sealed."""
    apply = engine.apply
    return lambda cards: monkeypatch.setattr(engine, "apply", lambda *given, **_: apply(*given, stacked(cards)))


@pytest.fixture
def game(db, time, deck):
    """Ann has the button and kings, and Bob has aces. `play` deals a hand and makes these moves."""
    deck(f"AsAd KsKd {DRY_BOARD}")
    game = home_game(1000, 1000, deal=False, manual=True)
    game.ann, game.bob = map(browser_of, game.players)

    def play(moves):
        game.do(commands.Deal())
        for move in moves.split(","):
            action, *amount = move.split()
            game.act(action, *map(int, amount))
        return game.table.hands.latest("pk")

    game.play = play
    return game
