"""The only way for a feature to call one above it in the import order. `apps.py` fills these lists as Django starts."""

from collections.abc import AsyncIterator, Callable

from tables.models import NightId, Player

# Each takes a banned or departing player out of one kind of game, and returns a sentence for each game it could not.
leave_games: list[Callable[[Player], list[str]]] = []
# Each is given the ids of a tournament and of one of its tables that is ready for its next hand.
between_tournament_hands: list[Callable[[int, int], None]] = []
# Sections of the personal data download that are too long to hold in memory. Each yields JSON values, one a line.
streamed_personal_data: dict[str, Callable[[Player], AsyncIterator[bytes]]] = {}
# Further sections of the personal data download. Each returns what JSON can hold.
personal_data: dict[str, Callable[[Player], object]] = {}
# Each is called in the transaction that bans a player, or lifts their ban.
ban_changed: list[Callable[[Player], None]] = []
# Each is called in the transaction that deletes an account, with the player and the name that they had.
account_erased: list[Callable[[Player, str], None]] = []
# Each is called in the transaction that marks or undoes a payment on a night's ledger, and may refuse it.
payments_changed: list[Callable[[NightId], None]] = []
