"""The earlier entrant wins any showdown here, as in the tournaments' tests."""

from tests.tournaments.conftest import shuffle

__all__ = ["shuffle"]
