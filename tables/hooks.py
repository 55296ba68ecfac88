"""The only way for a feature to call one above it in the import order. `apps.py` fills these lists as Django starts."""

from collections.abc import AsyncIterator, Callable

from tables.models import Player

# Each takes a banned or departing player out of one kind of game, and returns a sentence for each game it could not.
leave_games: list[Callable[[Player], list[str]]] = []
# Each is given the ids of a tournament and of one of its tables that is ready for its next hand.
between_tournament_hands: list[Callable[[int, int], None]] = []
# Sections of the personal data download that are too long to hold in memory. Each yields JSON values, one a line.
streamed_personal_data: dict[str, Callable[[Player], AsyncIterator[bytes]]] = {}
