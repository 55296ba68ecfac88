import random

import pytest

from engine import deck
from engine import table as engine
from tables.tournaments.actions import seating
from tests.tournaments.harness import stacked


@pytest.fixture(autouse=True)
def shuffle(monkeypatch, time):
    """Seeded seats and decks. Call it with a seed for other decks; by default the earlier entrant wins any showdown."""
    apply = engine.apply

    def use(seed=None):
        seeded = None if seed is None else deck.seeded_shuffle(seed)

        def rigged(*given, **options):
            """A deck can be stacked only if it is not sealed."""
            return apply(*given, seeded, **options) if seeded else apply(*given, stacked(apply, *given))

        monkeypatch.setattr(seating, "rng", random.Random(seed or 0))
        monkeypatch.setattr(engine, "apply", rigged)

    use()
    return use
