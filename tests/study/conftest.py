from tests.histories.conftest import deck, game

__all__ = ["deck", "game"]
